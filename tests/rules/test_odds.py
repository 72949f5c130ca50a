"""Odds, held against icepool and against trying every die one at a time."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import d, d6, d10, d20, highest, lowest

from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.rules.buying import economies
from bot.rules.economy import Purchase, Sale
from bot.rules.odds import choices
from bot.rules.odds.forecast import result_of
from bot.rules.rule_set import ECONOMIES
from tests.support.states import ANA, BO, CY, definition, holding, table_of, units

TRINKET = ItemDefinition("Trinket", category=("general",), value=20, score=1, tier=1, coins=10)


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def by(forecast, measure):
    found = Counter()
    for result, chance in forecast.chances.items():
        found[measure(result)] += chance
    return dict(found)


def shifts(forecast, stat):
    return by(forecast, lambda result: dict(result.shifts).get(stat, 0))


def halves_of_a_test(skill, edge, criticals):
    """0 to 3, for the grades F to S."""
    die = d10.map({10: d(2).map({1: 0, 2: 11}) if criticals == "coin" else 11})
    kept = (highest if edge >= 0 else lowest)([die] * (1 + abs(edge)))
    return kept.map(
        lambda face: {0: 0, 11: 3}.get(face, (face + skill >= 7) + (face + skill >= 10))
    )


@pytest.mark.parametrize("criticals", ["natural", "coin"])
@pytest.mark.parametrize("multipack", [0, 1])
@pytest.mark.parametrize("skill", [-2, 1, 7])
def test_a_search_with_and_without_treasure(skill, multipack, criticals):
    state = table_of("goods", {"criticals": criticals}, general_skill=skill, fine_skill=2)
    potion = replace(TRINKET, tags=("consumed",))
    state = state.edit(ANA, used_before={potion.key: True} if multipack else {})
    plain, fancy = choices.searches(state, ANA, potion, None, None)
    for forecast, bonus, paid in ((plain, skill, "general"), (fancy, skill + 2, "fine")):
        grades = by(forecast, lambda result: "FCAS".index(result.words[0]))
        assert grades == chances(halves_of_a_test(bonus, multipack, criticals))
        assert forecast.cost == [(f"{paid}_goods", -2)]


@pytest.mark.parametrize("criticals", ["natural", "coin"])
@pytest.mark.parametrize(
    ("fields", "edge", "quantity"),
    [({}, 0, 1), ({"grade": "F"}, -1, 3), ({"grade": "S", "fine_made": True}, 2, 1), ({}, 0, 20)],
)
def test_a_goods_sale_stops_at_the_cap(fields, edge, quantity, criticals):
    state = holding(table_of("goods", {"criticals": criticals}), TRINKET, quantity, **fields)
    (forecast,) = choices.sales(state, Sale(ANA, units(state, "Trinket", quantity)), None)
    paid = quantity @ halves_of_a_test(1, edge, criticals)
    assert shifts(forecast, "general_goods") == chances(paid.clip(0, 8))


def swing(wealth, value):
    gap = value - wealth
    return (2 @ d6 if gap >= 16 else d6 if gap >= 11 else d(1) * (gap > 0)) + (value >= 15)


def wealth_lost(wealth, value):
    return (d20 + wealth >= value).if_else(-swing(wealth, value).clip(0, wealth), 0)


@pytest.mark.parametrize(
    ("wealth", "value"), [(5, 5), (5, 12), (5, 17), (5, 24), (14, 31), (20, 16)]
)
def test_a_purchase_by_value(wealth, value):
    purchase = Purchase(ANA, replace(TRINKET, value=value))
    state = table_of("value", wealth=wealth)
    rolled, *taken = choices.purchases(state, purchase, ECONOMIES["value"], None)
    assert rolled.success == (d20 + wealth).probability(">=", value)
    assert shifts(rolled, "wealth") == chances(wealth_lost(wealth, value))
    assert [each.success for each in taken] == ([wealth + 10 >= value, 1] if wealth < value else [])


def test_licence_or_black_market():
    purchase = Purchase(ANA, replace(TRINKET, value=12, licence="restricted"))
    state = table_of("value", high_society=3)
    found = {
        each.title: each for each in choices.purchases(state, purchase, ECONOMIES["value"], None)
    }
    assert shifts(found["Restricted licence"], "wealth") == chances(wealth_lost(5, 16))
    hurried = by(found["Expedite"], lambda result: "hours" in result.words)
    assert hurried == chances(d20 + 3 >= 16)
    lawful = found["Buy at Value 12 (Restricted), once licensed"]
    assert lawful.success == (d20 + 5).probability(">=", 12)
    assert found["Buy on the black market"].success == (d20 + 5).probability(">=", 14)


def test_a_sale_by_value():
    state = holding(table_of("value", wealth=1), replace(TRINKET, licence="illegal"))
    lawful, fenced = choices.sales(state, Sale(ANA, units(state, "Trinket")), None)
    assert not lawful.chances
    assert "licence" in lawful.notes[0]
    assert shifts(fenced, "wealth") == chances(swing(1, 20 - 6))


@pytest.mark.parametrize(("score", "sides"), list(enumerate((2, 4, 6, 8, 10, 12, 20, 100), 1)))
def test_wealth_rolls(score, sides):
    state = table_of("score", wealth_score=score)
    gain, spend, start = choices.wealth_rolls(state, ANA, None)
    assert shifts(gain, "wealth_score") == chances((d(sides) == sides) * (score < 8))
    assert shifts(spend, "wealth_score") == chances((d(sides) == 1) * -(score > 1))
    assert shifts(start, "wealth_score") == chances(d6 - score)


def test_a_group_purchase_gives_each_members_risk():
    state = table_of("score", wealth_score=3)
    forecast = choices.pooling(state, [ANA, BO, CY], definition("Energy Pistol"))
    assert list(forecast.chances.values()) == [1, Fraction(1, 6), Fraction(1, 4), Fraction(1, 4)]
    assert "pool 4, needs 4" in forecast.notes[0]
    assert not choices.pooling(state, [ANA, BO], definition("Energy Pistol")).chances


@pytest.mark.parametrize(("supply", "edge"), [(None, 0), ("rare", 2), ("abundant", -2)])
def test_buying_and_selling_by_tier(supply, edge):
    state = holding(table_of("tiers", currency=5), TRINKET, 4)
    state = replace(state, supply={TRINKET.key: supply} if supply else {})
    (bought,) = choices.purchases(state, Purchase(ANA, TRINKET), ECONOMIES["tiers"], None)
    assert by(bought, lambda result: result.straps) == chances(3 @ d6 > 8 - edge)
    (sold,) = choices.sales(state, Sale(ANA, units(state, "Trinket", 4)), None)
    assert shifts(sold, "currency") == chances(4 @ (3 @ d6 <= 8 + edge))


class Unrolled(Exception):
    pass


def one_die_at_a_time(state, rule, faces=(), chance=Fraction(1)):
    script = list(faces)

    def dice(sides):
        if not script:
            raise Unrolled(sides)
        return script.pop(0)

    try:
        after = rule(state, dice).state
    except Unrolled as stop:
        (sides,) = stop.args
        found = Counter()
        for face in range(1, sides + 1):
            found.update(one_die_at_a_time(state, rule, (*faces, face), chance / sides))
        return found
    return {result_of(state[ANA], after[ANA], "", "plain"): chance}


def effects(forecast):
    return by(forecast, lambda result: replace(result, words="", covered=(), tone="plain"))


@pytest.mark.parametrize(
    ("preset", "stats", "gifts", "item"),
    [
        ("goods", {"general_goods": 9}, [3], TRINKET),
        ("score", {}, [2, 1, 1], TRINKET),
        ("tiers", {}, [4], replace(TRINKET, tier=0)),
        ("weight", {}, [2], TRINKET),
    ],
)
def test_the_shortcuts_agree_with_trying_every_die(preset, stats, gifts, item):
    state = table_of(preset, **stats)
    for quantity in gifts:
        state = holding(state, item, quantity)
    sale = Sale(ANA, units(state, "Trinket", sum(gifts)))
    (forecast,) = choices.sales(state, sale, None)
    assert effects(forecast) == one_die_at_a_time(
        state, lambda t, dice: economies.sell(t, dice, sale)
    )


def test_several_bought_by_tier_stop_at_the_first_failure():
    state = table_of("tiers", currency=3)
    (forecast,) = choices.purchases(state, Purchase(ANA, TRINKET, 3), ECONOMIES["tiers"], None)
    passes = (3 @ d6).probability("<=", 8)
    assert by(forecast, lambda result: (result.words, result.straps)) == {
        ("Bought 1 of 3", True): 1 - passes,
        ("Bought 2 of 3", True): passes * (1 - passes),
        ("Bought 3 of 3", True): passes**2 * (1 - passes),
        ("Bought 3 of 3", False): passes**3,
    }
