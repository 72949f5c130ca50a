"""Searching a pack for an item, and boosting the result."""

from bot.model.character import Boost, Character
from bot.model.frozen import Frozen, replace
from bot.model.items import GRADE_NAMES, GRADES, NO_ITEM, Grade, Item, Spec, Stack
from bot.model.outcome import Dice, Outcome, Ruling, Step, Term, Tone, sentences, tone_of
from bot.model.refusals import NeedsCategory, Outdated, Refusal
from bot.model.state import Table
from bot.model.stats import GOOD, STATS, Category, resource_stat
from bot.model.text import listed, signed, times
from bot.rules import assets
from bot.rules.goods.d10 import BANDS, Score, roll_test


class BoostOption(Frozen):
    grade: Grade
    halves: int
    category: Category


def result(spec: Spec, score: Score) -> Grade | None:
    reached = spec.target is None or score.reaches(spec.target)
    if not reached and spec.short == "nothing":
        return None
    grade = score.grade if reached else "F"
    return None if spec.effect(grade) == NO_ITEM else grade


def pick_category(spec: Spec, category: Category | None) -> Category:
    if not spec.category:
        raise Refusal(f"No search finds {spec.name}: it has no Goods category. Try /buy.")
    if category is None and len(spec.category) == 1:
        return spec.category[0]
    if category is None or category not in spec.category:
        names = listed((name.title() for name in spec.category), "or")
        raise NeedsCategory(f"{spec.name} is found with {names} Goods. Choose.", spec.category)
    return category


def search(
    table: Table,
    dice: Dice,
    who: int,
    spec: Spec,
    category: Category | None = None,
    treasure: bool = False,
    quantity: int = 1,
) -> Ruling:
    category = pick_category(spec, category)
    if treasure and category == "fine":
        raise Refusal("Treasure is for General, Grey and Obscure items. Search without it.")
    character = table[who]
    attempt = Boost(table.stamp, spec, category, treasure, 0, quantity)
    table = assets.lose(table, who, _paid_in(attempt), GOOD)
    assets.gain_items(table, who, [Stack(Item(spec), quantity)])  # refuse now what would not fit

    multipack = "consumed" in spec.tags and spec.key in character.used_before
    score, step = roll_test(
        table.rules,
        dice,
        "Search" if spec.target is None else f"Search, target {spec.target}",
        _skills(character, attempt),
        (("Multipack", int(multipack)),),
    )
    fine = character["fine_skill"]
    warning = treasure and fine < 0 and f"Fine skill {signed(fine)} lowers a Treasure search."
    headline = f"{character} searches for {spec.name}"
    return _settle(
        table,
        who,
        attempt,
        score,
        Outcome("search", headline, steps=(step,), notes=sentences(warning)),
    )


def boost_options(character: Character) -> list[BoostOption]:
    """The cheapest way to each better result that the character can pay for."""
    window = character.boost
    if window is None:
        return []
    category = _paid_in(window)
    best = _rank(window.found.grade if window.found else None)
    options = []
    for threshold in sorted({least for least, _ in BANDS} | {window.spec.target or 0}):
        grade, halves = result(window.spec, Score(threshold)), threshold - window.score
        if grade and _rank(grade) > best and 0 < halves <= character.has(category):
            best = _rank(grade)
            options.append(BoostOption(grade, halves, category))
    return options


def boost(table: Table, who: int, stamp: str, halves: int) -> Ruling:
    character = table[who]
    window = character.boost
    if window is None or window.stamp != stamp:
        raise Outdated(
            "That Boost has passed. It lasts until the character acts again or a GM undoes the "
            "search."
        )
    category = _paid_in(window)
    table = assets.lose(table, who, category, halves)
    if all(option.halves != halves for option in boost_options(character)):
        raise Refusal("That Boost would not improve the result.")
    if window.found:
        table = assets.lose_items(table, who, [Stack(window.found, window.quantity)])
    score = Score(window.score + halves)
    terms = (("Score", window.score), (f"for {resource_stat(category).spell(halves)}", halves))
    headline = f"{character} boosts the search for {window.spec.name}"
    step = Step("Boost", terms=terms, total=score.total)
    return _settle(table, who, window, score, Outcome("boost", headline, steps=(step,)))


def _settle(table: Table, who: int, attempt: Boost, score: Score, outcome: Outcome) -> Ruling:
    spec, grade = attempt.spec, result(attempt.spec, score)
    found, verdict = None, "Found nothing"
    if grade:
        found = Item(
            spec,
            grade,
            "goods",
            category=attempt.category,
            fine_made=_paid_in(attempt) == "fine",
            fancy=attempt.treasure and attempt.quantity == 1,
        )
        table = assets.gain_items(table, who, [Stack(found, attempt.quantity)])
        verdict = (
            f"Found: {times(attempt.quantity, spec.name)}, grade {grade} ({GRADE_NAMES[grade]})"
        )
    can_improve = score.critical is None and not score.reaches(max(BANDS[0][0], spec.target or 0))
    window = replace(attempt, stamp=table.stamp, score=score.total, found=found)
    notes = sentences(grade and spec.effect(grade), *outcome.notes)
    tone: Tone = "plain" if grade == "F" else tone_of(grade)
    return Ruling(
        table.edit(who, boost=window if can_improve else None),
        replace(outcome, verdict=verdict, tone=tone, notes=notes, subject=spec.name),
    )


def _paid_in(attempt: Boost) -> Category:
    return "fine" if attempt.treasure else attempt.category


def _skills(character: Character, attempt: Boost) -> tuple[Term, ...]:
    stats = [f"{attempt.category}_skill", *(["fine_skill"] if attempt.treasure else [])]
    return tuple((STATS[stat].label, character[stat]) for stat in stats)


def _rank(grade: Grade | None) -> int:
    return GRADES.index(grade) if grade else -1
