"""Databases to measure against. Their ledgers are real: `lootledger doctor` passes on them."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.standin.payloads import Member
from benchmarks.venues import PLAYERS, Venue, caller, hero
from bot.actions.campaign import configuration
from bot.actions.characters import creation
from bot.actions.economies import goods
from bot.engine.action_context import ActionCall, ActionContext, action_call
from bot.engine.commit import append
from bot.engine.execution import decide
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.dice import fair_dice
from bot.ledger.entries import SealedEntry
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Outcome, RuleResult
from bot.model.stats import GOOD, GOODS_CAP
from bot.rules.holdings import assets
from bot.rules.rule_set import ECONOMIES
from bot.store.address import Location
from bot.store.database import database_at
from bot.store.store import open_store

FINDS = {"general": "Knife", "grey": "Lockpicks", "obscure": "Healing Potion", "fine": "Diamond"}
SEARCHES_PER_CAMPAIGN = PLAYERS * len(FINDS) * GOODS_CAP // GOOD
OPENING_ENTRIES = 10  # a founding, five characters and a few searches
COINS = 1_000_000
AT_ONCE = 500


def nth_search(venue: Venue, number: int) -> tuple[Member, str]:
    """Who searches for what, so that a stocked campaign can pay for SEARCHES_PER_CAMPAIGN."""
    lap, player = divmod(number, PLAYERS)
    return venue.player(player + 1), list(FINDS.values())[lap % len(FINDS)]


def restock(ctx: ActionContext) -> RuleResult:
    """Every economy is on, and each of the party can afford anything."""
    ctx.require_gm()
    state = replace(ctx.state, rules=replace(ctx.state.rules, economies=tuple(ECONOMIES)))
    for member in state.party:
        for category in FINDS:
            state = assets.set_stat(state, member.id, f"{category}_goods", GOODS_CAP)
        state = assets.set_stat(state, member.id, "coins", COINS)
    return RuleResult(state, Outcome("loot", "The party restocks"))


async def play(runner: ActionRunner, venue: Venue, entries: int) -> Campaign:
    """Found a campaign and search until its ledger has this many entries, ending stocked."""
    store, catalogue = runner.store, shipped_catalogue()
    founding = action_call(configuration.create_campaign, name="Ashfall")
    campaign = (await runner.create_campaign(caller(venue.gm), founding)).campaign

    async def act(member: Member, call: ActionCall) -> None:
        """ActionRunner would wait for each commit, which a long ledger has no time for."""
        nonlocal campaign
        who = caller(member)
        dice = fair_dice(campaign.seed, str(who.interaction_id))
        done = await decide(
            ActionContext(campaign, who, catalogue, store.records, call, dice), campaign
        )
        saved = store.save(campaign, done.campaign, done.sealed)
        campaign = done.campaign
        if campaign.head.number % AT_ONCE == 0 or campaign.head.number == entries:
            await saved

    for seat in range(1, PLAYERS + 1):
        await act(venue.player(seat), action_call(creation.create_character, name=hero(seat)))
    searches = count()
    while campaign.head.number < entries - 1:
        number = next(searches) % (SEARCHES_PER_CAMPAIGN + 1)
        if number == 0:
            await act(venue.gm, ActionCall(restock))
        else:
            member, item = nth_search(venue, number - 1)
            await act(member, action_call(goods.search, item=item))
    await act(venue.gm, ActionCall(restock))
    return campaign


@asynccontextmanager
async def as_file(location: Location) -> AsyncIterator[Path]:
    """A SQLite file to build the database in. A server is then loaded from it."""
    if isinstance(location, Path):
        yield location
        return
    with TemporaryDirectory() as folder:
        yield Path(folder, "built.db")
        await database_at(location).replace_with(Path(folder, "built.db"))


async def fill(location: Location, size: int, entries_each: int) -> None:
    async with as_file(location) as database:
        await _fill(database, size, entries_each)


async def _fill(database: Path, size: int, entries_each: int) -> None:
    """One campaign is played. The others share its history, and then move to their own channels."""
    async with open_store(database) as store:
        original = await play(ActionRunner(store, shipped_catalogue()), Venue(0), entries_each - 1)
        await store.save(original, *_moved(original, original.id, Venue(0)))
        for start in range(1, size, AT_ONCE):
            venues = map(Venue, range(start, min(size, start + AT_ONCE)))
            copies = [_moved(original, await store.new_id(), venue) for venue in venues]
            await asyncio.gather(*(store.save(None, *copy) for copy in copies))
    mark_seen(database)
    _share_history(database, original)


def mark_seen(database: Path) -> None:
    """Or the next receipts would report the entries as missed."""
    with closing(sqlite3.connect(database)) as raw, raw:
        raw.execute("UPDATE entries SET receipt = '1/1', room = NULL")


def _moved(original: Campaign, campaign_id: int, venue: Venue) -> tuple[Campaign, SealedEntry]:
    people = {
        number: replace(person, user_id=venue.player(number - 1).user)
        for number, person in original.people.items()
    }
    draft = replace(original, id=campaign_id, guild_id=venue.guild, people=people)
    state = replace(original.state, channels={venue.channel: True})
    return append(draft, original, RuleResult(state, Outcome("rules", "The campaign moves")))


def _share_history(database: Path, original: Campaign) -> None:
    """Entry by entry across the campaigns, so that each ledger is scattered as in real use."""
    with closing(sqlite3.connect(database)) as raw:
        raw.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        for number in range(1, original.head.number + 1):
            with raw:
                raw.execute(
                    "INSERT INTO entries (campaign_id, number, interaction_id, time, topics, "
                    "receipt, hash, body) SELECT campaigns.id, number, number * 1000000 + "
                    "campaigns.id, time, topics, receipt, hash, body FROM entries, campaigns "
                    "WHERE campaign_id = ?1 AND number = ?2 AND campaigns.id != ?1",
                    (original.id, number),
                )
        with raw:
            raw.execute("UPDATE seeds SET entry = 1")
            raw.execute(
                "INSERT OR IGNORE INTO fragments SELECT campaigns.id, reference, body "
                "FROM fragments, campaigns WHERE campaign_id = ?",
                (original.id,),
            )
    with database.open("rb+") as file:
        os.fsync(file)  # or the first commit that is timed would wait for all this
