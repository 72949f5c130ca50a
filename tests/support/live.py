"""The real process against the stand-in, and checking its database against what it told people."""

import asyncio
import random
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from urllib.parse import urlsplit

from benchmarks.load import drive
from benchmarks.standin import client
from benchmarks.standin.exchange import PATIENCE
from benchmarks.standin.process import LOOTLEDGER, running, spawned
from benchmarks.standin.server import stand_in
from benchmarks.stores import FINDS, OPENING_ENTRIES, fill
from benchmarks.venues import PLAYERS, Venue, servers
from bot.hosting import doctor
from bot.settings import DATABASE, Settings
from bot.store.writer import MaybeSaved
from tests.support.raw import sql as raw_sql

CAMPAIGNS = 4
MAX_REQUESTS = 20_000


class Live:
    """With an `address`, the path of `database` only places the logs."""

    def __init__(self, discord, database, address=None, venues=None, **variables):
        self.discord, self.database = discord, database
        self.location = address or database
        self.venues = venues or list(map(Venue, range(CAMPAIGNS)))
        self.variables = variables | ({DATABASE: address.url} if address else {})
        self.exchanges = []

    def start(self, **variables):
        return running(self.discord, self.database, **self.variables | variables)

    def spawn(self, *arguments, **variables):
        return spawned(
            self.discord, self.database, LOOTLEDGER, *arguments, **self.variables | variables
        )

    async def send(self, member, path, /, **options):
        exchange = await self.discord.send(member, self.discord.commands.run(path, **options))
        self.exchanges.append(exchange)
        return exchange

    async def run(self, member, path, /, **options):
        """The reply to a command. It is left out of the check that refusals record nothing."""
        return await self.discord.ask(member, self.discord.commands.run(path, **options))

    async def press(self, member, reply, verb, *values):
        request = client.press(reply, verb, *values)
        assert request, f"no {verb} control on: {reply.text}"
        return await self.discord.ask(member, request)

    async def cli(self, *arguments, **variables):
        """The exit code and the output of `lootledger`, pointed at the stand-in."""
        async with self.spawn(*arguments, **variables) as ran:
            return await ran.exit_code(), ran.output

    def search(self, ctx=1):
        return self.send(self.venues[0].player(ctx), "search", item="Knife")

    async def ask(self, ctx=1):
        return await (await self.search(ctx)).reply()

    async def recovered(self):
        """Wait until the database takes a command again."""
        async with asyncio.timeout(PATIENCE):
            gm = self.venues[0].gm
            loot = {"resource": "coins", "amount": 1}
            while not (await (await self.send(gm, "gm loot", **loot)).reply()).entry:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    @asynccontextmanager
    async def crowd(self, seed, *, until):
        """Twenty people play on, and the block begins once this many have had answers."""
        chance, warm = random.Random(seed), asyncio.Event()

        async def play(number):
            venue, category = chance.choice(self.venues), chance.choice(list(FINDS))
            if chance.random() < 0.25:
                sent = self.send(venue.gm, "gm loot", resource=category, amount=1)
            else:
                member = venue.player(chance.randint(1, PLAYERS))
                sent = self.send(member, "search", item=FINDS[category])
            await (await sent).reply()
            if number >= until:
                warm.set()

        playing = asyncio.create_task(drive(range(MAX_REQUESTS), play, 20))
        playing.add_done_callback(lambda _: warm.set())
        try:
            await warm.wait()
            yield
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing

    def query(self, sql, *parameters):
        if self.location != self.database:
            return raw_sql(self.location, sql, *parameters)
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as raw:
            return raw.execute(sql, parameters).fetchall()

    def recorded(self):
        """The number and the start of the hash of each entry that an exchange led to."""
        sent = {int(exchange.payload["id"]) for exchange in self.exchanges}
        rows = self.query("SELECT interaction_id, number, hash FROM entries")
        return {
            interaction: (number, stated[:8].hex())
            for interaction, number, stated in rows
            if interaction in sent
        }

    def texts(self):
        return [reply.text for exchange in self.exchanges for reply in exchange.replies]

    def receipts(self):
        return {
            int(exchange.payload["id"]): exchange.replies[0].entry
            for exchange in self.exchanges
            if exchange.replies and exchange.replies[0].entry
        }

    async def assert_sound(self):
        """Every receipt is in the ledger, no refusal is, and the ledger adds up to the state."""
        recorded = self.recorded()
        assert self.receipts().items() <= recorded.items()
        refused = {
            int(exchange.payload["id"])
            for exchange in self.exchanges
            if exchange.replies and _is_refusal(exchange.replies[0])
        }
        assert not refused & recorded.keys()
        await assert_healthy(self.location)


def _is_refusal(reply):
    return not (reply.entry or MaybeSaved().message in reply.text or "was saved" in reply.text)


def assert_clean_logs(live):
    """No log holds a bug or a secret."""
    logs = "".join(path.read_text("utf-8") for path in live.database.parent.glob("*.log"))
    seeds = [secret for (secret,) in live.query("SELECT secret FROM seeds")]
    secrets = [live.discord.token, "reply-token", *map(bytes.hex, seeds), *map(repr, seeds)]
    if url := live.variables.get(DATABASE):
        secrets.append(urlsplit(url).password)
    assert [secret for secret in secrets if secret in logs] == []
    assert "Traceback" not in logs, logs


async def assert_healthy(database):
    for check in ("Database", "Ledgers"):
        await doctor.CHECKS[check](Settings("", database, 0, 1))


@asynccontextmanager
async def live_game(database, address=None):
    await fill(address or database, CAMPAIGNS, OPENING_ENTRIES)
    async with stand_in(servers(CAMPAIGNS)) as discord:
        yield Live(discord, database, address)


async def eventually(condition):
    """For what another process does, and gives no signal of."""
    for _ in range(6_000):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError("it never happened")
