"""A ledger entry, and how it is written and read. `written.py` has the members that are checked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, json

from bot.ledger import topics
from bot.ledger.changes import Change
from bot.ledger.references import Referrer, reference_to, resolve
from bot.ledger.shapes import Leaf, leaf_at, shape_of
from bot.ledger.written import FORMAT, WrittenChange, digest, is_top_level, read_changes, time_of
from bot.model.frozen import Frozen
from bot.model.items import Item, ItemDefinition
from bot.model.outcome import Outcome
from bot.model.state import GameState

SHOWN_DIGITS = 16
MAX_CHANGES_IN_ONE_PLACE = 250  # in an entry's body, or in one of its fragments


class Entry(Frozen, gc=False):
    number: int
    previous: str
    time: int | None  # Unix time; the store has an estimate where format 1 leaves it unknown
    interaction: str | None  # a string, since many JSON readers cannot hold 64 bits
    person: int | None
    character: int | None
    seed: int
    outcome: Outcome
    changes: tuple[Change, ...]
    is_abridged: bool = False  # it has more changes than these, which were not read
    expedition: int | None = None  # where it was made; also the id of the text that names it


class SealedEntry(Frozen):
    """An entry with its hash. One that is yet to be stored also has all that is stored for it."""

    entry: Entry
    hash: str
    body: bytes = b""
    topics: tuple[str, ...] = ()
    definitions: dict[str, ItemDefinition] = {}
    more: dict[str, bytes] = {}

    @property
    def is_large(self) -> bool:
        """Storing or drawing it would stall the event loop."""
        return len(self.entry.changes) > MAX_CHANGES_IN_ONE_PLACE


class _Body(Struct, omit_defaults=True, kw_only=True, gc=False):
    format: int = 1
    number: int
    previous: str
    time: int | None = None
    interaction: str | None = None
    person: int | None = None
    character: int | None = None
    expedition: int | None = None
    seed: int
    outcome: Outcome
    changes: list[WrittenChange]
    more: tuple[str, ...] = ()


_read_body = json.Decoder(_Body).decode


def seal(entry: Entry) -> SealedEntry:
    referrer = Referrer()
    inline, more = _divided(entry.changes, referrer)
    body = json.encode(
        _Body(
            format=FORMAT,
            number=entry.number,
            previous=entry.previous,
            time=entry.time,
            interaction=entry.interaction,
            person=entry.person,
            character=entry.character,
            expedition=entry.expedition,
            seed=entry.seed,
            outcome=entry.outcome,
            changes=_written(inline, referrer),
            more=tuple(more),
        )
    )
    about = topics.of(entry.outcome, entry.person, entry.character, entry.changes, entry.expedition)
    return SealedEntry(entry, digest(body), body, about, referrer.definitions, more)


def unseal(
    body: bytes, definitions: Mapping[str, ItemDefinition], more: Sequence[bytes] = ()
) -> Entry:
    """An entry of any format. It is abridged unless it is given the fragments that it names."""
    read = _read_body(body)
    written = [*read.changes, *(change for each in more for change in read_changes(each))]
    return Entry(
        read.number,
        read.previous,
        read.time or (time_of(read.interaction) if read.interaction else None),
        read.interaction,
        read.person,
        read.character,
        read.seed,
        read.outcome,
        tuple(_typed_changes(written, definitions)),
        len(more) < len(read.more),
        read.expedition,
    )


def _divided(
    changes: Sequence[Change], referrer: Referrer
) -> tuple[Sequence[Change], dict[str, bytes]]:
    """Those that stay in the body, and the rest as fragments."""
    size = MAX_CHANGES_IN_ONE_PLACE
    if len(changes) <= size:
        return changes, {}
    rest = [change for change in changes if not is_top_level(change.key)]
    slices = (
        json.encode(_written(rest[start : start + size], referrer))
        for start in range(0, len(rest), size)
    )
    inline = [change for change in changes if is_top_level(change.key)]
    return inline, {reference_to(each): each for each in slices}


def _written(changes: Iterable[Change], referrer: Referrer) -> list[WrittenChange]:
    refer = referrer.refer
    return [
        WrittenChange(each.key, each.before, each.after, refer(each.item))
        if each.item
        else WrittenChange(each.key, refer(each.before), refer(each.after))
        for each in changes
    ]


def _typed_changes(
    written: Iterable[WrittenChange], definitions: Mapping[str, ItemDefinition]
) -> Iterable[Change]:
    root = shape_of(GameState)
    for each in written:
        leaf = leaf_at(root, each.key)
        if each.item:
            item = resolve(each.item, Item, definitions)
            yield Change(each.key, each.before, each.after, item, leaf)
            continue
        before, after = (_typed(side, leaf, definitions) for side in (each.before, each.after))
        if before != after:  # format 1 also wrote a field that went from absent to its default
            yield Change(each.key, before, after, None, leaf)


def _typed(written: Any, leaf: Leaf, definitions: Mapping[str, ItemDefinition]) -> Any:
    value = resolve(written, leaf.kind, definitions) if type(written) in (dict, list) else written
    return None if value == leaf.default else value
