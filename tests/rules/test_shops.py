"""Buying and selling under score, tiers and coins."""

import pytest

from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.rules import assets, clock, economies
from bot.rules.barter import barter
from bot.rules.economy import Purchase, Sale
from bot.rules.tiers import project
from bot.rules.tiers.checks import check
from tests.support.states import ANA, BO, Script, holding, next_action, pack, spec, table_of, units

PASS, FAIL = (1, 3, 4), (3, 3, 3)  # against Communication 8


def bought(table, name, *faces, **terms):
    dice = Script(*faces)
    shop = economies.usual_shop(table.rules, spec(name))
    table = economies.buy(next_action(table), dice, Purchase(ANA, spec(name), **terms), shop).table
    assert not dice.faces
    return table


def sold(table, name, *faces, quantity=1):
    dice = Script(*faces)
    table = economies.sell(table, dice, Sale(ANA, units(table, name, quantity))).table
    assert not dice.faces
    return table


def purse(table):
    return table[ANA]["currency"], table[ANA]["treasure"], table[ANA].strapped


def test_each_point_of_score_to_spare_doubles_the_quantity():
    table = bought(table_of("score", wealth_score=5), "Ammo", 1, quantity=16)
    assert (pack(table), table[ANA]["wealth_score"]) == ({"Ammo": 16}, 4)
    with pytest.raises(Refusal, match="from 1 to 16"):
        bought(table_of("score", wealth_score=5), "Ammo", quantity=17)
    with pytest.raises(Refusal, match="needs Wealth Score 3"):
        bought(table_of("score"), "Pistol")
    with pytest.raises(Refusal, match="no take option"):
        bought(table_of("score"), "Ammo", take=10)


def test_a_lot_makes_one_gain_roll_whoever_sells_it():
    table = sold(bought(table_of("score", wealth_score=5), "Ammo", 1, quantity=16), "Ammo", 8)
    table = assets.move_items(table, ANA, BO, units(table, "Ammo", 5))
    table = economies.sell(table, Script(), Sale(BO, units(table, "Ammo", 5, BO))).table
    for _ in range(10):
        table = sold(table, "Ammo")
    assert (table[ANA]["wealth_score"], table[BO]["wealth_score"]) == (5, 2)


@pytest.mark.parametrize(
    ("edges", "margin"),
    [([], 0), ([1], 2), ([1, 1], 2), ([-1], -2), ([1, -1], 0), ([1, -1, -1], -2)],
)
def test_bonuses_cancel_by_count_and_do_not_stack(edges, margin):
    assert check(Script(*PASS), ("Skill", 8), [("", edge) for edge in edges])[0] == margin


def test_tier_zero():
    assert purse(bought(table_of("tiers"), "Rope", *PASS)) == (0, 0, False)
    table = bought(table_of("tiers"), "Rope", *FAIL, *FAIL, *PASS, quantity=3)
    assert (pack(table), table[ANA].strapped) == ({"Rope (50 ft)": 2}, True)


def test_a_trade_in_is_spent_on_failure_too_and_strapped_stops_the_rest():
    table = bought(table_of("tiers", currency=3), "Lockpicks", *PASS, *FAIL, quantity=3)
    assert (pack(table), purse(table)) == ({"Lockpicks": 2}, (1, 0, True))
    with pytest.raises(Refusal, match="is Strapped"):
        bought(table, "Lockpicks")
    assert purse(bought(table_of("tiers", treasure=1), "Diamond", *PASS)) == (0, 0, False)
    with pytest.raises(Refusal, match="takes 2 Currency"):
        bought(table_of("tiers", currency=1), "Lockpicks", quantity=2)


def test_tier_three_is_had_only_for_another():
    table = holding(holding(table_of("tiers", treasure=99), "Shuttle"), "Diamond")
    assert pack(bought(table, "House", *PASS, pay_with=units(table, "Shuttle"))) == {
        "Diamond": 1,
        "House": 1,
    }
    for pay_with in ((), units(table, "Diamond")):
        with pytest.raises(Refusal, match="tier 3"):
            bought(table, "House", pay_with=pay_with)
    with pytest.raises(Refusal, match="no price"):
        sold(table, "Shuttle")


def test_a_trade_in_makes_room_for_what_it_buys():
    table = holding(table_of("tiers"), "Greatsword")
    assert pack(bought(table, "Chain Mail", *PASS, pay_with=units(table, "Greatsword"))) == {
        "Chain Mail": 1
    }


@pytest.mark.parametrize(
    ("supply", "buying_fails", "selling_pays"), [("rare", True, 1), ("abundant", False, 0)]
)
def test_supply(supply, buying_fails, selling_pays):
    table = replace(table_of("tiers", currency=1), supply={spec("Lockpicks").key: supply})
    table = bought(table, "Lockpicks", *(PASS if buying_fails else FAIL))
    assert table[ANA].strapped == buying_fails
    assert (
        sold(table, "Lockpicks", *(FAIL if selling_pays else PASS))[ANA]["currency"] == selling_pays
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
    table = sold(holding(table_of("tiers"), name).edit(ANA, strapped=True), name, *faces)
    assert (purse(table), pack(table)) == (after, {})


def test_strapped_cannot_be_ended_by_sending_currency_on_a_round_trip():
    table = table_of("tiers", currency=10).edit(ANA, strapped=True)
    for receiver in (BO, STASH):
        with pytest.raises(Refusal, match="Strapped"):
            assets.move(table, ANA, receiver, "currency", 1)
    with pytest.raises(Refusal, match="Strapped"):
        barter(table, ANA, {"currency": 10}, {"treasure": 1})
    assert not assets.move(assets.gain(table, BO, "currency", 1), BO, ANA, "currency", 1)[
        ANA
    ].strapped


def test_the_sale_project():
    table = sold(holding(table_of("tiers"), "Candle", 20), "Candle", 1, 1, 1, quantity=16)
    assert (table[ANA].project.progress, pack(table)) == (5, {"Candle": 15})
    table = project.press_on(table, Script(3, 3, 4, 1, 1, 2, 1, 1, 3), ANA, until_paid=True).table
    assert (table[ANA]["currency"], table[ANA].project.progress, pack(table)) == (
        1,
        2,
        {"Candle": 6},
    )
    table = project.press_on(table, Script(1, 1, 1), ANA).table
    assert (table[ANA].project.progress, pack(table)) == (4, {"Candle": 4})
    with pytest.raises(Refusal, match="Nothing is left"):
        project.press_on(table, Script(), ANA)
    assert project.give_up(table, ANA).table[ANA].project is None
    assert clock.advance(table, Script(), 1).table[ANA].project is None


@pytest.mark.parametrize(("faces", "strapped"), [((3, 3, 4), False), ((3, 4, 4), True)])
def test_losing_more_than_is_on_offer_straps_the_seller(faces, strapped):
    table = sold(holding(table_of("tiers"), "Candle", 9), "Candle", *faces, quantity=2)
    assert (pack(table), table[ANA].strapped) == ({"Candle": 7}, strapped)


def test_coins():
    table = bought(table_of("weight", coins=100), "Rope", quantity=3)
    assert table[ANA]["coins"] == 55
    assert sold(table, "Rope")[ANA]["coins"] == 62
    assert (
        sold(replace(table, rules=replace(table.rules, sell_percent=100)), "Rope", quantity=3)[ANA][
            "coins"
        ]
        == 100
    )
    with pytest.raises(Refusal, match="takes 300 ¤"):
        bought(table, "Longsword")
