"""Using an item: who may, its Test, and what is left of it."""

from bot.model.frozen import Frozen, with_key
from bot.model.items import Item, Stack
from bot.model.outcome import Dice, Outcome, Ruling, Step, Tone, sentences, tone_of
from bot.model.refusals import Refusal, within
from bot.model.state import Table
from bot.model.text import text_reference, titled
from bot.rules import assets
from bot.rules.goods import friendship, jealousy
from bot.rules.goods.d10 import PASSING, Score, roll_test

AWKWARD = "Awkward: after attacking with it, parry at a penalty until your next turn."


class Use(Frozen):
    user: int
    carrier: int
    item: Item
    modifier: int | None = None
    advantage: int = 0
    point_from: Item | None = None
    target: str | None = None


def use(table: Table, dice: Dice, act: Use) -> Ruling:
    item, user = act.item, table[act.user]
    _require_usable(table, act)
    steps: tuple[Step, ...] = ()
    tone: Tone = "plain"
    verdict, passed, bond = "", False, ""
    if _is_tested(table, act):
        score, step = item_test(table, dice, act)
        passed = score.reaches(PASSING)
        band = "Failing" if not passed else "Passing" if score.reaches(10) else "Passing (Mixed)"
        steps, tone, verdict = (step,), tone_of(passed), f"Score {score}: {band}"
        if item.tagged("jealous") and act.carrier == act.user:
            table, item, bond = jealousy.after_test(table, act.user, item, passed, act.point_from)
    table, remains = _expend(table, act.carrier, item)
    if item.tagged("consumed") and table.rules.uses("goods"):
        table = table.edit(act.user, used_before=with_key(user.used_before, item.spec.key, True))

    notes = sentences(
        item.spec.effect_text(item.grade) or item.spec.about,
        passed and item.spec.passing,
        item.note and f"Note: {text_reference(item.note)}",
        item.tagged("wield") and table.rules.uses("goods") and "Wielded, it empowers Abilities.",
        item.condition == "damaged" and "It is damaged: a penalty to any check with it.",
        item.tagged("awkward") and table.rules.uses("bulk") and AWKWARD,
        bond,
        remains,
    )
    whose = f" from the pack of {table[act.carrier]}" if act.carrier != act.user else ""
    headline = f"{user} uses {item.label}{whose}{f' on {act.target}' if act.target else ''}"
    return Ruling(table, Outcome("use", headline, verdict, tone, steps, notes, item.name))


def item_test(table: Table, dice: Dice, act: Use) -> tuple[Score, Step]:
    item = act.item
    jealous = (
        friendship.disadvantages(item) if act.carrier == act.user else friendship.POINTS_PER_ITEM
    )
    edges = (("Jealous", -jealous * item.tagged("jealous")), ("stated", act.advantage))
    skill = item.spec.test or "modifier"
    return roll_test(
        table.rules, dice, f"{item.spec.test} Test".strip(), ((skill, act.modifier or 0),), edges
    )


def _is_tested(table: Table, act: Use) -> bool:
    asked = act.modifier is not None or act.advantage != 0
    if asked:
        table.rules.require("goods")
    return table.rules.uses("goods") and bool(
        asked or act.item.spec.test or act.item.tagged("jealous")
    )


def _require_usable(table: Table, act: Use) -> None:
    item, user = act.item, table[act.user]
    within("The modifier", act.modifier or 0, -20, 20)
    within("Advantage, with Disadvantages negative,", act.advantage, -10, 10)
    assets.require_at_hand(table, act.carrier, [Stack(item, 1)])
    jealousy.require_source(user, item, act.point_from)
    in_battle = table.battle and table.rules.uses("weight")
    if act.carrier != act.user:
        _require_sharing(table, act, in_battle)
    if in_battle and item.spec.kind != "battle":
        raise Refusal(f"In battle only battle items can be used, and {item.name} is not one.")
    if item.condition == "disabled":
        raise Refusal(f"{item.name} is disabled until it is mended with /item repair.")
    if item.spec.feat and item.spec.feat not in user.feats:
        raise Refusal(
            f"{item.name} works only for someone with {titled(item.spec.feat)}. Feats are added "
            "with /character edit."
        )
    if item.spec.uses and item.uses_left(table.day) < 1:
        raise Refusal(f"{item.name} has no uses left today. They return when the game day turns.")


def _require_sharing(table: Table, act: Use, in_battle: bool) -> None:
    carrier, party = table[act.carrier], table.active.values()
    if not in_battle:
        raise Refusal(
            "Only its carrier can use an item, except in a battle under the weight rules. Ask "
            f"{carrier} to /give it."
        )
    if act.user not in party and table[act.user].role != "ally":
        raise Refusal(f"{table[act.user]} is not in the party, so cannot use its items.")
    if act.carrier not in party and not (carrier.role == "ally" and carrier.shares):
        raise Refusal(
            f"{carrier} does not share with the party. A GM can let an ally share with "
            "/character edit."
        )


def _expend(table: Table, who: int, item: Item) -> tuple[Table, str]:
    spec, left = item.spec, item.uses_left(table.day) - 1
    expendable = table.rules.uses("weight") and spec.kind in ("battle", "travel")
    if spec.uses and not item.tagged("consumed") and (left or item.tagged("daily")):
        table, _ = assets.alter(
            table, who, item, spent=spec.uses - left, spent_on=table.day * item.tagged("daily")
        )
        return table, f"Uses left{' today' * item.tagged('daily')}: {left + 1} → {left}."
    if spec.uses or expendable or item.tagged("consumed"):
        return assets.lose_items(table, who, [Stack(item, 1)]), ""
    return table, ""
