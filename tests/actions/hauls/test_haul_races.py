"""Whatever the order of presses and undos, what was given is all somewhere, and only once."""

import asyncio
import random
from collections import Counter

import pytest

from bot.actions.campaign import configuration
from bot.actions.gm.undo import undo
from bot.actions.hauls import claims
from bot.actions.hauls.giving import give_haul
from bot.actions.items import stash_money
from bot.catalogue.piles import piles
from bot.engine.action_context import ActionCall
from bot.ledger.undo import voided
from bot.model.refusals import Refusal
from bot.rules import invariants
from bot.rules.rule_set import ECONOMIES
from tests.support.direct_game import GM, caller

PLAYERS = range(2, 8)
CONTENTS = "Crowbar x3, Bell, 17½ Grey, 1001 coins, 7 Currency"
GIVEN = {"Crowbar": 3, "Bell": 1, "grey": 35, "coins": 1001, "currency": 7}


def totals(state):
    held = Counter()
    for holder in state.characters.values():
        held.update({name: holder.has(name) for name in state.rules.resources})
        for stack in holder.pack.values():
            held[stack.item.name] += stack.quantity
    for haul in state.hauls.values():
        held.update(haul.amounts)
    return held


async def attempt(direct, user, call):
    try:
        return await direct.runner.perform(caller(user), call)
    except Refusal as refusal:
        confirmations = [each.call for each in refusal.remedies if each.label == "Confirm"]
        return await attempt(direct, user, confirmations[0]) if confirmations else None


def claiming(campaign, haul, pile):
    options = {"campaign_id": campaign.id, "haul": haul, "key": pile.item.appearance.key}
    return ActionCall(claims.claim_from_haul, options)


async def test_twenty_claims_on_the_last_unit_give_it_to_one(direct):
    campaign = (await direct.do(GM, give_haul, contents="Bell, Crowbar")).campaign
    (haul,) = campaign.state.hauls
    call = claiming(campaign, haul, piles(campaign.state[haul])[0])
    done = await asyncio.gather(*(attempt(direct, PLAYERS[n % 6], call) for n in range(20)))
    assert sum(map(bool, done)) == 1
    assert totals((await direct.campaign()).state) == totals(campaign.state)


def some_move(chance, campaign, first_entry):
    if not campaign.state.hauls or chance.random() < 0.1:
        return GM, ActionCall(give_haul, {"contents": CONTENTS})
    haul = chance.choice(sorted(campaign.state.hauls)[-3:])
    named = {"campaign_id": campaign.id, "haul": haul}
    entry = max(first_entry, campaign.head.number - chance.randrange(12))
    moves = [
        *(claiming(campaign, haul, pile) for pile in piles(campaign.state[haul]) * 2),
        ActionCall(claims.split_haul, named),
        ActionCall(claims.stash_haul, named),
        ActionCall(stash_money.split_stash),
    ]
    undos = [(GM, ActionCall(undo, {"entry": str(entry)}))] * 2
    return chance.choice([*((chance.choice(PLAYERS), move) for move in moves), *undos])


@pytest.mark.parametrize("rounds", [100, pytest.param(1_500, marks=pytest.mark.exhaustive)])
async def test_racing_claims_splits_and_undos_create_and_lose_nothing(direct, rounds):
    everything = dict.fromkeys(ECONOMIES, True)
    await direct.do(GM, configuration.set_rules, preset=None, economies=everything, settings={})
    start, chance, fates = await direct.campaign(), random.Random(rounds), Counter()
    for _ in range(rounds):
        campaign = await direct.campaign()
        moves = [some_move(chance, campaign, start.head.number + 1) for _ in range(4)]
        done = await asyncio.gather(*(attempt(direct, *move) for move in moves))
        fates.update(each and call.action for each, (_, call) in zip(done, moves, strict=True))

        ctx = await direct.runner.read_context(caller(GM))
        since = await ctx.records.latest(start.id, ctx.campaign.head.number - start.head.number)
        entries = [record.sealed.entry for record in since]
        void = voided(entries)
        standing = sum(
            each.outcome.headline == "A haul" and each.number not in void for each in entries
        )
        given = Counter({name: amount * standing for name, amount in GIVEN.items()})
        assert totals(ctx.state) == totals(start.state) + given
        assert list(invariants.faults(ctx.state, ctx.state, ctx.state.characters)) == []
    pressed = (claims.claim_from_haul, claims.split_haul, claims.stash_haul, undo, None)
    assert all(fates[each] >= 5 for each in pressed), fates
