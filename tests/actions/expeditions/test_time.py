"""Time for one party, for one character, and by the real clock."""

import random
import re

import pytest

from bot.actions.campaign import configuration
from bot.actions.economies import market, value
from bot.actions.gm import passing_time
from bot.actions.gm.undo import undo
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.refusals import Refusal
from bot.store.store import open_store
from tests.actions.expeditions.test_expeditions import PRIVATE, set_out, undo_last
from tests.support.direct_game import GM, DirectGame, caller
from tests.support.game import text_of
from tests.support.ledger_check import assert_ledger_adds_up

HOUR = 3_600


async def hours(game):
    state = (await game.campaign()).state
    return [state.hour, *(state.hour_of(each.id) for each in state.people)]


async def order_poison(game, player, name, at=None):
    """It arrives in four days."""
    await game.set(name, wealth=40)
    return await player("buy", item="Poison", market="black", at=at)


async def test_time_on_an_expedition_passes_for_its_party_until_the_campaign_catches_up(game):
    barrow, _ = await set_out(game)
    await order_poison(game, game.bo, "Thorn")
    receipt = await order_poison(game, game.ana, "Mira", barrow)
    arrival = (await game.gm.press(receipt, "GM: advance")).shows("Poison arrives for Mira")
    assert arrival.response.content == f"<@{game.ana.actor.id}>"
    assert await hours(game) == [0, 96, 0]
    (await game.gm("gm time", days=1, character="Thorn")).shows("for Thorn", "day 1")
    await game.gm("gm time", days=2)
    assert await hours(game) == [48, 96, 48]
    (await game.ana("sheet")).tells("at day 4")
    (await game.gm("gm time", days=3)).shows("Poison arrives for Thorn")
    assert (await hours(game), await game.pack("Mira")) == ([120] * 3, {"Poison": 1})


async def test_one_characters_time_is_undone_without_what_others_did_since(game):
    await game.gm("gm time", days=1, character="Mira")
    await order_poison(game, game.bo, "Thorn")
    (await undo_last(game, 2)).shows("Undone")
    await game.gm("gm time", days=1, character="Thorn")
    await game.bo("buy", item="Poison", market="black")
    (await undo_last(game, 1)).tells("Later entries depend")


async def test_daily_uses_do_not_refill_between_characters_on_different_days(game):
    await game.import_items("name,value,uses,tags\nLamp,5,1,daily\n")
    await game.give("Mira", "Lamp")
    await game.gm("gm time", days=2, character="Mira")
    (await game.ana("use", item="Lamp")).shows()
    await game.bo.press(await game.ana("give", to="Thorn", item="Lamp"), "Accept")
    (await game.bo("use", item="Lamp")).tells("no uses left today")
    await game.gm("gm time", days=3)
    (await game.bo("use", item="Lamp")).shows()


async def test_at_one_table_the_gms_clock_pings_nobody(game):
    receipt = await order_poison(game, game.ana, "Mira")
    assert "<t:" not in receipt.text
    assert not (await game.gm.press(receipt, "GM: advance")).shows("arrives").response.content


async def test_a_real_clock_delivers_with_the_next_action_even_a_refused_one(game):
    (await game.gm("campaign rules", clock="real", pace=24)).shows("24 game hours")
    receipt = await order_poison(game, game.ana, "Mira")
    due = int(re.search(r"<t:(\d+):R>", receipt.text)[1])
    assert due - discord_time(receipt) == pytest.approx(4 * HOUR, abs=150)
    before = await game.entries()

    await game.env.advance_time(3 * HOUR)
    (await game.bo("spend", resource="grey", amount=1)).shows()
    (await game.bo("party")).tells("Day 3")
    assert await game.entries() == before + 1
    await game.restart()
    await game.env.advance_time(HOUR)
    refused = (await game.bo("spend", resource="grey", amount=6)).tells()
    (arrival,) = refused.result.followups
    assert not arrival.ephemeral
    assert f"<@{game.ana.actor.id}>" in arrival.content
    assert "Poison arrives" in text_of(arrival)
    assert (await game.pack("Mira"), await game.entries()) == ({"Poison": 1}, before + 2)
    (await game.gm("gm undo", entry=str(before + 1))).shows("Undone")


async def test_what_falls_due_is_not_announced_in_a_private_thread(game):
    await game.gm("campaign rules", clock="real", pace=96)
    await order_poison(game, game.bo, "Thorn")
    vault, _ = await set_out(game, "Vault", kind=PRIVATE)
    await game.env.advance_time(HOUR + 60)
    assert not (await game.ana("spend", resource="grey", amount=1, at=vault)).result.followups
    assert "Poison arrives for Thorn" in text_of(game.channel.last_message)


def discord_time(seen):
    return (seen.response.id >> 22) / 1000 + 1_420_070_400


class Timeline:
    """Actions whose interaction ids name the second at which they happen."""

    def __init__(self, direct):
        self.direct, self.sequence = direct, iter(range(1, 4_000))

    def caller(self, second, user):
        return caller(user, (10**11 + second * 1000 << 22) + next(self.sequence))

    def do(self, second, user, action, /, **options):
        return self.direct.runner.perform(self.caller(second, user), ActionCall(action, options))

    def rules(self, second, **settings):
        return self.do(
            second, GM, configuration.set_rules, preset=None, economies={}, settings=settings
        )

    async def hour(self, second):
        return (await self.direct.runner.read_context(self.caller(second, GM))).state.hour


async def test_the_hour_follows_the_pace_through_changes_and_steps_back_of_time(direct):
    at = Timeline(direct)
    await at.rules(0, clock="real", pace=7)
    assert [await at.hour(second) for second in (-HOUR, 514, 515, HOUR)] == [0, 0, 1, 7]
    for second in sorted(random.Random(1).sample(range(HOUR), 20)):
        await at.do(second, GM, passing_time.advance_time, hours=1)
    assert await at.hour(2 * HOUR + 60) == 14 + 20
    await at.rules(2 * HOUR + 60, pace=1)
    await at.rules(5 * HOUR + 60, clock="gm")
    assert await at.hour(500 * HOUR) == 37


async def test_returns_are_rolled_once_with_checkable_dice_however_long_the_gap(tmp_path):
    async with open_store(tmp_path / "real.db") as store:
        direct = DirectGame(ActionRunner(store, shipped_catalogue()), tmp_path / "real.db")
        at = Timeline(await direct.begin(players=1))
        await at.rules(0, clock="real", pace=3_600)
        await direct.set(2, wealth=60)
        await at.do(0, 2, value.invest, value=50)
        await direct.set(2, wealth=0)
        for _ in range(2):
            with pytest.raises(Refusal):
                await at.do(10**7, 2, market.sell, item="Nothing")
        campaign = await direct.campaign()
        (record, earlier) = await store.records.latest(campaign.id, 2)
        assert (record.sealed.entry.outcome.kind, earlier.sealed.entry.outcome.kind) == (
            "time",
            "set",
        )
        assert len(record.sealed.entry.outcome.steps) == 10
        assert record.sealed.entry.outcome.dice
        assert await at.hour(10**7 + 5) == 3_650 * 24 + 5
        with pytest.raises(Refusal, match="dice were rolled"):
            await at.do(10**7, GM, undo, entry=str(campaign.head.number))
    await assert_ledger_adds_up(tmp_path / "real.db")
