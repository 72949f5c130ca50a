"""The d10 Test, and the grade that its Score earns."""

from bot.model.frozen import Frozen
from bot.model.items import Grade
from bot.model.outcome import COIN, HEADS, Dice, Die, Step, Term, roll
from bot.model.state import Rules

PASSING = 7
MAX_EXTRA_DICE = 3
BANDS: tuple[tuple[int, Grade], ...] = ((10, "A"), (PASSING, "C"))

_SUCCESS, _FAILURE = 11, 0  # where 10! and 0! rank among the faces


class Score(Frozen):
    total: int
    critical: bool | None = None  # True for 10!, False for 0!

    def __str__(self) -> str:
        return str(self.total) if self.critical is None else "10!" if self.critical else "0!"

    def reaches(self, target: int) -> bool:
        return self.total >= target if self.critical is None else self.critical

    @property
    def grade(self) -> Grade:
        if self.critical:
            return "S"
        return next((grade for least, grade in BANDS if self.reaches(least)), "F")


def roll_test(
    rules: Rules, dice: Dice, label: str, terms: tuple[Term, ...], edges: tuple[Term, ...] = ()
) -> tuple[Score, Step]:
    """`edges` are Advantages (positive) and Disadvantages (negative), each with its source."""
    net = max(-MAX_EXTRA_DICE, min(MAX_EXTRA_DICE, sum(amount for _, amount in edges)))
    faces = [die.face for die in roll(dice, 10, 1 + abs(net))]
    coins = roll(dice, COIN, faces.count(10)) if rules.criticals == "coin" else ()
    criticals = (_SUCCESS if coin.face == HEADS else _FAILURE for coin in coins)
    ranks = [next(criticals, _SUCCESS) if face == 10 else face for face in faces]
    kept = ranks.index(max(ranks) if net >= 0 else min(ranks))

    score = Score(
        faces[kept] + sum(amount for _, amount in terms),
        {_SUCCESS: True, _FAILURE: False}.get(ranks[kept]),
    )
    shown = tuple(Die(10, face, dropped=index != kept) for index, face in enumerate(faces))
    critical = {True: "10! critical success", False: "0! critical failure", None: ""}
    return score, Step(
        label + _describe(edges), shown + coins, terms, score.total, critical[score.critical]
    )


def _describe(edges: tuple[Term, ...]) -> str:
    parts = []
    for source, amount in edges:
        word = "Advantage" if amount > 0 else "Disadvantage"
        if amount:
            parts.append(
                f"{word}: {source}" if abs(amount) == 1 else f"{abs(amount)} {word}s: {source}"
            )
    return f" ({'; '.join(parts)})" if parts else ""
