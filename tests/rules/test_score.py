import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.rules.games.score.group import group_purchase, pool
from bot.rules.games.score.wealth_die import score_for, starting_roll, wealth_roll
from bot.rules.games.value.licences import Unlicensed
from bot.rules.holdings import assets
from tests.support.states import ANA, BO, CY, DI, Script, definition, pack, table_of


def after_roll(score, event, face, call="heads"):
    dice = Script(face)
    state = wealth_roll(table_of(wealth_score=score), dice, ANA, event, call).state
    return dice.asked[0], state[ANA]["wealth_score"]


@pytest.mark.parametrize(
    ("score", "sides", "credits"),
    [
        (2, 4, 2_000),
        (3, 6, 5_000),
        (4, 8, 10_000),
        (5, 10, 50_000),
        (6, 12, 100_000),
        (7, 20, 10**6),
        (8, 100, 10**7),
    ],
)
def test_each_rung(score, sides, credits):
    assert after_roll(score, "gain", sides) == (sides, min(score + 1, 8))
    assert after_roll(score, "gain", sides - 1) == after_roll(score, "spend", 2) == (sides, score)
    assert after_roll(score, "spend", 1) == (sides, score - 1)
    assert score_for(credits) == score
    assert score == 8 or score_for(credits + 1) == score + 1


@pytest.mark.parametrize(
    ("event", "face", "call", "score"),
    [
        ("gain", 2, "heads", 2),
        ("gain", 1, "heads", 1),
        ("gain", 1, "tails", 2),
        ("spend", 1, "heads", 1),
    ],
)
def test_the_coin(event, face, call, score):
    assert after_roll(1, event, face, call) == (2, score)


def test_the_starting_roll_comes_once_and_first():
    state = starting_roll(table_of(), Script(5), ANA).state
    assert state[ANA]["wealth_score"] == 5
    for rolled in (state, wealth_roll(table_of(), Script(2), ANA, "gain").state):
        with pytest.raises(Refusal, match="already rolled"):
            starting_roll(rolled, Script(), ANA)


@pytest.mark.parametrize(
    ("scores", "limit", "pooled"),
    [
        ([3, 3, 4, 5], 7, 6),
        ([3, 5], 7, 5),
        ([2, 2, 2], 7, 3),
        ([7, 7], 7, 7),
        ([8, 8], 7, 8),
        ([6, 6], 7, 7),
        ([6, 6], 6, 6),
        ([6, 6, 7], 7, 7),
        ([1, 7], 6, 7),
    ],
)
def test_pooling(scores, limit, pooled):
    assert pool(scores, limit).score == pooled


@given(st.lists(st.integers(1, 6), min_size=1, max_size=25))
def test_pooling_is_binary_addition(scores):
    assert pool(scores, 7).score == min(7, sum(2**score for score in scores).bit_length() - 1)


def test_worked_example_group_purchase():
    state = table_of(wealth_score=3)
    for who, score in ((BO, 3), (CY, 4), (DI, 5)):
        state = assets.set_stat(state, who, "wealth_score", score)
    dice = Script(1, 2, 2, 1)
    state, outcome = group_purchase(state, dice, [ANA, BO, CY, DI], definition("Speeder"))
    assert "3 + 3 → 4; 4 + 4 → 5; 5 + 5 → 6" in outcome.steps[0].result
    assert dice.asked == [6, 6, 8, 10]
    assert [state[who]["wealth_score"] for who in (ANA, BO, CY, DI)] == [2, 3, 4, 4]
    assert pack(state, STASH) == {"Speeder": 1}


def test_a_group_purchase_is_refused_before_any_die():
    with pytest.raises(Refusal, match="pool is 3"):
        group_purchase(table_of(), Script(), [ANA, BO], definition("Speeder"))
    with pytest.raises(Refusal, match="two or more"):
        group_purchase(table_of(), Script(), [ANA], definition("Ammo"))
    with pytest.raises(Refusal, match="one character"):
        group_purchase(table_of().edit(BO, owner=1), Script(), [ANA, BO], definition("Ammo"))
    with pytest.raises(Unlicensed):
        group_purchase(table_of(wealth_score=7), Script(), [ANA, BO], definition("House"))
