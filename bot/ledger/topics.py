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
    found = [kind(outcome.kind)]
    if outcome.authority:
        found.append(STAFF)
    if by is not None:
        found.append(person(by))
    if place is not None:
        found.append(expedition(place))
    characters, items = {actor: True}, {outcome.subject: True}
    for change in changes:
        characters[change.character] = True
        if change.item:
            items[change.item.name] = True
    found += [character(who) for who in characters if who is not None]
    found += map(item, filter(None, items))
    return tuple(dict.fromkeys(found))
