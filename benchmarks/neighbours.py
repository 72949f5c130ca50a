"""How long another server waits while the huge campaign is exported, imported and audited."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from benchmarks import huge
from benchmarks.sizes import Sizes
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.process import running
from benchmarks.standin.server import StandIn, stand_in
from benchmarks.stopwatch import Stopwatch, percentile
from benchmarks.stores import OPENING_ENTRIES, play
from benchmarks.tour import Lap
from benchmarks.venues import MAX_CAMPAIGNS_PER_SERVER, Venue, servers
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.frozen import Frozen
from bot.store.store import open_store

NEIGHBOUR = Venue(MAX_CAMPAIGNS_PER_SERVER)  # the first on another server
PAUSE_SECONDS = 0.02


class Waits(Frozen):
    samples: int
    median_ms: float
    p99_ms: float


Neighbour = dict[str, Waits]  # "usual" and "during long jobs"


async def measure(folder: Path, sizes: Sizes) -> Neighbour:
    """The neighbour spends coin after coin: first alone, then beside the tour's long steps."""
    database = folder / "huge.db"
    await huge.build(database, sizes.huge_entries)
    async with open_store(database) as store:
        await play(ActionRunner(store, shipped_catalogue()), NEIGHBOUR, OPENING_ENTRIES)
    guilds = servers(NEIGHBOUR.index + 1)
    async with stand_in(guilds) as discord, running(discord, database) as bot:
        usual = [await _spend(discord) for _ in range(sizes.usual_samples)]
        watch, beside = Stopwatch(bot), []
        jobs = asyncio.create_task(Lap(watch, Venue(0), 0).play_long())
        while not jobs.done():
            beside.append(await _spend(discord))
        await jobs
    during = [each for each in beside if any(_overlap(each, job) for job in watch.long_jobs)]
    return {"usual": _waits(usual), "during long jobs": _waits(during)}


def slowdown(neighbour: Neighbour) -> float:
    return neighbour["during long jobs"].p99_ms / neighbour["usual"].p99_ms


def lines(neighbour: Neighbour) -> Iterator[str]:
    yield f"\n{'A command on another server':<44}median ms  p99 ms   samples"
    for when, each in neighbour.items():
        yield f"  {when:<42}{each.median_ms:>9.1f}{each.p99_ms:>8.1f}{each.samples:>10,}"


async def _spend(discord: StandIn) -> Exchange:
    await asyncio.sleep(PAUSE_SECONDS)
    request = discord.commands.run("spend", resource="coins", amount=1)
    exchange = await discord.send(NEIGHBOUR.player(1), request)
    if not (reply := await exchange.reply()).entry:
        raise RuntimeError(f"The neighbour's command was not committed: {reply.text}")
    return exchange


def _overlap(one: Exchange, other: Exchange) -> bool:
    return one.sent_at < other.sent_at + other.seconds and other.sent_at < one.sent_at + one.seconds


def _waits(exchanges: list[Exchange]) -> Waits:
    milliseconds = [each.seconds * 1_000 for each in exchanges]
    return Waits(len(exchanges), percentile(milliseconds, 0.5), percentile(milliseconds, 0.99))
