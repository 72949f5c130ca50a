"""Raising Wealth Skills, and the Fine improvements that a GM can take back."""

from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.model.stats import IMPROVEMENTS, STATS, Category
from bot.model.table import Table
from bot.rules import assets
from bot.rules.goods.friendship import total_points


def improve(table: Table, who: int, category: Category) -> Ruling:
    character, name = table[who], category.title()
    if character[f"{category}_improvements"] >= IMPROVEMENTS:
        raise Refusal(f"{character} already has both {name} improvements, the most there can be.")
    if character[f"{category}_skill"] >= STATS[f"{category}_skill"].high:
        raise Refusal(f"The {name} skill of {character} cannot go higher.")
    after = _step(table, who, category, 1)
    headline = f"{character} gains a {name} Wealth improvement"
    return Ruling(
        after, Outcome("improve", headline, tone="good", notes=_points(table, after, who))
    )


def warn(table: Table, who: int) -> Ruling:
    _require_fine_improvement(table, who)
    headline = f"A Fine Wealth improvement of {table[who]} is at risk"
    note = "The connections behind it are in danger. There is still time to save them."
    return Ruling(table.edit(who, fine_warned=True), Outcome("improve", headline, notes=(note,)))


def revoke(table: Table, who: int) -> Ruling:
    _require_fine_improvement(table, who)
    after = _step(table, who, "fine", -1).edit(who, fine_warned=False)
    headline = f"{table[who]} loses a Fine Wealth improvement"
    return Ruling(after, Outcome("improve", headline, tone="bad", notes=_points(table, after, who)))


def _step(table: Table, who: int, category: Category, by: int) -> Table:
    # The count goes first: in between, the character must never seem short of a point.
    table = assets.shift(table, who, f"{category}_improvements", max(by, 0))
    table = assets.shift(table, who, f"{category}_skill", by)
    return assets.shift(table, who, f"{category}_improvements", min(by, 0))


def _points(before: Table, after: Table, who: int) -> tuple[str, ...]:
    was, now = total_points(before[who]), total_points(after[who])
    return sentences(was != now and f"Friendship Points {was} → {now}.")


def _require_fine_improvement(table: Table, who: int) -> None:
    if not table[who]["fine_improvements"]:
        raise Refusal(f"{table[who]} has no Fine Wealth improvement to lose.")
