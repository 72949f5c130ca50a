import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.frozen import replace
from bot.model.items import Spec
from bot.model.refusals import Refusal, Unlicensed
from bot.model.state import STASH
from bot.rules import clock, economies
from bot.rules.economy import Purchase, Sale
from bot.rules.value import investments, licences
from bot.rules.value.economy import VALUE, asking_value
from bot.rules.value.magic import Ability, appraise, combined
from bot.rules.value.multiples import doubled
from bot.rules.value.on_hand import on_hand
from bot.rules.value.weapons import bonuses
from tests.support.states import (
    ANA,
    Script,
    held,
    holding,
    next_action,
    pack,
    spec,
    table_of,
    units,
)


def bought(table, item, *faces, **terms):
    purchase = Purchase(ANA, spec(item) if isinstance(item, str) else item, **terms)
    dice = Script(*faces)
    ruling = economies.buy(next_action(table), dice, purchase, VALUE)
    assert not dice.faces
    return ruling


def sold(table, name, *faces, quantity=1, market="legal"):
    return economies.sell(
        table, Script(*faces), Sale(ANA, units(table, name, quantity), market)
    ).table


def later(table, hours, *faces):
    return clock.advance(next_action(table), Script(*faces), hours).table


def test_worked_example_halving_sixteen():
    assert [doubled(16, -halvings) for halvings in range(1, 6)] == [14, 12, 10, 9, 8]
    assert doubled(2, -5) == 1


@pytest.mark.parametrize(
    ("item", "terms", "value"),
    [
        (Spec("x", value=11), {"quantity": 4}, 14),
        (Spec("x", value=11), {"quantity": 3}, 14),
        (Spec("x", value=14, licence="illegal"), {"market": "black", "rush": 3}, 21),
        (Spec("x", value=12), {"size": "small"}, 10),
        (Spec("x", value=11), {"size": "large", "portion": "half", "quantity": 2}, 11),
        *(
            (Spec("x", value=10, licence=kind), {"market": "black"}, 10 + extra)
            for extra, kind in enumerate(licences.KINDS, 1)
        ),
    ],
)
def test_asking_values(item, terms, value):
    assert asking_value(Purchase(ANA, item, **terms)).total == value


def test_worked_example_magic_item():
    item, _ = appraise("Lamp", None, [Ability(2, limited=True, divine=True)])
    assert (item.value, item.licence, item.uses, "daily" in item.tags) == (
        28,
        "restricted",
        5,
        True,
    )


def test_magic_traits_stack_and_the_stricter_licence_wins():
    item, _ = appraise(
        "Horn", None, [Ability(1, used_up=True, expert="sorcery", divine=True, prohibited=True)]
    )
    assert (item.value, item.licence, item.feat, "daily" in item.tags) == (
        23,
        "illegal",
        "sorcery",
        False,
    )
    assert appraise("Brew", spec("Candle"), [Ability(1, used_up=True)])[0].uses is None


@pytest.mark.parametrize(
    ("values", "total"),
    [([24, 24, 24], 27), ([24, 22], 25), ([21, 24], 24), ([11, 10], 11), ([11, 11], 12)],
)
def test_several_abilities(values, total):
    assert combined(values).total == total


def test_an_affordable_purchase_is_unrolled_and_a_service_leaves_no_item():
    table = bought(table_of(), "Rope").table
    assert (pack(table), table[ANA]["wealth"]) == ({"Rope (50 ft)": 1}, 5)
    table = bought(table_of(), Spec("Bath", kind="service", value=8), 3).table
    assert (pack(table), table[ANA]["wealth"]) == ({}, 4)


def test_a_failure_gives_nothing_and_its_wait_holds_in_every_economy():
    table, outcome = bought(table_of(), "Longsword", 9)
    assert (pack(table), table[ANA]["wealth"], outcome.due) == ({}, 5, 15)
    with pytest.raises(Refusal, match="failed to buy Longsword"):
        economies.buy(
            later(table, 14),
            Script(),
            Purchase(ANA, spec("Longsword")),
            economies.ECONOMIES["score"],
        )
    assert bought(later(table, 15), "Longsword", 10).table[ANA]["wealth"] == 3


def test_at_wealth_zero():
    assert pack(bought(table_of(wealth=0), "Lockpicks", 9).table) == {"Lockpicks": 1}
    with pytest.raises(Refusal, match="cannot take 10"):
        bought(table_of(wealth=0), "Lockpicks", take=10)


def test_taking_twenty_is_paid_now_and_delivered_later():
    table = bought(table_of(), "Crowbar", take=20).table
    assert (table[ANA]["wealth"], pack(later(table, 119)), pack(later(table, 120))) == (
        4,
        {},
        {"Crowbar": 1},
    )


