"""Every way that the dice can fall, each played through the rule itself."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, combinations_with_replacement, groupby, repeat
from math import factorial, prod

from bot.model.outcome import Dice, Outcome, RuleResult, total

Roll = Callable[[Dice], RuleResult]
Faces = tuple[int, ...]


def loaded(faces: Faces = ()) -> Dice:
    """Dice that show these faces, and then ones."""
    script = chain(faces, repeat(1))
    return lambda _sides: next(script)


def every_way(roll: Roll) -> Iterator[tuple[Fraction, RuleResult]]:
    """The chances add up to 1.

    Like dice in one step are taken to be interchangeable, and where the step adds them up, to
    matter only by their sum. That makes 3d6 sixteen runs of the rule instead of 216.
    """
    return _ways_after((), Fraction(1), roll(loaded()), roll)


def _ways_after(
    fixed: Faces, chance: Fraction, result: RuleResult, roll: Roll
) -> Iterator[tuple[Fraction, RuleResult]]:
    throws = _next_throws(result.outcome, len(fixed))
    if not throws:
        yield chance, result
    for faces, share in throws:
        played = result if max(faces) == 1 else roll(loaded(fixed + faces))
        yield from _ways_after(fixed + faces, chance * share, played, roll)


def _next_throws(outcome: Outcome, fixed: int) -> list[tuple[Faces, Fraction]]:
    for step in outcome.steps:
        if loose := step.dice[fixed:]:
            sides, like = next(groupby(die.sides for die in loose))
            summed = step.total == total(step.dice) + sum(amount for _, amount in step.terms)
            return _throws(sides, len(list(like)), summed)
        fixed -= len(step.dice)
    return []


@cache
def _throws(sides: int, number: int, summed: bool) -> list[tuple[Faces, Fraction]]:
    """One throw to stand for each kind, with the chance of that kind."""
    examples: dict[object, Faces] = {}
    ways: Counter[Faces] = Counter()
    for faces in combinations_with_replacement(range(1, sides + 1), number):
        example = examples.setdefault(sum(faces) if summed else faces, faces)
        ways[example] += factorial(number) // prod(map(factorial, Counter(faces).values()))
    return [(faces, Fraction(count, sides**number)) for faces, count in ways.items()]
