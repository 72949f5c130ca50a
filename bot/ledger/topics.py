"""What an entry is about, as words that history can search for."""

from collections.abc import Sequence

from bot.ledger.changes import Change
from bot.model.outcome import Outcome
from bot.model.text import format_1_key

STAFF = "gm"  # a GM's rights moved something


def character(who: int) -> str:
    return f"c{who}"


def person(number: int) -> str:
    return f"p{number}"


def expedition(number: int) -> str:
    return f"x{number}"


def item(name: str) -> str:
    """Old topics are never rewritten, so all of them keep the coarser key."""
    return f"i:{format_1_key(name)}"


def kind(name: str) -> str:
    return f"k:{name}"


def of(
    outcome: Outcome,
    by: int | None,
    actor: int | None,
    changes: Sequence[Change],
    place: int | None = None,
) -> tuple[str, ...]:
    characters = dict.fromkeys([actor, *(change.character for change in changes)])
    items = dict.fromkeys([outcome.subject, *(each.item.name for each in changes if each.item)])
    found = [
        kind(outcome.kind),
        *([STAFF] if outcome.authority else []),
        *([] if by is None else [person(by)]),
        *([] if place is None else [expedition(place)]),
        *(character(who) for who in characters if who is not None),
        *(item(name) for name in items if name),
    ]
    return tuple(dict.fromkeys(found))
