"""A change to a campaign, as the rows that store it."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import json

from bot.ledger.changes import changed_members
from bot.ledger.entries import SealedEntry
from bot.ledger.references import Referrer
from bot.ledger.shapes import shape_of
from bot.model.campaign import Campaign
from bot.model.items import ItemDefinition
from bot.model.state import GameState
from bot.store import members
from bot.store.packing import pack
from bot.store.spool import Spool
from bot.store.sql import Bulk, Statement

_POSITIONS_PER_ENTRY = 2**20
_ROOM_FOR_RECEIPT = bytes(39)  # two ids and a slash
_UPDATE = "DO UPDATE SET state = excluded.state"

# Each of these tables holds one of a campaign's mappings, as (campaign_id, id, state).
MAPPINGS = ("people", "texts", "definitions", "cards")
_PUT = {
    name: Bulk(
        f"INSERT INTO {name} (campaign_id, id, state)", f"ON CONFLICT (campaign_id, id) {_UPDATE}"
    )
    for name in MAPPINGS
}
_DROP = {name: f"DELETE FROM {name} WHERE campaign_id = ? AND id = ?" for name in MAPPINGS}
_PUT_CAMPAIGN = Bulk("INSERT INTO campaigns (id, guild_id, state)", f"ON CONFLICT (id) {_UPDATE}")
_PUT_MEMBER = Bulk("INSERT INTO members", f"ON CONFLICT (campaign_id, collection, id) {_UPDATE}")
_DROP_MEMBER = "DELETE FROM members WHERE campaign_id = ? AND collection = ? AND id = ?"
_PUT_FRAGMENT = Bulk("INSERT INTO fragments", "ON CONFLICT DO NOTHING")
_PUT_SEED = Bulk("INSERT INTO seeds (campaign_id, id, secret, entry)")
_PUT_CHANNEL = Bulk("INSERT INTO channels")
_APPEND = Bulk(
    "INSERT INTO entries (campaign_id, number, interaction_id, time, topics, room, hash, body)"
)

StoredDefinition = tuple[int, str]  # a campaign's id, and a reference


class Writes(NamedTuple):
    statements: Iterable[Statement]
    definitions: list[StoredDefinition]  # those that the statements store


def writes(
    before: Campaign | None,
    after: Campaign,
    sealed: SealedEntry | None,
    stored: Container[StoredDefinition] = (),
) -> Writes:
    """What turns the stored `before` into `after`. Untouched values are the same objects."""
    new: list[StoredDefinition] = []
    return Writes(list(_statements(before, after, sealed, stored, new)), new)


def spooled_writes(before: Campaign | None, after: Campaign, sealed: SealedEntry | None) -> Writes:
    """Like `writes`, for a change whose rows may take as much memory as the campaign does."""
    return Writes(Spool(_statements(before, after, sealed, (), [])), [])


def _statements(
    before: Campaign | None,
    after: Campaign,
    sealed: SealedEntry | None,
    stored: Container[StoredDefinition],
    new: list[StoredDefinition],
) -> Iterator[Statement]:
    """Adds to `new` each definition that it stores."""
    referrer = Referrer()
    yield from _state(before.state if before else None, after, referrer)
    yield from _mappings(before, after)
    if before is None or before.seed is not after.seed:
        yield _PUT_SEED, (after.id, after.state.seed, after.seed.secret, after.head.number)
    if sealed:
        yield from _entry(after.id, sealed)
        referrer.definitions |= sealed.definitions
    for reference, definition in referrer.definitions.items():
        if (after.id, reference) not in stored:
            new.append((after.id, reference))
            yield _PUT_FRAGMENT, (after.id, reference, _packed(definition))


@lru_cache(maxsize=1_024)
def _packed(definition: ItemDefinition) -> bytes:
    return pack(json.encode(definition))


def _state(was: GameState | None, after: Campaign, referrer: Referrer) -> Iterator[Statement]:
    shape = shape_of(type(after.state))
    own = members.own_part(shape, after.state)
    if own != members.own_part(shape, was):
        yield _PUT_CAMPAIGN, (after.id, after.guild_id, json.encode(referrer.refer(own)))
        yield from _channels(was.channels if was else {}, after)
    changed = members.changed_rows(shape, "", was, after.state)
    for position, row in enumerate(changed, after.head.number * _POSITIONS_PER_ENTRY):
        if row.value is None:
            yield _DROP_MEMBER, (after.id, row.collection, row.id)
        else:
            state = json.encode(referrer.refer(row.value)).decode()
            yield _PUT_MEMBER, (after.id, row.collection, row.id, position, state)


def _mappings(before: Campaign | None, after: Campaign) -> Iterator[Statement]:
    for name in MAPPINGS:
        was, now = getattr(before, name, {}), getattr(after, name)
        for key, _, value in changed_members(was, now) if was is not now else ():
            if value is None:
                yield _DROP[name], (after.id, key)
            else:
                yield _PUT[name], (after.id, key, json.encode(value))


def _entry(campaign_id: int, sealed: SealedEntry) -> Iterator[Statement]:
    entry = sealed.entry
    interaction = int(entry.interaction) if entry.interaction else None
    topics = f" {' '.join(sealed.topics)} "
    row = campaign_id, entry.number, interaction, entry.time, topics
    yield _APPEND, (*row, _ROOM_FOR_RECEIPT, bytes.fromhex(sealed.hash), pack(sealed.body))
    for reference, changes in sealed.more.items():
        yield _PUT_FRAGMENT, (campaign_id, reference, pack(changes))


def _channels(was: Mapping[int, bool], after: Campaign) -> Iterator[Statement]:
    for channel in was.keys() - after.state.channels.keys():
        yield "DELETE FROM channels WHERE id = ?", (channel,)
    for channel in after.state.channels.keys() - was.keys():
        yield _PUT_CHANNEL, (channel, after.id)
