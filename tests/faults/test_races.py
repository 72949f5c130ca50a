import asyncio
import random
from collections import Counter

import pytest

from benchmarks.load import drive
from benchmarks.stores import OPENING_ENTRIES, fill
from benchmarks.venues import Venue, caller, hero
from bot.actions.cards import answers
from bot.actions.gm import adjustments
from bot.actions.items import sharing
from bot.engine.action_context import action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.refusals import Refusal
from bot.store.store import open_store
from tests.support.live import assert_healthy
from tests.support.raw import sql

CAMPAIGNS, RACERS = 2, 3
PARCELS = [
    {"item": "Crowbar"},
    {"resource": "grey", "amount": 1.5},
    {"resource": "coins", "amount": 700_000},
]


def totals(campaign):
    held = Counter()
    for character in campaign.state.characters.values():
        held.update(grey=character.has("grey"), coins=character.has("coins"))
        for stack in character.pack.values():
            held[stack.item.name] += stack.quantity
    return held


class Race:
    """A few players who all want the same scarce things, and press every card more than once."""

    def __init__(self, runner, seed):
        self.runner, self.chance = runner, random.Random(seed)
        self.fates = Counter()

    async def step(self, _):
        venue = Venue(self.chance.randrange(CAMPAIGNS))
        ctx, other = self.chance.sample(range(1, RACERS + 1), 2)
        parcel = self.chance.choice(PARCELS)
        offers = list((await self.runner.read_context(caller(venue.gm))).campaign.cards.values())[
            :3
        ]
        if offers and self.chance.random() < 0.5:
            answer = self.chance.choice([answers.agree, answers.agree, answers.decline])
            member, call = venue.gm, action_call(answer, card_id=self.chance.choice(offers).id)
        elif self.chance.random() < 0.4:
            member, call = venue.player(ctx), action_call(sharing.give, to=hero(other), **parcel)
        else:
            putting = self.chance.random() < 0.5
            member, call = venue.player(ctx), action_call(sharing.stash, putting=putting, **parcel)
        acting = asyncio.create_task(self.runner.perform(caller(member), call))
        if self.chance.random() < 0.05:
            await asyncio.sleep(self.chance.uniform(0, 0.02))
            acting.cancel()
        try:
            self.fates[call.action.__name__ if (await acting).sealed else "card"] += 1
        except Refusal:
            self.fates["refused"] += 1
        except asyncio.CancelledError:
            self.fates["cancelled"] += 1


@pytest.mark.parametrize("actions", [2_000, pytest.param(100_000, marks=pytest.mark.exhaustive)])
async def test_racing_and_cancelled_transfers_conserve_every_total(tmp_path, actions):
    database, ids = tmp_path / "race.db", range(1, CAMPAIGNS + 1)
    await fill(database, CAMPAIGNS, OPENING_ENTRIES)
    async with open_store(database) as store:
        race = Race(ActionRunner(store, shipped_catalogue()), seed=actions)
        crowbars = action_call(adjustments.give_item, character=hero(1), item="Crowbar", quantity=2)
        for index in range(CAMPAIGNS):
            await race.runner.perform(caller(Venue(index).gm), crowbars)
        before = [totals(await store.load(each)) for each in ids]
        await drive(range(actions), race.step, 100)
    async with open_store(database) as store:
        assert [totals(await store.load(each)) for each in ids] == before
    await assert_healthy(database)

    assert all(race.fates[fate] for fate in ("stash", "agree", "card", "refused", "cancelled"))
    ((recorded,),) = sql(
        database, "SELECT count(*) FROM entries WHERE number > ?", OPENING_ENTRIES + 1
    )
    assert 0 <= recorded - race.fates["stash"] - race.fates["agree"] <= race.fates["cancelled"]
