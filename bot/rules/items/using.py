"""Using an item: who may, its Test, and what is left of it."""

from bot.model import limits
from bot.model.character import Character
from bot.model.frozen import Frozen, with_key
from bot.model.items import Item, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, Tone, sentences, tone_of
from bot.model.refusals import Refusal, within
from bot.model.state import GameState, Rules
from bot.model.text import text_reference, titled
from bot.rules.games.goods import jealousy
from bot.rules.games.goods.d10 import PASSING, Score, roll_test
from bot.rules.holdings import assets, friendship
from bot.rules.rule_set import rule_sets_on


class Use(Frozen):
    user: int
    carrier: int
    item: Item
    modifier: int | None = None
    advantage: int = 0
    point_from: Item | None = None
    target: str | None = None


def use(state: GameState, dice: Dice, act: Use) -> RuleResult:
    item, user = act.item, state[act.user]
    _require_usable(state, act)
    steps: tuple[Step, ...] = ()
    tone: Tone = "plain"
    verdict, passed, points_note = "", False, ""
    if _is_tested(state, act):
        score, step = item_test(state, dice, act)
        passed = score.reaches(PASSING)
        band = "Failing" if not passed else "Passing" if score.reaches(10) else "Passing (Mixed)"
        steps, tone, verdict = (step,), tone_of(passed), f"Score {score}: {band}"
        if item.tagged("jealous") and act.carrier == act.user:
            state, item, points_note = jealousy.after_test(
                state, act.user, item, passed, act.point_from
            )
    state, remains = _expend(state, act.carrier, item)
    if item.tagged("consumed") and state.rules.uses("goods"):
        state = state.edit(
            act.user, used_before=with_key(user.used_before, item.definition.key, True)
        )

    notes = sentences(
        item.definition.effect_text(item.grade) or item.definition.about,
        passed and item.definition.passing,
        item.note and f"Note: {text_reference(item.note)}",
        *_tag_notes(state.rules, item),
        item.condition == "damaged" and "It is damaged: a penalty to any check with it.",
        points_note,
        remains,
    )
    whose = f" from the pack of {state[act.carrier]}" if act.carrier != act.user else ""
    headline = f"{user} uses {item.label}{whose}{f' on {act.target}' if act.target else ''}"
    return RuleResult(state, Outcome("use", headline, verdict, tone, steps, notes, item.name))


def _tag_notes(rules: Rules, item: Item) -> list[str]:
    declared = (pair for each in rule_sets_on(rules) for pair in each.use_notes.items())
    return [note for tag, note in declared if item.tagged(tag)]


def item_test(state: GameState, dice: Dice, act: Use) -> tuple[Score, Step]:
    item = act.item
    jealous = (
        friendship.disadvantages(item) if act.carrier == act.user else friendship.POINTS_PER_ITEM
    )
    edges = (("Jealous", -jealous * item.tagged("jealous")), ("stated", act.advantage))
    skill = item.definition.test or "modifier"
    return roll_test(
        state.rules,
        dice,
        f"{item.definition.test} Test".strip(),
        ((skill, act.modifier or 0),),
        edges,
    )


def _is_tested(state: GameState, act: Use) -> bool:
    asked = act.modifier is not None or act.advantage != 0
    if asked:
        state.rules.require("goods")
    return state.rules.uses("goods") and bool(
        asked or act.item.definition.test or act.item.tagged("jealous")
    )


def _require_usable(state: GameState, act: Use) -> None:
    item, user = act.item, state[act.user]
    within("The modifier", act.modifier or 0, -limits.MAX_MODIFIER, limits.MAX_MODIFIER)
    within("Advantage, with Disadvantages negative,", act.advantage, -10, 10)
    assets.require_at_hand(state, act.carrier, [Stack(item, 1)])
    jealousy.require_source(user, item, act.point_from)
    in_battle = state.place.battle and state.rules.uses("weight")
    if act.carrier != act.user:
        _require_sharing(state, act, in_battle)
    if in_battle and item.definition.kind != "battle":
        raise Refusal(
            f"In battle only battle items can be used, and {item.name} is not one. Wait until it "
            "is over."
        )
    if item.condition == "disabled":
        raise Refusal(f"{item.name} is disabled until it is mended with /item repair.")
    if item.definition.feat and item.definition.feat not in user.feats:
        raise Refusal(
            f"{item.name} works only for someone with {titled(item.definition.feat)}. Feats are "
            "added with /character edit."
        )
    if item.definition.uses and item.uses_left(state.day_of(act.carrier)) < 1:
        raise Refusal(f"{item.name} has no uses left today. They return when the game day turns.")


def _require_sharing(state: GameState, act: Use, in_battle: bool) -> None:
    carrier, user = state[act.carrier], state[act.user]
    if not in_battle:
        raise Refusal(
            "Only its carrier can use an item, except in a battle under the weight rules. Ask "
            f"{carrier} to /give it."
        )
    if not _fights_here(state, user):
        raise Refusal(
            f"{user} is not in the party, so cannot use its items. Their player can /character "
            "switch to them."
        )
    if not _fights_here(state, carrier) or (carrier.role == "ally" and not carrier.shares):
        raise Refusal(
            f"{carrier} does not share with the party. A GM can let an ally share with "
            "/character edit."
        )


def _fights_here(state: GameState, character: Character) -> bool:
    """On an expedition, an ally too must have joined."""
    is_ally = character.role == "ally" and not state.expedition
    return is_ally or any(member.id == character.id for member in state.party)


def _expend(state: GameState, who: int, item: Item) -> tuple[GameState, str]:
    definition, left = item.definition, item.uses_left(state.day_of(who)) - 1
    expendable = state.rules.uses("weight") and definition.kind in ("battle", "travel")
    if definition.uses and not item.tagged("consumed") and (left or item.tagged("daily")):
        state, _ = assets.alter(
            state,
            who,
            item,
            spent=definition.uses - left,
            spent_on=max(state.day_of(who), item.spent_on) * item.tagged("daily"),
        )
        return state, f"Uses left{' today' * item.tagged('daily')}: {left + 1} → {left}."
    if definition.uses or expendable or item.tagged("consumed"):
        return assets.lose_items(state, who, [Stack(item, 1)]), ""
    return state, ""
