"""Large databases, and the real process run on them under a cap on its memory."""

import asyncio
import base64
import random
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks import stores
from benchmarks.standin import client
from benchmarks.standin.server import stand_in
from benchmarks.venues import MAX_CAMPAIGNS_PER_SERVER, Venue, caller, servers
from bot.actions.gm.scenes import create_npc
from bot.engine.action_context import ActionCall, action_call
from bot.engine.commit import append
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.formats.file_parts import piece_number
from bot.model.campaign import Head, Text
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Outcome, RuleResult
from bot.rules.holdings import assets
from bot.store.store import open_store
from tests.support.live import Live, eventually

CAP_MB = 300
CAN_MEASURE = Path("/proc/self/status").exists()
BUSY, QUIET, *OTHER_SERVERS = (Venue(number * MAX_CAMPAIGNS_PER_SERVER) for number in range(13))
FINDS = list(stores.FINDS.values())
NPC = "Porter {}"


def spare(venue):
    """Its GM, in a channel with no campaign."""
    return replace(venue.gm, channel=venue.spare_channel)


def noise(chance, length=200):
    """Text that gzip can do little with."""
    return "n" + base64.b64encode(chance.randbytes(length), b"ab").decode()[: length - 1]


@asynccontextmanager
async def desk_at(database):
    async with open_store(database) as store:
        yield ActionRunner(store, shipped_catalogue())
    stores.mark_seen(database)


class Ledgers:
    """BUSY has a long ledger, and each other server a short one. Each length is played once."""

    def __init__(self, folder):
        self._folder = folder

    async def copy(self, entries, folder):
        original = self._folder / f"{entries}.db"
        if not original.exists():
            async with desk_at(original) as runner:
                await stores.play(runner, BUSY, entries)
                for venue in (QUIET, *OTHER_SERVERS):
                    await stores.play(runner, venue, stores.OPENING_ENTRIES)
        return Path(shutil.copy(original, folder))


async def hoard(database, characters, items):
    """Every item has a note of its own, as long as a note can be."""
    chance = random.Random(0)
    definitions = [ItemDefinition(f"Trinket {number}", kind="junk") for number in range(items)]

    def fill_pack(ctx):
        who, texts = max(ctx.state.characters), ctx.campaign.texts
        notes = dict(
            enumerate((Text(noise(chance), ctx.person) for _ in definitions), max(texts) + 1)
        )
        ctx.campaign = replace(ctx.campaign, texts=texts | notes)
        stacks = [
            Stack(Item(definition, note=note), 1)
            for definition, note in zip(definitions, notes, strict=True)
        ]
        return RuleResult(assets.gain_items(ctx.state, who, stacks), Outcome("loot", "A hoard"))

    async with desk_at(database) as runner:
        for number in range(characters):
            await runner.perform(caller(BUSY.gm), action_call(create_npc, name=NPC.format(number)))
            await runner.perform(caller(BUSY.gm), ActionCall(fill_pack))


async def crowd_server(database, campaigns):
    """Past the limit if need be, as release 1.0.0 had none."""
    async with desk_at(database) as runner:
        store = runner.store
        model = await store.load(store.campaign_at(QUIET.channel))
        for number in range(campaigns):
            blank = replace(model, id=await store.new_id(), guild_id=BUSY.guild, head=Head())
            state = replace(model.state, channels={10**9 + number: True})
            await store.save(
                None, *append(blank, None, RuleResult(state, Outcome("campaign", "New")))
            )


class CappedHost(Live):
    async def finish(self, member, path, /, **options):
        """All the replies to a long job."""
        exchange = await self.discord.send(member, self.discord.commands.run(path, **options))
        await exchange.reply()
        await self._jobs_done(member)
        return exchange.replies

    async def preview(self, venue, *rows):
        file = self.discord.upload(f"{venue.index}.csv", "\n".join(rows).encode())
        return await self.run(venue.gm, "catalogue import", file=file)

    async def confirm(self, venue, preview):
        exchange = await self.discord.send(venue.gm, client.press(preview, "import_confirm"))
        await self._receipt(exchange)

    async def move(self, venue):
        """Export a campaign and import it on another server, whose GM this returns."""
        replies = await self.finish(venue.gm, "campaign export")
        files = [
            self.discord.upload(name, data)
            for reply in replies
            for name, data in reply.files.items()
            if "-part" not in name
        ]
        there = spare(OTHER_SERVERS[0])
        request = self.discord.commands.run("campaign import", file=files[0])
        if piece_number(files[0].filename):
            request = client.submit_files(await self.discord.ask(there, request), files)
        await self._receipt(await self.discord.send(there, request))
        return there

    async def _receipt(self, exchange):
        first = await exchange.reply()
        assert first.entry or not first.text, first.text  # after "Done", the receipt is public
        await eventually(lambda: exchange.replies[-1].entry)

    async def _jobs_done(self, member):
        """A server's jobs run in order, so this one ends after those before it."""
        reply = await self.run(member, "audit verify")
        assert "checks out" in reply.text


def peak_mb(bot):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@asynccontextmanager
async def capped(database):
    """Meanwhile QUIET plays on. The block is cancelled if the bot passes the cap."""
    waits = []

    async def play_on():
        while True:
            exchange = await host.send(QUIET.gm, "gm loot", resource="coins", amount=1)
            assert (await exchange.reply()).entry
            waits.append(exchange.seconds)
            await asyncio.sleep(0.05)

    async def hold_to_cap():
        while True:
            assert peak_mb(bot) < CAP_MB
            await asyncio.sleep(0.02)

    async with stand_in(servers(OTHER_SERVERS[-1].index + 1)) as discord:
        host = CappedHost(discord, database)
        async with host.start() as bot, asyncio.TaskGroup() as group:
            watchers = [group.create_task(play_on()), group.create_task(hold_to_cap())]
            yield host
            answered = len(waits)
            await eventually(lambda: len(waits) > answered)
            for watcher in watchers:
                watcher.cancel()
            assert peak_mb(bot) < CAP_MB
            print(f"Peak {peak_mb(bot):.0f} MB; the other server waited {max(waits):.2f} s at most")
    assert "Traceback" not in bot.output
