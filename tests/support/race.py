"""Racing transfers. As a program, it races on a shared database: `ADDRESS SEED ACTIONS`."""

import asyncio
import json
import random
import sys
from collections import Counter

from benchmarks.load import drive
from benchmarks.stores import OPENING_ENTRIES, fill
from benchmarks.venues import Venue, caller, hero
from bot.actions.cards import answers
from bot.actions.gm import adjustments
from bot.actions.items import sharing
from bot.engine.action_context import action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.store.store import open_store
from bot.store.writer import MaybeSaved, StaleRevision, Unavailable
from tests.support.live import assert_healthy
from tests.support.raw import sql

CAMPAIGNS, RACERS = 2, 3
IDS_PER_SEED = 10**9  # so that two processes never use the same interaction id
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
        self.runner, self.seed, self.chance = runner, seed, random.Random(seed)
        self.fates = Counter()

    async def step(self, _):
        try:
            self.fates[await self._act()] += 1
        except Unavailable as failure:
            self.fates["unknown" if isinstance(failure, MaybeSaved) else "unavailable"] += 1
            await asyncio.sleep(1)  # or an outage would use up the actions
        except Refusal as refusal:
            self.fates["outdated" if isinstance(refusal, StaleRevision) else "refused"] += 1

    async def _act(self):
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
        who = caller(member)
        who = replace(who, interaction_id=who.interaction_id + self.seed * IDS_PER_SEED)
        acting = asyncio.create_task(self.runner.perform(who, call))
        if self.chance.random() < 0.05:
            await asyncio.sleep(self.chance.uniform(0, 0.02))
            acting.cancel()
        try:
            return call.action.__name__ if (await acting).sealed else "card"
        except asyncio.CancelledError:
            return "cancelled"


async def prepare(database):
    """Returns each campaign's totals."""
    await fill(database, CAMPAIGNS, OPENING_ENTRIES)
    async with open_store(database) as store:
        runner = ActionRunner(store, shipped_catalogue())
        crowbars = action_call(adjustments.give_item, character=hero(1), item="Crowbar", quantity=2)
        for index in range(CAMPAIGNS):
            await runner.perform(caller(Venue(index).gm), crowbars)
    return await all_totals(database)


async def all_totals(database):
    async with open_store(database) as store:
        return [totals(await store.load(each + 1)) for each in range(CAMPAIGNS)]


async def run(database, seed, actions):
    """Returns how many actions met each fate."""
    async with open_store(database) as store:
        race = Race(ActionRunner(store, shipped_catalogue()), seed)
        await drive(range(actions), race.step, 100)
    return race.fates


def recorded(database):
    return sql(database, "SELECT count(*) FROM entries WHERE number > ?", OPENING_ENTRIES + 1)[0][0]


async def assert_conserved(database, before, fates):
    assert await all_totals(database) == before
    await assert_healthy(database)
    assert all(fates[fate] for fate in ("stash", "agree", "card", "refused", "cancelled")), fates
    unconfirmed = recorded(database) - fates["stash"] - fates["agree"]
    assert 0 <= unconfirmed <= fates["cancelled"] + fates["unknown"]


if __name__ == "__main__":
    print(json.dumps(asyncio.run(run(sys.argv[1], *map(int, sys.argv[2:])))))
