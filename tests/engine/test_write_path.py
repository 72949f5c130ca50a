import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.actions.campaign import configuration
from bot.actions.cards import answers
from bot.actions.economies import goods
from bot.actions.gm import adjustments
from bot.actions.items import sharing
from bot.engine import runner
from bot.engine.action_context import Intent
from bot.model import limits
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal
from bot.store import connection
from bot.store.writer import AlreadyRecorded, NotSaved
from tests.support.direct_game import GM, caller

SEARCH = Intent(goods.search, {"item": "Candle"})
LOOT = Intent(adjustments.give_loot, {"resource": "grey", "amount": 0.5})


def successes(results):
    assert all(isinstance(each, Refusal) for each in results if isinstance(each, BaseException))
    return [each for each in results if not isinstance(each, Refusal)]


async def test_one_good_pays_for_one_of_twenty_searches(club):
    await club.set(2, general_goods=1)
    await club.begin(players=1, channel=11)
    unrelated = club.desk.perform(caller(GM, channel=11), LOOT)
    results = await asyncio.gather(
        unrelated,
        *(club.desk.perform(caller(2), SEARCH) for _ in range(20)),
        return_exceptions=True,
    )
    assert len(successes(results[1:])) == 1
    assert (await club.sheet(2)).has("general") == 0


async def test_a_redelivered_interaction_is_one_entry_and_spoils_no_other(club):
    await club.begin(players=1, channel=11)
    await club.desk.perform(caller(2, 77), SEARCH)
    again, other = await asyncio.gather(
        club.desk.perform(caller(2, 77), SEARCH),
        club.desk.perform(caller(GM, channel=11), LOOT),
        return_exceptions=True,
    )
    assert isinstance(again, AlreadyRecorded)
    assert other.sealed
    assert (await club.sheet(2)).has("general") == 2


async def test_cancelling_never_frees_the_lock_before_the_commit(club):
    await club.set(2, general_goods=1)
    first = asyncio.create_task(club.desk.perform(caller(2), SEARCH))
    await asyncio.sleep(0)
    first.cancel()
    with pytest.raises(Refusal, match="has 0"):
        await club.desk.perform(caller(2), SEARCH)


async def test_a_locked_database_changes_nothing_and_says_so(club):
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotSaved, match="busy, so nothing was changed"):
            await club.desk.perform(caller(2), SEARCH)
        assert (await club.sheet(2)).has("general") == 4
    assert (await club.desk.perform(caller(2), SEARCH)).sealed


async def test_a_held_campaign_refuses_in_time(club, monkeypatch):
    monkeypatch.setattr(runner, "LOCK_SECONDS", 0.01)
    release = asyncio.Event()

    async def dawdle(turn):
        await release.wait()

    holder = asyncio.create_task(club.do(GM, dawdle))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="table is busy"):
        await club.desk.perform(caller(2), SEARCH)
    release.set()
    await holder


async def test_only_an_accepted_action_that_is_still_committing_defers(club, monkeypatch):
    monkeypatch.setattr(runner, "DEFER_SECONDS", 0)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")

        async def deferred():
            other.execute("ROLLBACK")

        with pytest.raises(Refusal, match="1 Fine"):
            await club.desk.perform(caller(2), Intent(goods.search, {"item": "Diamond"}), deferred)
        assert other.in_transaction
        assert (await club.desk.perform(caller(2), SEARCH, deferred)).sealed


async def test_two_campaigns_racing_for_a_channel_make_one(club):
    create = Intent(configuration.create_campaign, {"name": "Twin"})
    results = await asyncio.gather(
        *(club.desk.found(caller(GM, channel=12), create) for _ in range(2)), return_exceptions=True
    )
    assert len(successes(results)) == 1


async def test_a_die_that_the_receipt_would_hide_is_a_bug(club):
    def secret_roll(turn):
        turn.dice(6)
        return Ruling(turn.table, Outcome("x", "Nothing to see"))

    with pytest.raises(RuntimeError, match="every die"):
        await club.do(GM, secret_roll)


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "new.db"
    await connection.prepare(path)
    with closing(sqlite3.connect(path)) as raw:
        raw.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(connection.UnusableDatabase, match="newer release"):
        await connection.prepare(path)
    assert path.read_bytes() == before


async def test_a_file_that_is_not_our_database_is_refused(tmp_path):
    (tmp_path / "notes").write_text("These are my notes, not a database. " * 9)
    with pytest.raises(connection.UnusableDatabase, match="not a database"):
        await connection.prepare(tmp_path / "notes")
    with closing(sqlite3.connect(tmp_path / "other.db")) as raw:
        raw.execute("CREATE TABLE recipes (name)")
    with pytest.raises(connection.UnusableDatabase, match="another program"):
        await connection.prepare(tmp_path / "other.db")


async def test_five_gifts_accepted_at_once_all_arrive(club):
    await club.set(2, grey_goods=0)
    offers = [
        await club.do(user, sharing.give, to="C2", resource="grey", amount=0.5)
        for user in range(3, 8)
    ]
    presses = (club.do(2, answers.agree, card_id=offer.card.id) for offer in offers * 2)
    assert len(successes(await asyncio.gather(*presses, return_exceptions=True))) == 5
    assert (await club.sheet(2)).has("grey") == 5


async def test_open_cards_are_limited(club):
    for _ in range(limits.OPEN_CARDS_PER_PERSON):
        await club.do(3, sharing.give, to="C2", resource="grey", amount=0.5)
    with pytest.raises(Refusal, match="25 open cards"):
        await club.do(3, sharing.give, to="C2", resource="grey", amount=0.5)
