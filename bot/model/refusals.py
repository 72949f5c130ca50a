"""Reasons to say no. A refusal is safe to show and has changed nothing; all else is a bug."""

from collections.abc import Sequence
from typing import Any, Literal


class Refusal(Exception):
    """Its message is plain text that says what is wrong and what to do next."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        self.remedies: Sequence[
            Any
        ] = ()  # what one press could do about it; the engine fills it in


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel has no campaign yet.")


class NoCharacter(Refusal):
    def __init__(self, is_gm: bool = False) -> None:
        super().__init__(
            "You have no character in this campaign. Join below or with /character create."
        )
        self.may_stand_in = is_gm


class Outdated(Refusal):
    """The button that was pressed belongs to something that is over."""


class NeedsChoice(Refusal):
    """What was typed is a near miss or is ambiguous; `choices` could stand in its place."""

    def __init__(self, message: str, typed: str, choices: Sequence[str]) -> None:
        super().__init__(message)
        self.typed = typed
        self.choices = choices

    def without_buttons(self) -> Refusal:
        """With its choices as text, since a button cannot mend one entry of a list."""
        return Refusal("\n".join([self.message, *self.choices]))


class NotListed(NeedsChoice):
    """A near miss in the catalogue, which may also be meant as a new item."""


class NeedsCategory(Refusal):
    def __init__(self, message: str, categories: Sequence[str]) -> None:
        super().__init__(message)
        self.categories = categories


class CannotAfford(Refusal):
    """The terms are sound, and the character cannot meet them yet."""


class ShortOf(CannotAfford):
    def __init__(self, message: str, holder: int, resource: str, missing: int) -> None:
        super().__init__(message)
        self.holder = holder
        self.resource = resource
        self.missing = missing


class BeyondOneScore(CannotAfford):
    """The buyer could still afford it with others."""


class Closed(Refusal):
    """A GM has shut the market or the stash, and a GM can open it again."""

    def __init__(self, message: str, by: Literal["battle", "market", "lock"]) -> None:
        super().__init__(message)
        self.by = by


class NotAtHand(Refusal):
    def __init__(self, message: str, holder: int, item: str) -> None:
        super().__init__(message)
        self.holder = holder
        self.item = item


class NotOnExpedition(Refusal):
    def __init__(self, message: str, who: int) -> None:
        super().__init__(message)
        self.who = who


class NotSold(Refusal):
    """It cannot be bought, though a search may find it."""


def within(what: str, number: int, low: int, high: int) -> int:
    if not low <= number <= high:
        span = f"{low:,}" if low == high else f"a whole number from {low:,} to {high:,}"
        raise Refusal(f"{what} must be {span}.")
    return number
