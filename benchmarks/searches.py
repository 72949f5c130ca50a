"""/search per second through the stand-in: the floor, a small store and a large one, in turn."""

import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks import floor
from benchmarks.load import drive
from benchmarks.sizes import IN_FLIGHT, Sizes
from benchmarks.standin.process import LOOTLEDGER, Bot, running
from benchmarks.standin.server import stand_in
from benchmarks.stores import fill, nth_search
from benchmarks.venues import Venue, servers
from bot.model.frozen import Frozen

WARM_UP = 1_000


class Throughput(Frozen):
    per_second: float  # the median round
    rounds: list[float]
    bot_cpu_ms: float  # for each search
    stand_in_cpu_ms: float
    resident_mb: float
    ready_seconds: float
    stop_seconds: float


class Contender:
    def __init__(self, bot: Bot, campaigns: int, keeps_ledger: bool) -> None:
        self._bot = bot
        self._keeps_ledger = keeps_ledger
        self._venues = [Venue(index) for index in range(campaigns)]
        self._visits = self._shuffled_visits()
        self._searches: Counter[Venue] = Counter()
        self._rates: list[float] = []
        self._timed = 0
        self._bot_cpu = self._own_cpu = self._resident = self._ready = 0.0

    async def warm_up(self, spawned_at: float) -> None:
        """Every campaign is opened once, so that memory fills as far as it ever would."""
        await self._search(next(self._visits))
        self._ready = time.perf_counter() - spawned_at
        if self._keeps_ledger:
            discord = self._bot.discord
            typing = discord.commands.complete("search", "item")
            await drive(self._venues, lambda venue: discord.ask(venue.gm, typing), IN_FLIGHT)
        await drive(islice(self._visits, WARM_UP), self._search, IN_FLIGHT)

    async def time_round(self, searches: int) -> None:
        bot_cpu, own_cpu = self._bot.cpu_seconds, time.process_time()
        seconds = await drive(islice(self._visits, searches), self._search, IN_FLIGHT)
        self._rates.append(searches / seconds)
        self._timed += searches
        self._bot_cpu += self._bot.cpu_seconds - bot_cpu
        self._own_cpu += time.process_time() - own_cpu
        self._resident = max(self._resident, self._bot.usage.memory_info().rss)

    async def finish(self) -> Throughput:
        signalled = time.perf_counter()
        self._bot.process.terminate()
        await self._bot.exit_code()
        return Throughput(
            median(self._rates),
            self._rates,
            self._bot_cpu / self._timed * 1_000,
            self._own_cpu / self._timed * 1_000,
            self._resident / 2**20,
            self._ready,
            time.perf_counter() - signalled,
        )

    def _shuffled_visits(self) -> Iterator[Venue]:
        """No campaign is searched again until every other has been."""
        chance = random.Random(0)
        while True:
            yield from chance.sample(self._venues, len(self._venues))

    async def _search(self, venue: Venue) -> None:
        member, item = nth_search(venue, self._searches[venue])
        self._searches[venue] += 1
        discord = self._bot.discord
        reply = await discord.ask(member, discord.commands.run("search", item=item))
        if self._keeps_ledger and not reply.entry:
            raise RuntimeError(f"A search was not committed: {reply.text}")


@asynccontextmanager
async def contender(database: Path, campaigns: int, entry_point: str) -> AsyncIterator[Contender]:
    async with stand_in(servers(campaigns)) as discord:
        spawned_at = time.perf_counter()
        async with running(discord, database, entry_point) as bot:
            entered = Contender(bot, campaigns, keeps_ledger=entry_point == LOOTLEDGER)
            await entered.warm_up(spawned_at)
            yield entered


async def measure(folder: Path, sizes: Sizes) -> dict[str, Throughput]:
    stores = {"small": sizes.small_store, "large": sizes.large_store}
    for name, campaigns in stores.items():
        await fill(folder / f"{name}.db", campaigns, sizes.entries_per_campaign)
    async with AsyncExitStack() as stack:
        field = {
            name: await stack.enter_async_context(
                contender(
                    folder / f"{name}.db",
                    campaigns,
                    LOOTLEDGER if name in stores else floor.ENTRY_POINT,
                )
            )
            for name, campaigns in ({"floor": sizes.small_store} | stores).items()
        }
        for _ in range(sizes.rounds):
            for each in field.values():
                await each.time_round(sizes.searches_per_round)
        return {name: await each.finish() for name, each in field.items()}
