import asyncio

import pytest

from bot.actions.campaign import configuration, lifecycle
from bot.actions.campaign.departures import Departures
from bot.actions.gm import adjustments
from bot.engine.action_context import action_call
from bot.model import limits
from bot.model.refusals import NoCampaign, Refusal
from bot.store import purges
from bot.store.store import open_store
from bot.store.writer import Writer
from tests.support.clocks import run_for
from tests.support.direct_game import GM, caller
from tests.support.live import assert_healthy
from tests.support.raw import sql


async def wait(direct, departures, days):
    await departures.expire()
    run_for(direct.runner.store.timers, days)
    await departures.expire()
    await direct.runner.store.purges.finish()


async def test_a_server_that_never_had_the_bot_as_a_member_never_departs(direct):
    await wait(direct, Departures(direct.runner, set(), lambda _: False), 1_000)
    assert await direct.campaign()


@pytest.mark.both_engines
async def test_a_newer_entry_or_a_return_starts_the_wait_again(direct):
    present = set()
    departures = Departures(direct.runner, {1}, present.__contains__)
    await wait(direct, departures, 29)
    await direct.set(2, wealth=3)
    await wait(direct, departures, 29)
    present.add(1)
    await wait(direct, departures, 100)
    present.clear()
    await wait(direct, departures, 29)
    assert await direct.campaign()
    await wait(direct, departures, 2)
    assert not sql(direct.database, "SELECT id FROM campaigns")


@pytest.mark.both_engines
async def test_the_limit_on_campaigns_holds_under_a_race(direct, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS_PER_SERVER", 4)
    founding = action_call(configuration.create_campaign, name="Rival")
    results = await asyncio.gather(
        *(direct.runner.create_campaign(caller(GM, channel=100 + n), founding) for n in range(20)),
        return_exceptions=True,
    )
    assert sum(isinstance(result, Refusal) for result in results) == 17
    assert sql(direct.database, "SELECT count(*) FROM campaigns") == [(4,)]


@pytest.mark.both_engines
async def test_nothing_that_waited_behind_a_delete_happens_and_one_restore_wins(direct):
    _, late = await asyncio.gather(
        direct.do(GM, lifecycle.set_aside, campaign_id=1),
        direct.do(GM, adjustments.set_stat, character="C2", stat="wealth", value=3),
        return_exceptions=True,
    )
    assert isinstance(late, NoCampaign)
    restoring = action_call(lifecycle.bring_back)
    _, second = await asyncio.gather(
        *(direct.runner.perform(caller(GM, channel=n), restoring, campaign_id=1) for n in (20, 21)),
        return_exceptions=True,
    )
    assert "already been restored" in second.message
    assert sql(direct.database, "SELECT id FROM channels") == [(20,)]


@pytest.mark.parametrize("commits", [0, 4, 12])
@pytest.mark.both_engines
async def test_a_purge_that_is_cut_short_stays_hidden_and_finishes_later(
    direct, monkeypatch, commits
):
    await direct.begin(channel=11)
    await direct.runner.purge(1, lambda _: True)
    monkeypatch.setattr(purges, "ROWS_PER_COMMIT", 2)
    allowed, write = iter(range(commits)), Writer.write

    async def until_killed(writer, *statements):
        if next(allowed, None) is None:
            raise InterruptedError
        await write(writer, *statements)

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "write", until_killed)
        with pytest.raises(InterruptedError):
            await direct.runner.store.purges.finish()
    await assert_healthy(direct.database)
    async with open_store(direct.database) as store:
        assert [each.id for each in await store.directory.on_servers([1])] == [2]
        with pytest.raises(NoCampaign):
            await store.load(1)
        await store.purges.finish()
    assert sql(direct.database, "SELECT DISTINCT campaign_id FROM entries") == [(2,)]
    assert sql(direct.database, "SELECT id FROM campaigns") == [(2,)]
