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
from bot.engine.action_context import ActionCall
from bot.model import limits
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.store import connection
from bot.store.writer import AlreadyRecorded, NotSaved
from tests.support.direct_game import GM, caller

SEARCH = ActionCall(goods.search, {"item": "Candle"})
LOOT = ActionCall(adjustments.give_loot, {"resource": "grey", "amount": 0.5})


def successes(results):
    assert all(isinstance(each, Refusal) for each in results if isinstance(each, BaseException))
    return [each for each in results if not isinstance(each, Refusal)]


@pytest.mark.both_engines
async def test_one_good_pays_for_one_of_twenty_searches(direct):
    await direct.set(2, general_goods=1)
    await direct.begin(players=1, channel=11)
    unrelated = direct.runner.perform(caller(GM, channel=11), LOOT)
    results = await asyncio.gather(
        unrelated,
        *(direct.runner.perform(caller(2), SEARCH) for _ in range(20)),
        return_exceptions=True,
    )
    assert len(successes(results[1:])) == 1
    assert (await direct.sheet(2)).has("general") == 0


@pytest.mark.both_engines
async def test_a_redelivered_interaction_is_one_entry_and_spoils_no_other(direct):
    await direct.begin(players=1, channel=11)
    await direct.runner.perform(caller(2, 77), SEARCH)
    again, other = await asyncio.gather(
        direct.runner.perform(caller(2, 77), SEARCH),
        direct.runner.perform(caller(GM, channel=11), LOOT),
        return_exceptions=True,
    )
    assert isinstance(again, AlreadyRecorded)
    assert other.sealed
    assert (await direct.sheet(2)).has("general") == 2


@pytest.mark.both_engines
async def test_cancelling_never_frees_the_lock_before_the_commit(direct):
    await direct.set(2, general_goods=1)
    first = asyncio.create_task(direct.runner.perform(caller(2), SEARCH))
    await asyncio.sleep(0)
    first.cancel()
    with pytest.raises(Refusal, match="has 0"):
        await direct.runner.perform(caller(2), SEARCH)


async def test_a_locked_database_changes_nothing_and_says_so(direct):
    with closing(sqlite3.connect(direct.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotSaved, match="busy, so nothing was changed"):
            await direct.runner.perform(caller(2), SEARCH)
        assert (await direct.sheet(2)).has("general") == 4
    assert (await direct.runner.perform(caller(2), SEARCH)).sealed


async def test_a_held_campaign_refuses_in_time(direct, monkeypatch):
    monkeypatch.setattr(runner, "LOCK_SECONDS", 0.01)
    release = asyncio.Event()

    async def dawdle(ctx):
        await release.wait()

    holder = asyncio.create_task(direct.do(GM, dawdle))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="table is busy"):
        await direct.runner.perform(caller(2), SEARCH)
    release.set()
    await holder


async def test_only_an_accepted_action_that_is_still_committing_defers(direct, monkeypatch):
    monkeypatch.setattr(runner, "DEFER_SECONDS", 0)
    with closing(sqlite3.connect(direct.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")

        async def deferred():
            other.execute("ROLLBACK")

        with pytest.raises(Refusal, match="1 Fine"):
            await direct.runner.perform(
                caller(2), ActionCall(goods.search, {"item": "Diamond"}), deferred
            )
        assert other.in_transaction
        assert (await direct.runner.perform(caller(2), SEARCH, deferred)).sealed


@pytest.mark.both_engines
async def test_two_campaigns_racing_for_a_channel_make_one(direct):
    create = ActionCall(configuration.create_campaign, {"name": "Twin"})
    results = await asyncio.gather(
        *(direct.runner.create_campaign(caller(GM, channel=12), create) for _ in range(2)),
        return_exceptions=True,
    )
    assert len(successes(results)) == 1


async def test_a_die_that_the_receipt_would_hide_is_a_bug(direct):
    def secret_roll(ctx):
        ctx.dice(6)
        return RuleResult(ctx.state, Outcome("x", "Nothing to see"))

    with pytest.raises(RuntimeError, match="every die"):
        await direct.do(GM, secret_roll)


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


@pytest.mark.both_engines
async def test_five_gifts_accepted_at_once_all_arrive(direct):
    await direct.set(2, grey_goods=0)
    offers = [
        await direct.do(user, sharing.give, to="C2", resource="grey", amount=0.5)
        for user in range(3, 8)
    ]
    presses = (direct.do(2, answers.agree, card_id=offer.card.id) for offer in offers * 2)
    assert len(successes(await asyncio.gather(*presses, return_exceptions=True))) == 5
    assert (await direct.sheet(2)).has("grey") == 5


async def test_open_cards_are_limited(direct):
    for _ in range(limits.MAX_OPEN_CARDS_PER_PERSON):
        await direct.do(3, sharing.give, to="C2", resource="grey", amount=0.5)
    with pytest.raises(Refusal, match="25 open cards"):
        await direct.do(3, sharing.give, to="C2", resource="grey", amount=0.5)
