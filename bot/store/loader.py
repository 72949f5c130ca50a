"""Reading whole campaigns. Those that are wanted at the same moment share one query."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

from msgspec import Raw, ValidationError, json

from bot.ledger.references import decode, may_refer, references_in_any
from bot.ledger.shapes import Members, shape_at, shape_of
from bot.model.campaign import Campaign, Head, Person, Seed, Text
from bot.model.cards import Card
from bot.model.items import ItemDefinition, Stack
from bot.model.state import GameState
from bot.store import members
from bot.store.fragments import MAX_CACHED_DEFINITIONS, Fragments
from bot.store.rows import MAPPINGS
from bot.store.sql import Dialect, Reader

Loaded = tuple[Campaign | None, set[int]]

_BYTES_BETWEEN_PAUSES = 20_000
_SHARED_STACKS = 8_000
_STACKS_AT_ONCE = MAX_CACHED_DEFINITIONS // 2  # so that all their definitions stay in that cache
_PAGE_ROWS = 5_000
_read_latest = json.Decoder(list[tuple[int, str, str | None]]).decode  # number, hash, receipt
_read_collections = json.Decoder(dict[str, Raw]).decode
_read_members = json.Decoder(list[tuple[int, str, Raw]]).decode  # position, id, state
_read_cards = json.Decoder(dict[str, Card]).decode


def _page(sql: Dialect, table: str, where: str) -> str:
    return f"""(
        SELECT {sql.as_bytes(sql.gather_by("id", sql.as_json(sql.as_text("state"))))}
        FROM (SELECT id, state FROM {table} WHERE {where} ORDER BY id LIMIT {_PAGE_ROWS}) AS page
    )"""


@cache
def _campaigns(sql: Dialect) -> str:
    """Each campaign comes as one row, because SQLite's thread must wait for the GIL after each."""
    # Members are joined as text, since JSON functions would parse each one twice.
    member = f"'[' || position || ',' || {sql.quoted('id')} || ',' || state || ']'"
    collection = f"{sql.quoted('collection')} || ':[' || listed || ']'"
    collections = f"'{{' || coalesce({sql.joined(collection)}, '') || '}}'"
    return f"""
        SELECT c.id, c.guild_id, {sql.revision("c.id")}, c.state,
            (SELECT secret FROM seeds WHERE campaign_id = c.id ORDER BY id DESC LIMIT 1),
            (SELECT {sql.gather(sql.array(f"number, {sql.as_hex('hash')}, receipt"))} FROM (
                SELECT number, hash, receipt FROM entries WHERE campaign_id = c.id
                ORDER BY number DESC LIMIT 5
            ) AS latest),
            (SELECT {sql.as_bytes(collections)} FROM (
                SELECT collection, {sql.joined(member)} AS listed
                FROM members WHERE campaign_id = c.id GROUP BY collection
            ) AS collections),
            {", ".join(_page(sql, name, "campaign_id = c.id") for name in MAPPINGS)}
        FROM campaigns AS c WHERE c.id {sql.among}
    """


@cache
def _read_page(kind: Any) -> Callable[[bytes], dict[int, Any]]:
    return json.Decoder(dict[int, kind]).decode


@lru_cache(maxsize=4_096)
def _collection_at(path: str) -> Members:
    shape = shape_at(shape_of(GameState), path)
    if not isinstance(shape, Members):
        raise ValidationError(f"The game state has no collection {path!r}")
    return shape


