import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.rules.buying import economies
from bot.rules.economy import Purchase, Sale
from bot.rules.games.value import investments, licences
from bot.rules.games.value.economy import ECONOMY as VALUE
from bot.rules.games.value.economy import asking_value
from bot.rules.games.value.licences import Unlicensed
from bot.rules.games.value.magic import Ability, appraise, combined
from bot.rules.games.value.multiples import doubled
from bot.rules.games.value.on_hand import on_hand
from bot.rules.games.value.weapons import bonuses
from bot.rules.rule_set import ECONOMIES
from bot.rules.time import clock
from tests.support.states import (
    ANA,
    Script,
    definition,
    held,
    holding,
    next_action,
    pack,
    table_of,
    units,
)


def bought(state, item, *faces, **terms):
    purchase = Purchase(ANA, definition(item) if isinstance(item, str) else item, **terms)
    dice = Script(*faces)
    result = economies.buy(next_action(state), dice, purchase, VALUE)
    assert not dice.faces
    return result


def sold(state, name, *faces, quantity=1, market="legal"):
    return economies.sell(
        state, Script(*faces), Sale(ANA, units(state, name, quantity), market)
    ).state


def later(state, hours, *faces):
    return clock.advance(next_action(state), Script(*faces), hours).state


def test_worked_example_halving_sixteen():
    assert [doubled(16, -halvings) for halvings in range(1, 6)] == [14, 12, 10, 9, 8]
    assert doubled(2, -5) == 1


@pytest.mark.parametrize(
    ("item", "terms", "value"),
    [
        (ItemDefinition("x", value=11), {"quantity": 4}, 14),
        (ItemDefinition("x", value=11), {"quantity": 3}, 14),
        (ItemDefinition("x", value=14, licence="illegal"), {"market": "black", "rush": 3}, 21),
        (ItemDefinition("x", value=12), {"size": "small"}, 10),
        (ItemDefinition("x", value=11), {"size": "large", "portion": "half", "quantity": 2}, 11),
        *(
            (ItemDefinition("x", value=10, licence=kind), {"market": "black"}, 10 + extra)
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
    assert appraise("Brew", definition("Candle"), [Ability(1, used_up=True)])[0].uses is None


@pytest.mark.parametrize(
    ("values", "total"),
    [([24, 24, 24], 27), ([24, 22], 25), ([21, 24], 24), ([11, 10], 11), ([11, 11], 12)],
)
def test_several_abilities(values, total):
    assert combined(values).total == total


def test_an_affordable_purchase_is_unrolled_and_a_service_leaves_no_item():
    state = bought(table_of(), "Rope").state
    assert (pack(state), state[ANA]["wealth"]) == ({"Rope (50 ft)": 1}, 5)
    state = bought(table_of(), ItemDefinition("Bath", kind="service", value=8), 3).state
    assert (pack(state), state[ANA]["wealth"]) == ({}, 4)


def test_a_failure_gives_nothing_and_its_wait_holds_in_every_economy():
    state, outcome = bought(table_of(), "Longsword", 9)
    assert (pack(state), state[ANA]["wealth"], outcome.due) == ({}, 5, 15)
    with pytest.raises(Refusal, match="failed to buy Longsword"):
        economies.buy(
            later(state, 14),
            Script(),
            Purchase(ANA, definition("Longsword")),
            ECONOMIES["score"],
        )
    assert bought(later(state, 15), "Longsword", 10).state[ANA]["wealth"] == 3


def test_at_wealth_zero():
    assert pack(bought(table_of(wealth=0), "Lockpicks", 9).state) == {"Lockpicks": 1}
    with pytest.raises(Refusal, match="cannot take 10"):
        bought(table_of(wealth=0), "Lockpicks", take=10)


def test_taking_twenty_is_paid_now_and_delivered_later():
    state = bought(table_of(), "Crowbar", take=20).state
    assert (state[ANA]["wealth"], pack(later(state, 119)), pack(later(state, 120))) == (
        4,
        {},
        {"Crowbar": 1},
    )


def test_the_black_market():
    with pytest.raises(Unlicensed):
        bought(table_of(), "Poison")
    state = bought(table_of(wealth=11), "Poison", 10, market="black", rush=3).state
    assert (state[ANA]["wealth"], pack(later(state, 23)), pack(later(state, 24))) == (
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
    state = holding(table_of(rules={"carrying": "weight"}), "Rock", 20)
    state = later(bought(state, "Crowbar", take=20).state, 120)
    assert pack(state, STASH) == {"Crowbar": 1}


def test_only_a_purchase_that_succeeds_binds_a_licence():
    state = later(licences.apply(table_of(wealth=17), Script(), ANA, "restricted").state, 48)
    (unbound,) = bought(state, "Musket", 1).state[ANA].licences.values()
    (bound,) = bought(state, "Musket", 2).state[ANA].licences.values()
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
    item = ItemDefinition("Widget", value=value)
    purchase = Purchase(ANA, item, quantity)
    if asking_value(purchase).total > wealth + 20:
        return
    state = economies.buy(
        table_of(wealth=wealth), lambda sides: 20 if sides == 20 else 1, purchase, VALUE
    ).state
    while state[ANA].pack:
        some = units(state, "Widget", chance.randint(1, pack(state)["Widget"]))
        state = economies.sell(state, lambda sides: sides, Sale(ANA, some)).state
    assert state[ANA]["wealth"] <= wealth
    assert state.lots == {}


def test_on_hand():
    state = on_hand(table_of(wealth=1), Script(18), ANA, definition("Lockpicks")).state
    assert (pack(state), state[ANA]["wealth"]) == ({"Lockpicks (elsewhere)": 1}, 1)
    with pytest.raises(Refusal, match="already looked"):
        on_hand(later(state, 23), Script(), ANA, definition("Lockpicks"))
    assert pack(on_hand(later(state, 24), Script(17), ANA, definition("Lockpicks")).state) == pack(
        state
    )
    assert pack(on_hand(table_of(wealth=19), Script(), ANA, definition("Lockpicks")).state)
    with pytest.raises(Refusal, match="Value 11 or less"):
        on_hand(table_of(), Script(), ANA, definition("Longsword"))
    fetched = holding(table_of("value", wealth=1), "Lockpicks", lot=held(state, "Lockpicks").lot)
    assert sold(fetched, "Lockpicks")[ANA]["wealth"] == 1


def test_an_investment_pays_every_year():
    state = investments.invest(table_of(wealth=6), Script(10), ANA, 16).state
    assert [later(state, days * 24)[ANA]["wealth"] for days in (364, 365, 730, 3650)] == [
        4,
        5,
        6,
        8,
    ]
    assert later(later(state, 365 * 24), 24)[ANA]["wealth"] == 5


def test_weapon_bonuses():
    assert [line[:2] for line in bonuses(definition("Dagger"), trained=True)] == ["+2"]
    assert [line[:2] for line in bonuses(definition("Greatsword"), trained=True)] == ["+4", "+2"]
    assert [line[:2] for line in bonuses(definition("Longsword"), trained=False)] == ["+2"]


def test_an_item_sells_only_in_its_own_economy():
    state = bought(table_of(), "Rope").state
    assert sold(state, "Rope")[ANA].stats == state[ANA].stats
    with pytest.raises(Refusal, match="sells only under the value rules"):
        sold(replace(state, rules=replace(state.rules, economies=("goods",))), "Rope")
