"""Auditing one long campaign: python -m benchmarks.verify [ENTRIES]"""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.stores import play
from benchmarks.venues import Venue, caller
from bot.actions.campaign.reveals import reveal
from bot.engine.action_context import action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.formats.file_parts import LARGEST_PART
from bot.queries.ledger_files import ledger_files
from bot.queries.luck import count_dice
from bot.queries.verification import check_ledger
from bot.store.store import open_store
from bot.ui.render import luck_chart

TICK = 0.001


@asynccontextmanager
async def watched(name: str) -> AsyncIterator[None]:
    """Print how long the block took, and the longest that it kept the event loop waiting."""
    stalls = [0.0]

    async def watch() -> None:
        while True:
            before = time.perf_counter()
            await asyncio.sleep(TICK)
            stalls.append(time.perf_counter() - before - TICK)

    watcher, started = asyncio.create_task(watch()), time.perf_counter()
    await asyncio.sleep(0)
    yield
    seconds = time.perf_counter() - started
    await asyncio.sleep(2 * TICK)  # so that a stall at the very end is counted
    watcher.cancel()
    print(f"{name}: {seconds:.2f} s, longest stall {max(stalls) * 1000:.0f} ms")


async def in_the_bot(folder: Path, entries: int) -> None:
    async with open_store(folder / "long.db") as store:
        runner, venue = ActionRunner(store, shipped_catalogue()), Venue(0)
        await play(runner, venue, entries - 1)
        campaign = (await runner.perform(caller(venue.gm), action_call(reveal))).campaign
        async with watched("/audit reveal, without the uploads"):
            async for part in ledger_files(campaign, store.records, LARGEST_PART):
                await asyncio.to_thread((folder / part.name).write_bytes, part.data)
        async with watched("/audit verify"):
            await check_ledger(campaign, store.records)
        async with watched("/audit luck, counting"):
            tally = await count_dice(await runner.read_context(caller(venue.gm)), None)
        for which in ("first", "second"):
            async with watched(f"/audit luck, {which} chart"):
                await asyncio.to_thread(luck_chart.draw, tally)


def offline(files: list[Path]) -> None:
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-c", "from bot.cli import main; main()", "verify", *map(str, files)]
    process = psutil.Popen(command)
    with suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.wait():
        sys.exit("The ledger did not verify.")
    size = sum(file.stat().st_size for file in files)
    print(
        f"lootledger verify: {time.perf_counter() - started:.2f} s and {peak / 1e6:.0f} MB, "
        f"for {size / 1e6:.0f} MB in {len(files)} files"
    )


def main(entries: int = 100_000) -> None:
    with tempfile.TemporaryDirectory(prefix="lootledger-") as scratch:
        asyncio.run(in_the_bot(Path(scratch), entries))
        offline(list(Path(scratch).glob("*.txt")))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