class Loader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._fragments = Fragments(reader)
        self._wanted: list[int] = []
        self._next: asyncio.Task[dict[int, Sequence[Any]]] | None = None
        self._querying = asyncio.Lock()
        # Many packs hold the same things, and one copy of each is quicker and smaller.
        decode_stack = partial(decode, kind=Stack, definitions=self._fragments.decoded)
        self._stack = lru_cache(_SHARED_STACKS)(decode_stack)

    async def read(self, campaign_id: int) -> Loaded:
        """Also returns which of its last entries have no receipt, as after a crash."""
        self._wanted.append(campaign_id)
        if self._next is None:
            self._next = asyncio.create_task(self._query())
        found = (await asyncio.shield(self._next)).get(campaign_id)
        return await self._decoded(*found) if found else (None, set())

    async def _query(self) -> dict[int, Sequence[Any]]:
        async with self._querying:
            wanted, self._wanted, self._next = self._wanted, [], None
            rows = await self._reader.fetch(_campaigns(self._reader.dialect), (wanted,))
        return {row[0]: row for row in rows}

    async def _decoded(
        self,
        campaign_id: int,
        guild_id: int,
        revision: int,
        own: bytes,
        secret: bytes | None,
        listed: str,
        collections: bytes,
        *mappings: bytes,
    ) -> Loaded:
        latest = _read_latest(listed)
        if not latest or not secret:
            return None, set()
        state = await self._state(campaign_id, own, collections)
        number, head, _ = max(latest)
        people, texts, definitions, cards = mappings
        campaign = Campaign(
            campaign_id,
            guild_id,
            state,
            Seed(secret),
            Head(number, head),
            await self._numbered(campaign_id, "people", Person, people),
            await self._numbered(campaign_id, "texts", Text, texts),
            await self._numbered(campaign_id, "definitions", ItemDefinition, definitions),
            _read_cards(cards),
            revision=revision,
        )
        return campaign, {number for number, _, seen in latest if not seen}

    async def _numbered(self, campaign_id: int, name: str, kind: Any, first: bytes) -> Any:
        """Rows are never taken out of these tables, so later pages need no snapshot."""
        found = page = _read_page(kind)(first)
        while len(page) == _PAGE_ROWS:
            sql = "SELECT " + _page(self._reader.dialect, name, "campaign_id = ? AND id > ?")
            ((rows,),) = await self._reader.fetch(sql, (campaign_id, max(page)))
            page = _read_page(kind)(rows)
            found.update(page)
        return found

    async def _state(self, campaign_id: int, own: bytes, listed: bytes) -> GameState:
        root, collections, decoded = shape_of(GameState), {}, 0
        for path, rows in _read_collections(listed).items():
            if decoded > _BYTES_BETWEEN_PAUSES:
                decoded = 0
                await asyncio.sleep(0)  # a huge campaign must not stall the others
            collections[path] = await self._collection(campaign_id, _collection_at(path), rows)
            decoded += len(rows)
        (state,) = await self._resolved(campaign_id, [own], GameState)
        assembled: GameState = members.assembled(root, "", state, collections)
        return assembled

    async def _collection(self, campaign_id: int, shape: Members, rows: Raw) -> dict[Any, Any]:
        _, steps, raws = zip(*sorted(_read_members(rows)), strict=True)
        kind, states = members.member_kind(shape), list(map(bytes, raws))
        if kind is Stack:
            values = []
            for start in range(0, len(states), _STACKS_AT_ONCE):
                some = states[start : start + _STACKS_AT_ONCE]
                values += await self._shared_stacks(campaign_id, some)
        else:
            values = await self._resolved(campaign_id, states, kind)
        return dict(zip(map(shape.parse_key, steps), values, strict=True))

    async def _shared_stacks(self, campaign_id: int, states: list[bytes]) -> list[Any]:
        with suppress(ValidationError):  # a definition is yet to be read
            return list(map(self._stack, states))
        await self._fragments.definitions(campaign_id, references_in_any(states))
        return list(map(self._stack, states))

    async def _resolved(self, campaign_id: int, states: Sequence[bytes], kind: Any) -> list[Any]:
        definitions = {}
        if referring := list(filter(may_refer, states)):
            definitions = await self._fragments.definitions(
                campaign_id, references_in_any(referring)
            )
        return [decode(own_json, kind, definitions) for own_json in states]
