"""Raising Wealth Skills, and the Fine improvements that a GM can take back."""

from collections.abc import Mapping

from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.stats import CATEGORIES, IMPROVEMENTS, STATS, Category
from bot.rules import assets
from bot.rules.goods.friendship import total_points


def improve(table: Table, who: int, category: Category) -> Ruling:
    character, name = table[who], category.title()
    if character[f"{category}_improvements"] >= IMPROVEMENTS:
        raise Refusal(f"{character} already has both {name} improvements, the most there can be.")
    if character[f"{category}_skill"] >= STATS[f"{category}_skill"].high:
        raise Refusal(f"The {name} skill of {character} cannot go higher.")
    after = assets.shift(table, who, f"{category}_improvements", 1)
    after = assets.shift(after, who, f"{category}_skill", 1)
    headline = f"{character} gains a {name} Wealth improvement"
    return Ruling(
        after, Outcome("improve", headline, tone="good", notes=_points(table, after, who))
    )


def warn(table: Table, who: int) -> Ruling:
    _require_fine_improvement(table, who)
    headline = f"A Fine Wealth improvement of {table[who]} is at risk"
    note = "The connections behind it are in danger. There is still time to save them."
    return Ruling(table.edit(who, fine_warned=True), Outcome("improve", headline, notes=(note,)))


def lift_warning(table: Table, who: int) -> Ruling:
    if not table[who].fine_warned:
        raise Refusal(f"{table[who]} has no warning to lift.")
    headline = f"The Fine Wealth improvements of {table[who]} are safe again"
    return Ruling(table.edit(who, fine_warned=False), Outcome("improve", headline, tone="good"))


def revoke(table: Table, who: int) -> Ruling:
    _require_fine_improvement(table, who)
    # A sheet may count an improvement that never raised the skill.
    was_raised = table[who]["fine_skill"] != STATS["fine_skill"].start
    after = assets.shift(table, who, "fine_skill", -was_raised)
    after = assets.shift(after, who, "fine_improvements", -1).edit(who, fine_warned=False)
    headline = f"{table[who]} loses a Fine Wealth improvement"
    return Ruling(after, Outcome("improve", headline, tone="bad", notes=_points(table, after, who)))


def set_stats(table: Table, who: int, numbers: Mapping[str, int]) -> Table:
    """A skill that matches its count of improvements follows that count, unless it is set too."""
    character, implied = table[who], {}
    for category in CATEGORIES:
        skill, count = f"{category}_skill", f"{category}_improvements"
        if count in numbers and character[skill] == STATS[skill].start + character[count]:
            implied[skill] = STATS[skill].start + numbers[count]
    # Rises go first, so that the character is never briefly short of a Friendship Point.
    wanted = sorted({**implied, **numbers}.items(), key=lambda pair: pair[1] < character[pair[0]])
    for name, value in wanted:
        table = assets.set_stat(table, who, name, value)
    return table.edit(who, fine_warned=False) if numbers.get("fine_improvements") == 0 else table


def _points(before: Table, after: Table, who: int) -> tuple[str, ...]:
    was, now = total_points(before[who]), total_points(after[who])
    return sentences(was != now and f"Friendship Points {was} → {now}.")


def _require_fine_improvement(table: Table, who: int) -> None:
    if not table[who]["fine_improvements"]:
        raise Refusal(f"{table[who]} has no Fine Wealth improvement to lose.")
