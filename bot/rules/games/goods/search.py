"""Searching a pack for an item, and boosting the result."""

from functools import lru_cache

from bot.model.character import Boost, Character
from bot.model.frozen import Frozen, replace
from bot.model.items import GRADE_NAMES, GRADES, NO_ITEM, Grade, Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, Term, Tone, sentences, tone_of
from bot.model.refusals import NeedsCategory, Outdated, Refusal
from bot.model.state import GameState
from bot.model.stats import GOOD, STATS, Category, resource_stat
from bot.model.text import listed, signed, times
from bot.rules.games.goods.d10 import BANDS, Score, roll_test
from bot.rules.holdings import assets


class BoostOption(Frozen):
    grade: Grade
    halves: int
    category: Category


def result(definition: ItemDefinition, score: Score) -> Grade | None:
    reached = definition.target is None or score.reaches(definition.target)
    if not reached and definition.short == "nothing":
        return None
    grade = score.grade if reached else "F"
    return None if definition.effect(grade) == NO_ITEM else grade


def pick_category(definition: ItemDefinition, category: Category | None) -> Category:
    if not definition.category:
        raise Refusal(
            f"No search finds {definition.name}: it has no Goods category. /item info says how to "
            "get it."
        )
    if category is None and len(definition.category) == 1:
        return definition.category[0]
    if category is None or category not in definition.category:
        names = listed((name.title() for name in definition.category), "or")
        raise NeedsCategory(
            f"{definition.name} is found with {names} Goods. Choose.", definition.category
        )
    return category


def search(
    state: GameState,
    dice: Dice,
    who: int,
    definition: ItemDefinition,
    category: Category | None = None,
    treasure: bool = False,
    quantity: int = 1,
) -> RuleResult:
    category = pick_category(definition, category)
    if treasure and category == "fine":
        raise Refusal("Treasure is for General, Grey and Obscure items. Search without it.")
    character = state[who]
    attempt = Boost(state.stamp, definition, category, treasure, 0, quantity)
    state = assets.lose(state, who, _paid_in(attempt), GOOD)
    assets.gain_items(
        state, who, [Stack(Item(definition), quantity)]
    )  # refuse now what would not fit

    was_used = any(key in character.used_before for key in definition.stored_keys)
    multipack = was_used and "consumed" in definition.tags
    score, step = roll_test(
        state.rules,
        dice,
        "Search" if definition.target is None else f"Search, target {definition.target}",
        _skills(character, attempt),
        (("Multipack", int(multipack)),),
    )
    fine = character["fine_skill"]
    warning = treasure and fine < 0 and f"Fine skill {signed(fine)} lowers a Treasure search."
    headline = f"{character} searches for {definition.name}"
    return _settle(
        state,
        who,
        attempt,
        score,
        Outcome("search", headline, steps=(step,), notes=sentences(warning)),
    )


def boost_options(character: Character) -> list[BoostOption]:
    """The cheapest way to each better result that the character can pay for."""
    return [
        each for each in possible_boosts(character) if each.halves <= character.has(each.category)
    ]


def possible_boosts(character: Character) -> tuple[BoostOption, ...]:
    """Cheapest first, whether or not the character can pay."""
    window = character.boost
    if window is None:
        return ()
    found = window.found.grade if window.found else None
    return _boosts(window.definition, window.score, found, _paid_in(window))


@lru_cache(maxsize=1_024)
def _boosts(
    definition: ItemDefinition, score: int, found: Grade | None, paid_in: Category
) -> tuple[BoostOption, ...]:
    best, options = _rank(found), []
    for threshold in sorted({least for least, _ in BANDS} | {definition.target or 0}):
        grade, halves = result(definition, Score(threshold)), threshold - score
        if grade and _rank(grade) > best and halves > 0:
            best = _rank(grade)
            options.append(BoostOption(grade, halves, paid_in))
    return tuple(options)


def boost(state: GameState, who: int, stamp: str, halves: int) -> RuleResult:
    character = state[who]
    window = character.boost
    if window is None or window.stamp != stamp:
        raise Outdated(
            "That Boost has passed. It lasts until the character acts again or a GM undoes the "
            "search."
        )
    category = _paid_in(window)
    state = assets.lose(state, who, category, halves)
    if all(option.halves != halves for option in boost_options(character)):
        raise Refusal("That Boost would not improve the result. Use the newest receipt's buttons.")
    if window.found:
        state = assets.lose_items(state, who, [Stack(window.found, window.quantity)])
    score = Score(window.score + halves)
    terms = (("Score", window.score), (f"for {resource_stat(category).labelled(halves)}", halves))
    headline = f"{character} boosts the search for {window.definition.name}"
    step = Step("Boost", terms=terms, total=score.total)
    return _settle(state, who, window, score, Outcome("boost", headline, steps=(step,)))


def _settle(
    state: GameState, who: int, attempt: Boost, score: Score, outcome: Outcome
) -> RuleResult:
    definition, grade = attempt.definition, result(attempt.definition, score)
    found, verdict = None, "Found nothing"
    if grade:
        found = Item(
            definition,
            grade,
            "goods",
            category=attempt.category,
            fine_made=_paid_in(attempt) == "fine",
            fancy=attempt.treasure and attempt.quantity == 1,
        )
        state = assets.gain_items(state, who, [Stack(found, attempt.quantity)])
        verdict = (
            f"Found: {times(attempt.quantity, definition.name)}, grade {grade} "
            f"({GRADE_NAMES[grade]})"
        )
    can_improve = score.critical is None and not score.reaches(
        max(BANDS[0][0], definition.target or 0)
    )
    window = replace(attempt, stamp=state.stamp, score=score.total, found=found)
    is_beyond_boost = score.critical is False and "No Boost can mend a critical failure."
    notes = sentences(grade and definition.effect(grade), *outcome.notes, is_beyond_boost)
    tone: Tone = "plain" if grade == "F" else tone_of(grade)
    return RuleResult(
        state.edit(who, boost=window if can_improve else None),
        replace(outcome, verdict=verdict, tone=tone, notes=notes, subject=definition.name),
    )


def _paid_in(attempt: Boost) -> Category:
    return "fine" if attempt.treasure else attempt.category


def _skills(character: Character, attempt: Boost) -> tuple[Term, ...]:
    stats = [f"{attempt.category}_skill", *(["fine_skill"] if attempt.treasure else [])]
    return tuple((STATS[stat].label, character[stat]) for stat in stats)


def _rank(grade: Grade | None) -> int:
    return GRADES.index(grade) if grade else -1
