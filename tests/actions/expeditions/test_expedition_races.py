"""Whatever the order of joins, takes, claims and an expedition's end, nothing is made or lost."""

import asyncio
import random
from collections import Counter

import pytest

from bot.actions.campaign import configuration
from bot.actions.expeditions import expeditions, rosters
from bot.actions.hauls import claims
from bot.actions.hauls.giving import give_haul
from bot.actions.items import sharing, stash_money
from bot.engine.action_context import ActionCall
from bot.rules import invariants
from tests.actions.hauls.test_haul_races import PLAYERS, attempt, totals
from tests.support.direct_game import GM


def racing_moves(chance, campaign):
    """Each is bound to the expedition, as a control on one of its cards is."""
    (place,) = campaign.state.expeditions
    haul = {"campaign_id": campaign.id, "haul": max(campaign.state.hauls)}
    parcel = chance.choice([{"item": "Crowbar"}, {"resource": "coins", "amount": 7}])
    by_players = [
        (rosters.leave_expedition, {}),
        (rosters.join_expedition, {}),
        (claims.split_haul, haul),
        (stash_money.split_stash, {}),
        *[(sharing.stash, {"putting": False, **parcel})] * 3,
        (sharing.stash, {"putting": True, **parcel}),
    ]
    by_gm = [
        (claims.stash_haul, haul),
        (rosters.join_expedition, {"character": f"C{chance.choice(PLAYERS)}"}),
        *[(expeditions.end_expedition, {"share": chance.choice(["split", "stash"])})] * 2,
    ]
    moves = [(chance.choice(PLAYERS), each) for each in by_players * 2]
    moves += [(GM, each) for each in by_gm]
    chance.shuffle(moves)
    return [(user, ActionCall(*each, place=place)) for user, each in moves]


async def set_out_with_a_haul(direct):
    await direct.do(GM, expeditions.start_expedition, name="Barrow")
    joins = (direct.do(user, rosters.join_expedition) for user in PLAYERS[:4])
    assert all(done.sealed for done in await asyncio.gather(*joins))
    await direct.do(GM, give_haul, contents="stash: Crowbar x2, 50 coins")
    return (await direct.do(GM, give_haul, contents="Bell, 101 coins")).campaign


@pytest.mark.parametrize("rounds", [15, pytest.param(300, marks=pytest.mark.exhaustive)])
async def test_racing_an_expeditions_end_creates_and_loses_nothing(direct, rounds):
    await direct.do(GM, configuration.set_rules, preset="coins", economies={}, settings={})
    chance, fates = random.Random(rounds), Counter()
    for _ in range(rounds):
        start = await set_out_with_a_haul(direct)
        moves = racing_moves(chance, start)
        done = await asyncio.gather(*(attempt(direct, *move) for move in moves))
        acted = [
            call.action for each, (_, call) in zip(done, moves, strict=True) if each and each.sealed
        ]
        fates.update(acted)

        state = (await direct.campaign()).state
        assert acted.count(expeditions.end_expedition) == 1
        assert not state.expeditions
        assert not any(each.expedition for each in state.characters.values())
        assert totals(state) == totals(start.state)
        assert list(invariants.faults(state, state, state.characters)) == []
    raced = (sharing.stash, claims.split_haul, rosters.leave_expedition, stash_money.split_stash)
    assert all(fates[each] >= 3 for each in raced), fates
