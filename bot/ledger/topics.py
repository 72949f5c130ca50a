"""What an entry is about, as words that history can search for."""

from bot.ledger.entries import Entry
from bot.model.text import name_key


def character(who: int) -> str:
    return f"c{who}"


def person(number: int) -> str:
    return f"p{number}"


def item(name: str) -> str:
    return f"i:{name_key(name)}"


def kind(name: str) -> str:
    return f"k:{name}"


def topics_of(entry: Entry) -> list[str]:
    outcome = entry.outcome
    characters = [entry.character, *(change.character for change in entry.changes)]
    items = [outcome.subject, *(change.item.name for change in entry.changes if change.item)]
    found = [
        kind(outcome.kind),
        *([] if entry.person is None else [person(entry.person)]),
        *(character(who) for who in characters if who is not None),
        *(item(name) for name in items if name),
    ]
    return list(dict.fromkeys(found))
