"""Reading whole campaigns. Those that are wanted at the same moment share one query."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any

import aiosqlite
from msgspec import Raw, json

from bot.model.campaign import Campaign, Head, Person, Seed, Text
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import Spec, Stack
from bot.model.table import Table

Loaded = tuple[Campaign | None, set[int]]

_BYTES_BETWEEN_PAUSES = 200_000


class _Stored(Frozen):
    """All of a campaign but its packs, which may be too much to decode in one go."""

    guild_id: int
    table: Table
    seed: str
    latest: list[tuple[int, str, int]]  # each entry's number, hash and whether it has a receipt
    characters: dict[int, Character]
    people: dict[int, Person]
    texts: dict[int, Text]
    definitions: dict[int, Spec]
    cards: dict[str, Card]


def _mapping(table: str) -> str:
    members = f"""SELECT group_concat('"' || id || '":' || state) FROM {table}"""
    return f"""',"{table}":{{' || coalesce(({members} WHERE campaign_id = c.id), '') || '}}'"""


# SQLite joins the stored JSON up, because its thread must wait for the GIL after every row.
_READ = f"""
    SELECT c.id, CAST(
        '{{"guild_id":' || guild_id || ',"table":' || state
        || ',"seed":"' || (
            SELECT hex(secret) FROM seeds WHERE campaign_id = c.id ORDER BY id DESC LIMIT 1
        )
        || '","latest":' || (
            SELECT json_group_array(json_array(number, hash, receipt IS NOT NULL)) FROM (
                SELECT number, hash, receipt FROM entries WHERE campaign_id = c.id
                ORDER BY number DESC LIMIT 5
            )
        )
        || {" || ".join(map(_mapping, ("characters", "people", "texts", "definitions", "cards")))}
        || '}}'
    AS BLOB), CAST((
        SELECT group_concat('[' || id || ',' || state || ']', char(10)) FROM packs
        WHERE campaign_id = c.id
    ) AS BLOB)
    FROM campaigns AS c WHERE c.id IN (SELECT value FROM json_each(?))
"""
_stored = json.Decoder(_Stored)
_pack = json.Decoder(tuple[int, dict[str, Raw]])
_stack = json.Decoder(Stack)


class Loader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._wanted: list[int] = []
        self._next: asyncio.Task[dict[int, Sequence[Any]]] | None = None
        self._querying = asyncio.Lock()

    async def read(self, campaign_id: int) -> Loaded:
        """Also returns which of its last entries have no receipt, as after a crash."""
        self._wanted.append(campaign_id)
        if self._next is None:
            self._next = asyncio.create_task(self._query())
        found = (await asyncio.shield(self._next)).get(campaign_id)
        return await _decoded(*found) if found and all(found) else (None, set())

    async def _query(self) -> dict[int, Sequence[Any]]:
        async with self._querying:
            wanted, self._wanted, self._next = self._wanted, [], None
            rows = await self._connection.execute_fetchall(_READ, (json.encode(wanted).decode(),))
        return {row[0]: row for row in rows}


async def _decoded(campaign_id: int, document: bytes, packs: bytes) -> Loaded:
    stored = _stored.decode(document)
    if not stored.latest:
        return None, set()
    characters, decoded = stored.characters, len(document)
    for line in BytesIO(packs):
        if decoded > _BYTES_BETWEEN_PAUSES:
            decoded = 0
            await asyncio.sleep(0)  # a huge campaign must not stall the others
        who, stacks = _pack.decode(line)
        pack = {key: _shared_stack(bytes(stack)) for key, stack in stacks.items()}
        characters[who] = replace(characters[who], pack=pack)
        decoded += len(line)
    number, head, _ = max(stored.latest)
    campaign = Campaign(
        campaign_id,
        stored.guild_id,
        replace(stored.table, characters=characters),
        Seed(bytes.fromhex(stored.seed)),
        Head(number, head),
        stored.people,
        stored.texts,
        stored.definitions,
        stored.cards,
    )
    return campaign, {number for number, _, seen in stored.latest if not seen}


@lru_cache(maxsize=8_000)
def _shared_stack(stored: bytes) -> Stack:
    """Many packs hold the same things, and one copy of each is quicker and smaller."""
    return _stack.decode(stored)
