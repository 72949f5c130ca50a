"""Buying and selling under score, tiers and coins."""

import pytest

from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.rules.buying import economies
from bot.rules.economy import Purchase, Sale
from bot.rules.games.barter import barter
from bot.rules.games.tiers import project
from bot.rules.games.tiers.checks import check
from bot.rules.holdings import assets
from bot.rules.time import clock
from tests.support.states import (
    ANA,
    BO,
    Script,
    definition,
    holding,
    next_action,
    pack,
    table_of,
    units,
)

PASS, FAIL = (1, 3, 4), (3, 3, 3)  # against Communication 8


def bought(state, name, *faces, **terms):
    dice = Script(*faces)
    shop = economies.usual_economy(state.rules, definition(name))
    state = economies.buy(
        next_action(state), dice, Purchase(ANA, definition(name), **terms), shop
    ).state
    assert not dice.faces
    return state


def sold(state, name, *faces, quantity=1):
    dice = Script(*faces)
    state = economies.sell(state, dice, Sale(ANA, units(state, name, quantity))).state
    assert not dice.faces
    return state


def purse(state):
    return state[ANA]["currency"], state[ANA]["treasure"], state[ANA].strapped


def test_each_point_of_score_to_spare_doubles_the_quantity():
    state = bought(table_of("score", wealth_score=5), "Ammo", 1, quantity=16)
    assert (pack(state), state[ANA]["wealth_score"]) == ({"Ammo": 16}, 4)
    with pytest.raises(Refusal, match="at most 16"):
        bought(table_of("score", wealth_score=5), "Ammo", quantity=17)
    with pytest.raises(Refusal, match="needs Wealth Score 3"):
        bought(table_of("score"), "Pistol")
    with pytest.raises(Refusal, match="no take option"):
        bought(table_of("score"), "Ammo", take=10)


def test_a_lot_makes_one_gain_roll_whoever_sells_it():
    state = sold(bought(table_of("score", wealth_score=5), "Ammo", 1, quantity=16), "Ammo", 8)
    state = assets.move_items(state, ANA, BO, units(state, "Ammo", 5))
    state = economies.sell(state, Script(), Sale(BO, units(state, "Ammo", 5, BO))).state
    for _ in range(10):
        state = sold(state, "Ammo")
    assert (state[ANA]["wealth_score"], state[BO]["wealth_score"]) == (5, 2)


@pytest.mark.parametrize(
    ("edges", "margin"),
    [([], 0), ([1], 2), ([1, 1], 2), ([-1], -2), ([1, -1], 0), ([1, -1, -1], -2)],
)
def test_bonuses_cancel_by_count_and_do_not_stack(edges, margin):
    assert check(Script(*PASS), ("Skill", 8), [("", edge) for edge in edges])[0] == margin


def test_tier_zero():
    assert purse(bought(table_of("tiers"), "Rope", *PASS)) == (0, 0, False)
    state = bought(table_of("tiers"), "Rope", *FAIL, *FAIL, *PASS, quantity=3)
    assert (pack(state), state[ANA].strapped) == ({"Rope (50 ft)": 2}, True)


def test_a_trade_in_is_spent_on_failure_too_and_strapped_stops_the_rest():
    state = bought(table_of("tiers", currency=3), "Lockpicks", *PASS, *FAIL, quantity=3)
    assert (pack(state), purse(state)) == ({"Lockpicks": 2}, (1, 0, True))
    with pytest.raises(Refusal, match="is Strapped"):
        bought(state, "Lockpicks")
    assert purse(bought(table_of("tiers", treasure=1), "Diamond", *PASS)) == (0, 0, False)
    with pytest.raises(Refusal, match="takes 2 Currency"):
        bought(table_of("tiers", currency=1), "Lockpicks", quantity=2)


def test_tier_three_is_had_only_for_another():
    state = holding(holding(table_of("tiers", treasure=99), "Shuttle"), "Diamond")
    assert pack(bought(state, "House", *PASS, pay_with=units(state, "Shuttle"))) == {
        "Diamond": 1,
        "House": 1,
    }
    for pay_with in ((), units(state, "Diamond")):
        with pytest.raises(Refusal, match="tier 3"):
            bought(state, "House", pay_with=pay_with)
    with pytest.raises(Refusal, match="no price"):
        sold(state, "Shuttle")


