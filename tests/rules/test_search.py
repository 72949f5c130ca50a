from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.refusals import NeedsCategory, Refusal, ShortOf
from bot.model.state import PRESETS
from bot.rules.games.goods.d10 import roll_test
from bot.rules.games.goods.search import boost, boost_options, search
from tests.support.states import ANA, Script, definition, held, next_action, pack, table_of

NATURAL, COIN = PRESETS["mixed"], PRESETS["goods"]
HEADS, TAILS = 2, 1


def searched(name, *faces, state=None, **options):
    item = definition(name) if isinstance(name, str) else name
    return search(state or table_of(), Script(*faces), ANA, item, **options).state


def test_worked_example_spell_scroll():
    state, outcome = search(table_of(), Script(8), ANA, definition("Spell Scroll"))
    assert outcome.steps[0].total == 9
    assert pack(state) == {"Spell Scroll (C)": 1}
    assert state[ANA].has("obscure") == 2


def test_worked_example_first_aid_kit():
    assert pack(searched("First Aid Kit", 8, state=table_of(general_skill=2))) == {
        "First Aid Kit (A)": 1
    }


@pytest.mark.parametrize(
    ("rules", "advantages", "percentages"),
    [(NATURAL, 0, [50, 30, 10, 10]), (NATURAL, 1, [25, 39, 17, 19]), (COIN, 0, [55, 30, 10, 5])],
)
def test_worked_odds_at_plus_one(rules, advantages, percentages):
    throws = list(product(*[range(1, 11)] * (1 + advantages), (HEADS, TAILS)))
    grades = Counter(
        roll_test(rules, Script(*throw), "", (("", 1),), (("", advantages),))[0].grade
        for throw in throws
    )
    assert [Fraction(100 * grades[grade], len(throws)) for grade in "FCAS"] == percentages


@pytest.mark.parametrize(
    ("rules", "edges", "modifier", "faces", "score"),
    [
        (NATURAL, [1], 0, [3, 8], "8"),
        (NATURAL, [-1], 0, [3, 10], "3"),
        (NATURAL, [2, -2], 0, [4], "4"),
        (NATURAL, [5, -1], 0, [1, 2, 3, 4], "4"),
        (NATURAL, [], -5, [10], "10!"),
        (NATURAL, [], 1, [9], "10"),
        (COIN, [], 9, [10, TAILS], "0!"),
        (COIN, [1], 0, [10, 2, TAILS], "2"),
        (COIN, [-1], 0, [1, 10, TAILS], "0!"),
        (COIN, [-1], 0, [10, 9, HEADS], "9"),
        (COIN, [2], 0, [10, 3, 10, TAILS, HEADS], "10!"),
    ],
)
def test_the_kept_die(rules, edges, modifier, faces, score):
    dice = Script(*faces)
    result, step = roll_test(
        rules, dice, "", (("", modifier),), tuple(("", edge) for edge in edges)
    )
    assert str(result) == score
    assert [die.face for die in step.dice] == faces
    assert sum(die.sides == 10 and not die.dropped for die in step.dice) == 1


@pytest.mark.parametrize(
    ("name", "face", "found"),
    [
        ("Candle", 1, "Candle (F)"),
        ("Crowbar", 5, "Crowbar (F)"),
        ("Crowbar", 6, "Crowbar (C)"),
        ("Crystal Ball", 8, "Crystal Ball (F)"),
        ("Crystal Ball", 9, "Crystal Ball (A)"),
        ("Crystal Ball", 10, "Crystal Ball (S)"),
        ("First Aid Kit", 5, None),
        (ItemDefinition("Key", category=("grey",), target=9, short="nothing"), 7, None),
        (ItemDefinition("Key", category=("grey",), target=9, short="nothing"), 8, "Key (C)"),
        (ItemDefinition("Key", category=("grey",), target=20), 10, "Key (S)"),
    ],
)
def test_targets_and_bands(name, face, found):
    state = searched(name, face)
    assert pack(state) == ({found: 1} if found else {})
    assert sum(state[ANA].has(category) for category in ("general", "grey", "obscure")) == 10


def test_the_wrong_purse_is_refused_before_any_die():
    with pytest.raises(ShortOf, match="1 Obscure"):
        searched("Spell Scroll", state=table_of(obscure_goods=1, general_goods=12))


def test_the_skill_rolled_matches_the_good_spent():
    with pytest.raises(NeedsCategory):
        searched("Grappling Hook")
    state = searched("Grappling Hook", 5, state=table_of(grey_skill=5), category="grey")
    assert (
        held(state, "Grappling Hook").grade,
        state[ANA].has("grey"),
        state[ANA].has("general"),
    ) == ("A", 2, 4)


def test_treasure_spends_fine_and_adds_both_skills():
    state, outcome = search(
        table_of(fine_goods=2), Script(7), ANA, definition("Crowbar"), treasure=True
    )
    assert outcome.steps[0].terms == (("General skill", 1), ("Fine skill", -1))
    assert pack(state) == {"Crowbar (C, fancy)": 1}
    assert (state[ANA].has("fine"), state[ANA].has("general")) == (0, 4)
    with pytest.raises(Refusal, match="Treasure is for"):
        searched("Diamond", state=table_of(fine_goods=2), treasure=True)


def test_multipack_needs_a_consumed_item_used_before():
    state = table_of().edit(
        ANA, used_before={definition("Candle").key: True, definition("Crowbar").key: True}
    )
    assert pack(searched("Candle", 1, 8, state=state)) == {"Candle (C)": 1}
    assert pack(searched("Crowbar", 1, state=state)) == {"Crowbar (F)": 1}


def test_boosts_replace_the_item_and_can_be_chained():
    state = searched("Crowbar", 5, state=table_of(general_goods=6))
    assert [(option.grade, option.halves) for option in boost_options(state[ANA])] == [
        ("C", 1),
        ("A", 4),
    ]
    state = boost(next_action(state), ANA, state[ANA].boost.stamp, 1).state
    assert pack(state) == {"Crowbar (C)": 1}
    state = boost(next_action(state), ANA, state[ANA].boost.stamp, 3).state
    assert (pack(state), state[ANA].has("general"), state[ANA].boost) == (
        {"Crowbar (A)": 1},
        0,
        None,
    )


def test_a_treasure_boost_is_paid_in_fine():
    state = searched("Crowbar", 6, state=table_of(fine_goods=3), treasure=True)
    state = boost(state, ANA, state.stamp, 1).state
    assert (pack(state), state[ANA].has("fine")) == ({"Crowbar (C, fancy)": 1}, 0)


def test_no_boost_mends_a_critical_failure_or_is_offered_beyond_means():
    failed = searched("Crowbar", 10, TAILS, state=replace(table_of(general_goods=12), rules=COIN))
    assert (pack(failed), boost_options(failed[ANA])) == ({"Crowbar (F)": 1}, [])
    assert boost_options(searched("Crowbar", 1)[ANA]) == []
