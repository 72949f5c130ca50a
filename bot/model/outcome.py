"""What a rule decided, in one form that every receipt and ledger entry shares."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.model.frozen import Frozen
from bot.model.state import GameState

Dice = Callable[[int], int]
Tone = Literal["good", "bad", "plain"]
Term = tuple[str, int]

COIN = 2
HEADS = 2


class Die(Frozen, gc=False):
    sides: int
    face: int
    dropped: bool = False


class Step(Frozen, gc=False):
    """One line of working: dice, plus terms that name their source, and what came of them."""

    label: str
    dice: tuple[Die, ...] = ()
    terms: tuple[Term, ...] = ()
    total: int | None = None
    result: str = ""


class Overflow(Frozen):
    """What a character could not keep, because of a cap."""

    character: int
    resource: str
    amount: int


class Authority(Frozen):
    """Whose rights as a GM an action used. `stood_in` is for a character that they do not play."""

    gm: int
    how: Literal["ruled", "approved", "stood_in"] = "ruled"
    own: tuple[int, ...] = ()  # that GM's own characters who gain by it


class Outcome(Frozen, gc=False):
    """Every sentence is plain text. `steps` hold each die drawn, in the order drawn."""

    kind: str
    headline: str
    verdict: str = ""
    tone: Tone = "plain"
    steps: tuple[Step, ...] = ()
    notes: tuple[str, ...] = ()
    subject: str | None = None  # the item concerned, even if none changed hands
    due: int | None = None  # the hour that this waits for
    undoes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()  # what comes back, where it is an undo that is undone
    overflow: tuple[Overflow, ...] = ()
    notify: tuple[int, ...] = ()  # the characters whose players the receipt pings
    reason: int | None = None  # a text id
    authority: Authority | None = None
    has_secret_options: bool = False  # what was typed for it must not be shown with its receipt

    @property
    def summary(self) -> str:
        return f"{self.headline}. {self.verdict}" if self.verdict else self.headline

    @property
    def dice(self) -> list[Die]:
        return [die for step in self.steps for die in step.dice]


class RuleResult(NamedTuple):
    state: GameState
    outcome: Outcome


def roll(dice: Dice, sides: int, number: int = 1) -> tuple[Die, ...]:
    return tuple(Die(sides, dice(sides)) for _ in range(number))


def dice_name(sides: int, number: int = 1) -> str:
    return "coin" if sides == COIN else f"{number if number > 1 else ''}d{sides}"


def total(rolled: tuple[Die, ...]) -> int:
    return sum(die.face for die in rolled)


def tone_of(success: object) -> Tone:
    return "good" if success else "bad"


def sentences(*candidates: str | Literal[False, 0] | None) -> tuple[str, ...]:
    """The notes that apply, from a list of `condition and "sentence"`."""
    return tuple(sentence for sentence in candidates if sentence)
