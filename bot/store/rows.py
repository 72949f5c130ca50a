"""A campaign as database rows, in both directions."""

import asyncio
from collections.abc import Iterator, Mapping
from typing import Any

import aiosqlite
from msgspec import json

from bot.ledger.entries import Sealed
from bot.ledger.topics import topics_of
from bot.model.campaign import Campaign, Head, Person, Seed, Text
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Spec
from bot.model.table import Table
from bot.store.writer import Statement

# Each of these tables holds one of a campaign's mappings, as (campaign_id, id, state).
_MAPPINGS: dict[str, json.Decoder[Any]] = {
    "characters": json.Decoder(Character),
    "people": json.Decoder(Person),
    "texts": json.Decoder(Text),
    "definitions": json.Decoder(Spec),
    "cards": json.Decoder(Card),
}
_PUT = {
    name: f"INSERT INTO {name} (campaign_id, id, state) VALUES (?, ?, ?) "
    "ON CONFLICT DO UPDATE SET state = excluded.state"
    for name in _MAPPINGS
}
_DROP = {name: f"DELETE FROM {name} WHERE campaign_id = ? AND id = ?" for name in _MAPPINGS}
_PUT_CAMPAIGN = (
    "INSERT INTO campaigns VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET state = excluded.state"
)
_APPEND = "INSERT INTO entries VALUES (?, ?, ?, ?, NULL, ?, ?)"

# One statement, so that it reads one snapshot.
_LOAD = " UNION ALL ".join(
    [
        "SELECT 'campaign', guild_id, state FROM campaigns WHERE id = ?1",
        "SELECT 'seed', max(id), secret FROM seeds WHERE campaign_id = ?1",
        "SELECT * FROM (SELECT 'head', number, hash FROM entries WHERE campaign_id = ?1 ORDER BY "
        "number DESC LIMIT 1)",
        "SELECT 'unseen', number, NULL FROM (SELECT number, receipt FROM entries "
        "WHERE campaign_id = ?1 ORDER BY number DESC LIMIT 5) WHERE receipt IS NULL",
        *(f"SELECT '{name}', id, state FROM {name} WHERE campaign_id = ?1" for name in _MAPPINGS),
    ]
)
_BYTES_BETWEEN_PAUSES = 100_000
_table_decoder = json.Decoder(Table)


def statements(before: Campaign | None, after: Campaign, sealed: Sealed | None) -> list[Statement]:
    """What turns the stored `before` into `after`. Untouched values are the same objects."""
    rows: list[Statement] = []
    if before is None or _shared(before.table) != _shared(after.table):
        rows.append((_PUT_CAMPAIGN, (after.id, after.guild_id, json.encode(_shared(after.table)))))
        rows += _channels(before.table.channels if before else {}, after)
    if before is None or before.seed is not after.seed:
        rows.append(
            ("INSERT INTO seeds VALUES (?, ?, ?)", (after.id, after.table.seed, after.seed.secret))
        )
    for name in _MAPPINGS:
        was, now = _mapping(before, name), _mapping(after, name)
        if was is not now:
            rows += [
                (_PUT[name], (after.id, key, json.encode(value)))
                for key, value in now.items()
                if was.get(key) is not value
            ]
            rows += [(_DROP[name], (after.id, key)) for key in was.keys() - now.keys()]
    if sealed:
        entry = sealed.entry
        interaction = int(entry.interaction) if entry.interaction else None
        topics = f" {' '.join(topics_of(entry))} "
        rows.append(
            (_APPEND, (after.id, entry.number, interaction, topics, sealed.hash, sealed.body))
        )
    return rows


async def read_campaign(
    connection: aiosqlite.Connection, campaign_id: int
) -> tuple[Campaign | None, set[int]]:
    """Also returns which of its last entries have no receipt, as after a crash."""
    unseen: set[int] = set()
    single: dict[str, tuple[Any, Any]] = {}
    mappings: dict[str, dict[Any, Any]] = {name: {} for name in _MAPPINGS}
    decoded = 0
    for name, key, state in await connection.execute_fetchall(_LOAD, (campaign_id,)):
        if name == "unseen":
            unseen.add(key)
        if name not in mappings:
            single[name] = key, state
            continue
        mappings[name][key] = _MAPPINGS[name].decode(state)
        decoded += len(state)
        if decoded > _BYTES_BETWEEN_PAUSES:
            decoded = 0
            await asyncio.sleep(0)  # a huge campaign must not stall the others
    if "campaign" not in single or "head" not in single:
        return None, unseen
    guild_id, state = single["campaign"]
    table = replace(_table_decoder.decode(state), characters=mappings.pop("characters"))
    return Campaign(
        campaign_id, guild_id, table, Seed(single["seed"][1]), Head(*single["head"]), **mappings
    ), unseen


def _shared(table: Table) -> Table:
    return replace(table, characters={}, stamp="")


def _mapping(campaign: Campaign | None, name: str) -> Mapping[Any, Any]:
    if campaign is None:
        return {}
    return campaign.table.characters if name == "characters" else getattr(campaign, name)


def _channels(was: Mapping[int, bool], after: Campaign) -> Iterator[Statement]:
    for channel in was.keys() - after.table.channels.keys():
        yield "DELETE FROM channels WHERE id = ?", (channel,)
    for channel in after.table.channels.keys() - was.keys():
        yield "INSERT INTO channels VALUES (?, ?)", (channel, after.id)
