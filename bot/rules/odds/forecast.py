"""What one choice may lead to, and at what cost."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import TypeVar

from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.outcome import Dice, RuleResult, Step, Tone
from bot.model.refusals import Refusal, ShortOf
from bot.model.state import GameState
from bot.rules.holdings import assets
from bot.rules.odds import wording
from bot.rules.odds.enumeration import every_way, loaded

T = TypeVar("T")
Rule = Callable[[GameState, Dice], RuleResult]
Shift = tuple[str, int]  # a stat, and how far it moves


class Result(Frozen, gc=False):
    words: str
    tone: Tone = "plain"
    shifts: tuple[Shift, ...] = ()
    straps: bool = False
    covered: tuple[str, ...] = ()  # the effects that its words already state


Chances = dict[Result, Fraction]


class Forecast(Frozen):
    """With no chances, the choice cannot be made, and its notes say why."""

    title: str
    chances: Chances = {}
    check: Step | None = None  # the first roll
    notes: tuple[str, ...] = ()
    goal: str = ""  # what a good result is, as in "to succeed"
    is_variant: bool = False  # of the choice before it, as taking 10 is of rolling

    @property
    def success(self) -> Fraction:
        good = (chance for result, chance in self.chances.items() if result.tone == "good")
        return sum(good, Fraction())

    @property
    def cost(self) -> list[Shift]:
        """What is lost however the dice fall."""
        counts = Counter(shift for result in self.chances for shift in result.shifts)
        return [shift for shift, n in counts.items() if shift[1] < 0 and n == len(self.chances)]

    def noted(self, *notes: str) -> "Forecast":
        return replace(self, notes=(*self.notes, *notes))


def affordable(
    state: GameState, who: int, rule: Rule
) -> tuple[GameState, RuleResult, tuple[str, ...]]:
    """A state in which the character can pay, a trial on it, and what was lacking.

    People ask for odds to decide what to save up for, so being short does not hide them.
    """
    try:
        return state, rule(state, loaded()), ()
    except ShortOf as short:
        state = assets.gain(state, who, short.resource, short.missing)
        return state, rule(state, loaded()), (short.message,)


def forecast(
    title: str,
    state: GameState,
    who: int,
    rule: Rule,
    goal: str = "",
    describe: wording.Describe = wording.verdict,
    tally: Callable[[GameState], Chances] | None = None,
) -> Forecast:
    """`tally` stands in for trying every fall of the dice, where there are too many."""
    try:
        state, trial, lacking = affordable(state, who, rule)
    except Refusal as refusal:
        return Forecast(title, notes=(refusal.message,))
    chances = (
        tally(state)
        if tally
        else summed(
            (_described(state[who], rule_result, describe), chance)
            for chance, rule_result in every_way(partial(rule, state))
        )
    )
    check = next((step for step in trial.outcome.steps if step.dice), None)
    return Forecast(title, chances, check, lacking, goal)


def _described(before: Character, rule_result: RuleResult, describe: wording.Describe) -> Result:
    named = describe(before, rule_result)
    result = result_of(before, rule_result.state[before.id], named.words, rule_result.outcome.tone)
    return replace(result, covered=named.covers)


def summed(shares: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    chances: dict[T, Fraction] = {}
    for key, chance in shares:
        chances[key] = chances[key] + chance if key in chances else chance
    return chances


def result_of(before: Character, after: Character, words: str, tone: Tone) -> Result:
    moved = sorted(after.stats.items() - before.stats.items())
    shifts = tuple((stat, now - before[stat]) for stat, now in moved if now != before[stat])
    return Result(words, tone, shifts, after.strapped > before.strapped)
