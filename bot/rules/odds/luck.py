"""Rolled dice, set against what fair ones would show."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist

from bot.model.outcome import Die

FEWEST_TO_JUDGE = 10  # below this, the bell curve is a poor guide to a sum of dice
UNUSUAL = 0.05


class Tally:
    def __init__(self) -> None:
        self.faces: defaultdict[int, Counter[int]] = defaultdict(Counter)  # by the die's sides

    def add(self, dice: Iterable[Die]) -> None:
        for die in dice:
            self.faces[die.sides][die.face] += 1

    @property
    def rolled(self) -> int:
        return sum(faces.total() for faces in self.faces.values())

    @property
    def sizes(self) -> list[int]:
        """The most rolled first."""
        return sorted(self.faces, key=lambda sides: (-self.faces[sides].total(), sides))

    def average(self, sides: int) -> float:
        faces = self.faces[sides]
        return sum(face * times for face, times in faces.items()) / faces.total()

    @property
    def lean(self) -> float:
        """Standard deviations above fair. Each die counts alike, whatever its size."""
        excess = sum(
            faces.total() * (self.average(sides) - fair_average(sides)) / sqrt((sides**2 - 1) / 12)
            for sides, faces in self.faces.items()
        )
        return excess / sqrt(self.rolled)

    @property
    def chance(self) -> float:
        """How often as many fair dice lean at least this far, either way."""
        return 2 * NormalDist().cdf(-abs(self.lean))


def fair_average(sides: int) -> float:
    return (sides + 1) / 2
