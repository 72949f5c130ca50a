"""Raising Wealth Skills, and the Fine improvements that a GM can take back."""

from collections.abc import Mapping

from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.plurals import with_article
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import CATEGORIES, IMPROVEMENTS, STATS, Category
from bot.rules.holdings import assets
from bot.rules.holdings.friendship import total_points


def improve(state: GameState, who: int, category: Category) -> RuleResult:
    character, name = state[who], category.title()
    if character[f"{category}_improvements"] >= IMPROVEMENTS:
        raise Refusal(f"{character} already has both {name} improvements, the most there can be.")
    if character[f"{category}_skill"] >= STATS[f"{category}_skill"].high:
        raise Refusal(f"The {name} skill of {character} cannot go higher.")
    after = assets.shift(state, who, f"{category}_improvements", 1)
    after = assets.shift(after, who, f"{category}_skill", 1)
    headline = f"{character} gains {with_article(name)} Wealth improvement"
    return RuleResult(
        after, Outcome("improve", headline, tone="good", notes=_points(state, after, who))
    )


def warn(state: GameState, who: int) -> RuleResult:
    _require_fine_improvement(state, who)
    headline = f"A Fine Wealth improvement of {state[who]} is at risk"
    note = "The connections behind it are in danger. There is still time to save them."
    return RuleResult(
        state.edit(who, fine_warned=True), Outcome("improve", headline, notes=(note,))
    )


def lift_warning(state: GameState, who: int) -> RuleResult:
    if not state[who].fine_warned:
        raise Refusal(f"{state[who]} has no warning to lift. /gm fine can warn them first.")
    headline = f"The Fine Wealth improvements of {state[who]} are safe again"
    return RuleResult(state.edit(who, fine_warned=False), Outcome("improve", headline, tone="good"))


def revoke(state: GameState, who: int) -> RuleResult:
    _require_fine_improvement(state, who)
    # A sheet may count an improvement that never raised the skill.
    was_raised = state[who]["fine_skill"] != STATS["fine_skill"].start
    after = assets.shift(state, who, "fine_skill", -was_raised)
    after = assets.shift(after, who, "fine_improvements", -1).edit(who, fine_warned=False)
    headline = f"{state[who]} loses a Fine Wealth improvement"
    return RuleResult(
        after, Outcome("improve", headline, tone="bad", notes=_points(state, after, who))
    )


def set_stats(state: GameState, who: int, numbers: Mapping[str, int]) -> GameState:
    """A skill that matches its count of improvements follows that count, unless it is set too."""
    character, implied = state[who], {}
    for category in CATEGORIES:
        skill, count = f"{category}_skill", f"{category}_improvements"
        if count in numbers and character[skill] == STATS[skill].start + character[count]:
            implied[skill] = STATS[skill].start + numbers[count]
    # Rises go first, so that the character is never briefly short of a Friendship Point.
    wanted = sorted({**implied, **numbers}.items(), key=lambda pair: pair[1] < character[pair[0]])
    for name, value in wanted:
        state = assets.set_stat(state, who, name, value)
    return state.edit(who, fine_warned=False) if numbers.get("fine_improvements") == 0 else state


def _points(before: GameState, after: GameState, who: int) -> tuple[str, ...]:
    was, now = total_points(before[who]), total_points(after[who])
    return sentences(was != now and f"Friendship Points {was} → {now}.")


def _require_fine_improvement(state: GameState, who: int) -> None:
    if not state[who]["fine_improvements"]:
        raise Refusal(f"{state[who]} has no Fine Wealth improvement to lose.")
