"""Reading the record of the huge campaign: python -m benchmarks.record [ENTRIES ...]"""

import asyncio
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import huge
from benchmarks.sizes import FULL, Sizes
from benchmarks.standin import client
from benchmarks.standin.exchange import Reply
from benchmarks.standin.process import running
from benchmarks.standin.server import stand_in
from benchmarks.stopwatch import Stopwatch, Timing
from benchmarks.stores import FINDS
from benchmarks.venues import Venue, hero, servers

EVENING_ENTRIES = 150
AT_THE_TABLE = 6
# Each figure, with the step whose p99 it is and its ceiling in milliseconds.
FIGURES = {
    "recap_p99_ms": ("/recap", 25),
    "history_p99_ms": ("/history", 25),
    "verify_one_p99_ms": ("Verify", 25),
    "audit_staff_p99_ms": ("/audit staff", 1_000),
    "recap_chart_p99_ms": ("button recap_chart", 1_000),
}

Timings = dict[int, dict[str, Timing]]  # by the length of the ledger, and then by step


async def measure(folder: Path, sizes: Sizes) -> Timings:
    """At a tenth of the huge campaign's ledger, and at all of it."""
    lengths = (sizes.huge_entries // 10, sizes.huge_entries)
    return {entries: await _measure(folder, entries, sizes) for entries in lengths}


def figures(timings: Timings) -> dict[str, float]:
    longest = timings[max(timings)]
    return {name: longest[step].p99_ms for name, (step, _) in FIGURES.items()}


def lines(timings: Timings) -> Iterator[str]:
    for entries, steps in timings.items():
        yield f"\n{f'The record, after {entries:,} entries':<44}median ms  p99 ms  stall ms"
        yield from (each.line(step) for step, each in steps.items())


async def _measure(folder: Path, entries: int, sizes: Sizes) -> dict[str, Timing]:
    database = folder / f"record-{entries}.db"
    await huge.build(database, entries)
    async with stand_in(servers(1)) as discord, running(discord, database) as bot:
        receipt = await _play_an_evening(Stopwatch(bot))
        watch, reader = Stopwatch(bot), Venue(0).player(1)
        async with watch.watching():
            for _ in range(sizes.samples):
                recap = await watch.run(reader, "recap")
                await _look_back(watch, receipt)
            for _ in range(sizes.long_samples):
                await watch.run(reader, "audit staff")
                await watch.press(reader, recap, "recap_chart")
                await watch.press(reader, recap, "recap_csv")
        if watch.refusals:
            raise RuntimeError(f"these steps were refused: {watch.refusals}")
        return watch.timings()


async def _play_an_evening(watch: Stopwatch) -> Reply:
    """Searches, spending, a GM's loot and a few undos. Returns the receipt of a search."""
    venue, items = Venue(0), list(FINDS.values())
    for number in range(EVENING_ENTRIES // 3):
        seat = number % AT_THE_TABLE + 1
        receipt = await watch.run(venue.player(seat), "search", item=items[number % len(items)])
        spent = await watch.run(
            venue.player(seat), "spend", resource="coins", amount=number + 1, reason="Lodging"
        )
        if number % 10 == 0 and spent.entry:
            await watch.run(venue.gm, "gm undo", entry=str(spent.entry[0]))
        else:
            await watch.run(venue.gm, "gm loot", resource="coins", amount=40, character=hero(seat))
    if watch.refusals:
        raise RuntimeError(f"these steps were refused: {watch.refusals}")
    return receipt


async def _look_back(watch: Stopwatch, receipt: Reply) -> None:
    reader, run = Venue(0).player(1), watch.discord.commands.run
    await watch.run(reader, "history")
    await watch.time("/history, up to a date", reader, run("history", until="yesterday"))
    await watch.time("/history, finding nothing", reader, run("history", item="Zzyzx"))
    await watch.time("Verify", reader, client.context_menu("Verify", receipt))


def main(*lengths: int) -> None:
    for entries in lengths or (FULL.huge_entries // 10, FULL.huge_entries):
        with tempfile.TemporaryDirectory(prefix="lootledger-") as folder:
            steps = asyncio.run(_measure(Path(folder), entries, FULL))
        print(*lines({entries: steps}), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
