import pytest

from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.rules import roster
from bot.rules.games.goods import improvements, rewards
from bot.rules.holdings import assets
from bot.rules.holdings.friendship import free_points
from bot.rules.items.using import Use, use
from bot.rules.time import clock
from tests.support.states import ANA, BO, Script, held, holding, pack, table_of, units

RAPIER, PICK, GLASS = "Sulking Rapier", "Possessive Lockpick", "Vain Looking Glass"


def used(state, name, *faces, carrier=ANA, **options):
    dice = Script(*faces)
    result = use(state, dice, Use(ANA, carrier, held(state, name, carrier), **options))
    assert not dice.faces
    return result


def befriending(improved, *items):
    """Ana with that many Friendship Points, and these Jealous items, used in this order."""
    state = table_of(fine_skill=improved - 1, fine_improvements=improved)
    for order, (name, fields) in enumerate(items, 1):
        state = holding(state, name, last_used=order, **fields)
    return state


@pytest.mark.parametrize(
    ("grade", "recoveries"), [("C", "1 Recovery"), ("A", "2 Recoveries"), ("S", "3 Recoveries")]
)
@pytest.mark.parametrize("face", [5, 6])
def test_the_first_aid_kit(grade, recoveries, face):
    state, outcome = used(
        holding(table_of(), "First Aid Kit", grade=grade), "First Aid Kit", face, modifier=1
    )
    said = " ".join(outcome.notes)
    assert (recoveries in said, "as a Reaction" in said, "set those dice" in said) == (
        True,
        face == 6,
        grade == "S",
    )
    assert (pack(state), list(state[ANA].used_before)) == ({}, ["firstaidkit"])


@pytest.mark.parametrize(
    ("points", "rapier", "pick", "faces", "after"),
    [
        (0, {}, {}, [9, 9, 9], (0, 0, 0)),  # with no point anywhere, nothing happens
        (1, {}, {}, [9, 9, 7], (1, 0, 0)),
        (1, {}, {}, [9, 9, 6], (0, 0, 0)),
        (2, {"points": 1}, {}, [9, 9], (2, 0, 0)),
        (2, {"points": 2}, {}, [9], (2, 0, 0)),
        (1, {"points": 1}, {}, [9, 9], (1, 0, 0)),
        (1, {}, {"points": 1}, [9, 9, 9], (1, 0, 0)),  # none is free, so it must move
        (2, {}, {"points": 1}, [9, 9, 9], (1, 0, 1)),
        (2, {"points": 1}, {"points": 1}, [9, 9], (2, 0, 0)),
        (2, {"previous_points": 2}, {}, [9, 9, 9], (0, 1, 0)),
        (2, {"previous_points": 1}, {}, [9, 9, 9], (0, 0, 0)),
        (2, {"previous_points": 1}, {}, [9, 9, 1], (0, 1, 0)),
    ],
)
def test_jealousy(points, rapier, pick, faces, after):
    state = used(befriending(points, (RAPIER, rapier), (PICK, pick)), RAPIER, *faces).state
    assert (
        held(state, RAPIER).points,
        held(state, RAPIER).previous_points,
        held(state, PICK).points,
    ) == after


def test_a_point_moves_from_the_least_recently_used_unless_one_is_named():
    state = befriending(2, (PICK, {"points": 1}), (GLASS, {"points": 1}), (RAPIER, {}))
    for start, source, loser in [
        (state, None, PICK),
        (state, held(state, GLASS), GLASS),
        (used(state, PICK, 1, 1).state, None, GLASS),
    ]:
        assert held(used(start, RAPIER, 9, 9, 9, point_from=source).state, loser).points == 0


def test_points_come_free_when_an_item_leaves_and_stay_on_it_for_anyone_else():
    state = befriending(2, (RAPIER, {"points": 2}))
    state = assets.move_items(state, ANA, STASH, units(state, RAPIER))
    assert free_points(state[ANA]) == 2
    for taker, previous in ((ANA, 0), (BO, 2)):
        item = held(
            assets.move_items(state, STASH, taker, units(state, RAPIER, who=STASH)), RAPIER, taker
        )
        assert (item.points, item.previous_points) == (0, previous)


@pytest.mark.parametrize(("placed", "left"), [((0, 1), (0, 1)), ((1, 1), (0, 1)), ((0, 2), (0, 1))])
def test_a_revoked_improvement_takes_a_free_point_or_the_stalest(placed, left):
    state = befriending(2, (PICK, {"points": placed[0]}), (RAPIER, {"points": placed[1]}))
    state = improvements.revoke(state, ANA).state
    assert (held(state, PICK).points, held(state, RAPIER).points) == left


def test_five_uses_a_day_for_an_expert():
    state = holding(table_of(), "Wand of Sparks")
    with pytest.raises(Refusal, match="Sorcery"):
        used(state, "Wand of Sparks")
    state = state.edit(ANA, feats=("sorcery",))
    for _ in range(5):
        state = used(state, "Wand of Sparks").state
    with pytest.raises(Refusal, match="no uses left"):
        used(clock.advance(state, Script(), 23).state, "Wand of Sparks")
    assert (
        "5 → 4"
        in used(clock.advance(state, Script(), 24).state, "Wand of Sparks").outcome.notes[-1]
    )


def test_a_used_up_item_goes_after_five_uses():
    state = holding(table_of(), "Wand of Unlocking")
    for _ in range(5):
        state = clock.advance(used(state, "Wand of Unlocking").state, Script(), 48).state
    assert pack(state) == {}


def test_battle_items_are_shared_only_in_battle_and_only_by_those_who_share():
    peace = holding(holding(table_of("weight"), "Healing Potion", who=BO), "Tent")
    peace = holding(roster.create(peace, 9, None, {}, "ally").state, "Antidote", who=9)
    battle = replace(peace, battle=True)
    assert pack(used(battle, "Healing Potion", carrier=BO).state, BO) == {}
    assert pack(used(battle.edit(9, shares=True), "Antidote", carrier=9).state, 9) == {}
    assert pack(used(peace, "Tent").state) == {}
    for state, name, carrier, why in [
        (peace, "Healing Potion", BO, "Only its carrier"),
        (battle, "Tent", ANA, "only battle items"),
        (battle, "Antidote", 9, "does not share"),
        (holding(battle, "Dagger", who=BO), "Dagger", BO, "only battle items"),
    ]:
        with pytest.raises(Refusal, match=why):
            used(state, name, carrier=carrier)


@pytest.mark.parametrize("name", ["Dagger", "Rock"])
def test_gear_and_junk_are_not_expended(name):
    state = holding(table_of("weight"), name)
    assert pack(used(state, name).state) == pack(state) != {}


def test_a_consumed_special_item_still_counts_as_given():
    state = holding(holding(table_of(), "Yesterday in a Bottle"), "Magpie's Due")
    state = used(state, "Yesterday in a Bottle").state
    assert rewards.outstanding(state[ANA]) == [(10, "SS"), (12, "Consumed SSS"), (15, "SSS")]
