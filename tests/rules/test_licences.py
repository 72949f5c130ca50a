import pytest

from bot.model.refusals import Refusal
from bot.rules.games.value.checks import wealth_swing
from bot.rules.games.value.licences import Unlicensed, apply, show_licence
from bot.rules.time import clock
from tests.support.states import ANA, Script, definition, next_action, table_of


def later(state, hours):
    return next_action(clock.advance(state, Script(), hours).state)


@pytest.mark.parametrize(
    ("kind", "value", "days"),
    [("regulated", 11, 1), ("restricted", 16, 2), ("highly_restricted", 21, 3), ("illegal", 26, 4)],
)
def test_each_kind(kind, value, days):
    state = table_of(wealth=value - 2)
    assert apply(state, Script(2), ANA, kind).outcome.due == days * 24
    assert apply(state, Script(1), ANA, kind).state[ANA].licences == {}
    hurried = apply(
        table_of(wealth=value, high_society=value - 10), Script(10), ANA, kind, expedite=True
    )
    assert hurried.outcome.due == days


def test_a_failed_high_society_check_leaves_the_days():
    assert apply(table_of(), Script(15, 10), ANA, "regulated", expedite=True).outcome.due == 24


@pytest.mark.parametrize(
    ("wealth", "value", "faces", "loss"),
    [
        (14, 14, [], 0),
        (15, 15, [], 1),
        (5, 6, [], 1),
        (4, 14, [], 1),
        (5, 15, [], 2),
        (3, 14, [4], 4),
        (5, 20, [4], 5),
        (5, 21, [4, 6], 11),
    ],
)
def test_wealth_lost(wealth, value, faces, loss):
    assert wealth_swing(Script(*faces), "", wealth, value)[0] == loss


def test_wealth_never_falls_below_zero():
    assert apply(table_of(), Script(20, 6, 6), ANA, "highly_restricted").state[ANA]["wealth"] == 0


def test_a_failure_costs_nothing_but_a_wait_that_no_other_route_avoids():
    state = apply(table_of(), Script(1), ANA, None, definition("House")).state
    assert state[ANA]["wealth"] == 5
    for item in (definition("House"), None):
        with pytest.raises(Refusal, match="try again in 1 hour"):
            apply(later(state, 10), Script(), ANA, "regulated", item)
    assert apply(later(state, 11), Script(20), ANA, None, definition("House")).state[ANA].licences


def test_taking_ten_and_twenty():
    assert apply(table_of(), Script(), ANA, "regulated", take=10).outcome.due == 24
    state, outcome = apply(table_of(), Script(), ANA, "regulated", take=20)
    assert (outcome.due, state[ANA]["wealth"]) == (20 * 11 + 24, 4)
    with pytest.raises(Refusal, match="still taking 20"):
        apply(state, Script(), ANA, "restricted", take=20)


@pytest.mark.parametrize(
    ("wealth", "kind", "take", "why"),
    [
        (5, "restricted", 10, "Taking 10 makes 15"),
        (5, "illegal", None, "Even a 20"),
        (0, "regulated", None, "nothing of Value 10"),
    ],
)
def test_the_impossible_is_refused_unrolled(wealth, kind, take, why):
    with pytest.raises(Refusal, match=why):
        apply(table_of(wealth=wealth), Script(), ANA, kind, take=take)


def test_a_licence_by_kind_binds_once_it_is_issued_and_only_to_that_kind():
    state = apply(table_of(wealth=20), Script(), ANA, "restricted").state
    with pytest.raises(Unlicensed, match="issued in 1 hour"):
        show_licence(later(state, 47), ANA, definition("Musket"))
    state = later(state, 48)
    with pytest.raises(Unlicensed):
        show_licence(state, ANA, definition("House"))
    state = show_licence(state, ANA, definition("Musket"))
    assert show_licence(state, ANA, definition("Musket")) is state
    with pytest.raises(Unlicensed):
        show_licence(state, ANA, definition("Guild Membership"))