def test_the_black_market():
    with pytest.raises(Unlicensed):
        bought(table_of(), "Poison")
    table = bought(table_of(wealth=11), "Poison", 10, market="black", rush=3).table
    assert (table[ANA]["wealth"], pack(later(table, 23)), pack(later(table, 24))) == (
        9,
        {},
        {"Poison": 1},
    )
    for item, terms, why in [
        ("Poison", {"market": "black", "rush": 4}, "from 0 to 3"),
        ("Rope", {"market": "black"}, "only in what needs a licence"),
        ("Rope", {"rush": 1}, "Only the black market"),
    ]:
        with pytest.raises(Refusal, match=why):
            bought(table_of(), item, **terms)


def test_a_delivery_that_does_not_fit_goes_to_the_stash():
    table = holding(table_of(rules={"carrying": "weight"}), "Rock", 20)
    table = later(bought(table, "Crowbar", take=20).table, 120)
    assert pack(table, STASH) == {"Crowbar": 1}


def test_only_a_purchase_that_succeeds_binds_a_licence():
    table = later(licences.apply(table_of(wealth=17), Script(), ANA, "restricted").table, 48)
    (unbound,) = bought(table, "Musket", 1).table[ANA].licences.values()
    (bound,) = bought(table, "Musket", 2).table[ANA].licences.values()
    assert (unbound.item, bound.item) == (None, "Musket")


def test_selling():
    assert sold(holding(table_of("value"), "Greatsword"), "Greatsword")[ANA]["wealth"] == 6
    assert sold(holding(table_of("value"), "Diamond"), "Diamond", 2, 3)[ANA]["wealth"] == 11
    contraband = holding(table_of("value", wealth=8), "Poison")
    with pytest.raises(Unlicensed):
        sold(contraband, "Poison")
    assert sold(contraband, "Poison", market="black")[ANA]["wealth"] == 8


@given(
    st.integers(1, 30), st.integers(1, 16), st.integers(1, 40), st.randoms(use_true_random=False)
)
def test_no_lot_is_sold_at_a_profit(value, quantity, wealth, chance):
    item = Spec("Widget", value=value)
    purchase = Purchase(ANA, item, quantity)
    if asking_value(purchase).total > wealth + 20:
        return
    table = economies.buy(
        table_of(wealth=wealth), lambda sides: 20 if sides == 20 else 1, purchase, VALUE
    ).table
    while table[ANA].pack:
        some = units(table, "Widget", chance.randint(1, pack(table)["Widget"]))
        table = economies.sell(table, lambda sides: sides, Sale(ANA, some)).table
    assert table[ANA]["wealth"] <= wealth
    assert table.lots == {}


def test_on_hand():
    table = on_hand(table_of(wealth=1), Script(18), ANA, spec("Lockpicks")).table
    assert (pack(table), table[ANA]["wealth"]) == ({"Lockpicks (elsewhere)": 1}, 1)
    with pytest.raises(Refusal, match="already looked"):
        on_hand(later(table, 23), Script(), ANA, spec("Lockpicks"))
    assert pack(on_hand(later(table, 24), Script(17), ANA, spec("Lockpicks")).table) == pack(table)
    assert pack(on_hand(table_of(wealth=19), Script(), ANA, spec("Lockpicks")).table)
    with pytest.raises(Refusal, match="Value 11 or less"):
        on_hand(table_of(), Script(), ANA, spec("Longsword"))
    fetched = holding(table_of("value", wealth=1), "Lockpicks", lot=held(table, "Lockpicks").lot)
    assert sold(fetched, "Lockpicks")[ANA]["wealth"] == 1


def test_an_investment_pays_every_year():
    table = investments.invest(table_of(wealth=6), Script(10), ANA, 16).table
    assert [later(table, days * 24)[ANA]["wealth"] for days in (364, 365, 730, 3650)] == [
        4,
        5,
        6,
        8,
    ]
    assert later(later(table, 365 * 24), 24)[ANA]["wealth"] == 5


def test_weapon_bonuses():
    assert [line[:2] for line in bonuses(spec("Dagger"), trained=True)] == ["+2"]
    assert [line[:2] for line in bonuses(spec("Greatsword"), trained=True)] == ["+4", "+2"]
    assert [line[:2] for line in bonuses(spec("Longsword"), trained=False)] == ["+2"]


def test_an_item_sells_only_in_its_own_economy():
    table = bought(table_of(), "Rope").table
    assert sold(table, "Rope")[ANA].stats == table[ANA].stats
    with pytest.raises(Refusal, match="sells only under the value rules"):
        sold(replace(table, rules=replace(table.rules, economies=("goods",))), "Rope")