def test_a_trade_in_makes_room_for_what_it_buys():
    state = holding(table_of("tiers"), "Greatsword")
    assert pack(bought(state, "Chain Mail", *PASS, pay_with=units(state, "Greatsword"))) == {
        "Chain Mail": 1
    }


@pytest.mark.parametrize(
    ("supply", "buying_fails", "selling_pays"), [("rare", True, 1), ("abundant", False, 0)]
)
def test_supply(supply, buying_fails, selling_pays):
    state = replace(table_of("tiers", currency=1), supply={definition("Lockpicks").key: supply})
    state = bought(state, "Lockpicks", *(PASS if buying_fails else FAIL))
    assert state[ANA].strapped == buying_fails
    assert (
        sold(state, "Lockpicks", *(FAIL if selling_pays else PASS))[ANA]["currency"] == selling_pays
    )


@pytest.mark.parametrize(
    ("name", "faces", "after"),
    [
        ("Lockpicks", PASS, (1, 0, False)),
        ("Lockpicks", FAIL, (0, 0, False)),
        ("Diamond", PASS, (0, 1, True)),
        ("Diamond", FAIL, (5, 0, False)),
    ],
)
def test_selling_while_strapped(name, faces, after):
    state = sold(holding(table_of("tiers"), name).edit(ANA, strapped=True), name, *faces)
    assert (purse(state), pack(state)) == (after, {})


def test_strapped_cannot_be_ended_by_sending_currency_on_a_round_trip():
    state = table_of("tiers", currency=10).edit(ANA, strapped=True)
    for receiver in (BO, STASH):
        with pytest.raises(Refusal, match="Strapped"):
            assets.move(state, ANA, receiver, "currency", 1)
    with pytest.raises(Refusal, match="Strapped"):
        barter(state, ANA, {"currency": 10}, {"treasure": 1})
    assert not assets.move(assets.gain(state, BO, "currency", 1), BO, ANA, "currency", 1)[
        ANA
    ].strapped


def test_the_sale_project():
    state = sold(holding(table_of("tiers"), "Candle", 20), "Candle", 1, 1, 1, quantity=16)
    assert (state[ANA].project.progress, pack(state)) == (5, {"Candle": 15})
    state = project.roll_checks(
        state, Script(3, 3, 4, 1, 1, 2, 1, 1, 3), ANA, until_paid=True
    ).state
    assert (state[ANA]["currency"], state[ANA].project.progress, pack(state)) == (
        1,
        2,
        {"Candle": 6},
    )
    state = project.roll_checks(state, Script(1, 1, 1), ANA).state
    assert (state[ANA].project.progress, pack(state)) == (4, {"Candle": 4})
    with pytest.raises(Refusal, match="Nothing is left"):
        project.roll_checks(state, Script(), ANA)
    assert project.quit_sale(state, ANA).state[ANA].project is None
    assert clock.advance(state, Script(), 1).state[ANA].project is None


@pytest.mark.parametrize(("faces", "strapped"), [((3, 3, 4), False), ((3, 4, 4), True)])
def test_losing_more_than_is_on_offer_straps_the_seller(faces, strapped):
    state = sold(holding(table_of("tiers"), "Candle", 9), "Candle", *faces, quantity=2)
    assert (pack(state), state[ANA].strapped) == ({"Candle": 7}, strapped)


def test_coins():
    state = bought(table_of("weight", coins=100), "Rope", quantity=3)
    assert state[ANA]["coins"] == 55
    assert sold(state, "Rope")[ANA]["coins"] == 62
    assert (
        sold(replace(state, rules=replace(state.rules, sell_percent=100)), "Rope", quantity=3)[ANA][
            "coins"
        ]
        == 100
    )
    with pytest.raises(Refusal, match="takes 300 ¤"):
        bought(state, "Longsword")


def test_a_lot_in_several_stacks_never_sells_for_more_than_it_cost():
    gem = Item(ItemDefinition("Gem", kind="valuable", coins=100), economy="coins", lot="cheap")
    stacks = [Stack(replace(gem, last_used=number), 1) for number in range(4)]
    state = assets.gain_items(assets.open_lot(table_of("coins"), Stack(gem, 4), 100), ANA, stacks)
    for some in (stacks[:2], stacks[2:]):
        state = economies.sell(state, Script(), Sale(ANA, tuple(some))).state
    assert state[ANA]["coins"] == 100
