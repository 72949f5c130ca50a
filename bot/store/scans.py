"""Reading a whole ledger in order, a little at a time, so that no read holds a snapshot."""

import asyncio
import re
from collections.abc import AsyncIterator, Container, Iterator, Sequence
from operator import attrgetter
from typing import Any

from msgspec import json

from bot.ledger.references import references_in_any
from bot.ledger.written import Fragment, Row
from bot.store.fragments import Fragments
from bot.store.packing import unpack
from bot.store.sql import Reader

ENTRIES_PER_QUERY = 500
BYTES_PER_LIST = 2**20  # passed only by the list's last member
_FRAGMENTS_PER_LIST = 32

# Only the body's last member can be this, so the rest of it need not be decoded.
_MORE = re.compile(rb',"more":(\[(?:"[0-9a-f]{32}",?)+\])\}\Z')
_body = attrgetter("body")


class Scan:
    def __init__(self, reader: Reader, fragments: Fragments, campaign_id: int) -> None:
        self._reader = reader
        self._fragments = fragments
        self._campaign_id = campaign_id
        self._given: set[str] = set()  # the definitions so far

    async def rows(self, last: int) -> AsyncIterator[list[Row]]:
        for start in range(1, last + 1, ENTRIES_PER_QUERY):
            packed = await self._reader.fetch(
                "SELECT number, hash, body FROM entries "
                "WHERE campaign_id = ? AND number BETWEEN ? AND ? ORDER BY number",
                (self._campaign_id, start, min(start + ENTRIES_PER_QUERY - 1, last)),
            )
            remaining = iter(packed)
            while some := await asyncio.to_thread(_unpack_some, remaining):
                yield some

    async def lines(self, last: int) -> AsyncIterator[Sequence[Row | Fragment]]:
        async for rows in self.rows(last):
            needed, continued = await asyncio.to_thread(_needs, rows)
            async for definitions in self._definitions(needed):
                yield definitions
            start = 0
            for index, more in continued:
                yield rows[start:index]
                start = index
                async for changes in self._read(more, _FRAGMENTS_PER_LIST):
                    needed = await asyncio.to_thread(references_in_any, map(_body, changes))
                    async for definitions in self._definitions(needed):
                        yield definitions
                    yield changes
            yield rows[start:]

    async def fragments(self, but: Container[str]) -> AsyncIterator[list[Fragment]]:
        last = ""
        while rows := await self._reader.fetch(
            "SELECT reference FROM fragments WHERE campaign_id = ? AND reference > ? "
            "ORDER BY reference LIMIT ?",
            (self._campaign_id, last, ENTRIES_PER_QUERY),
        ):
            (last,) = rows[-1]
            references = [reference for (reference,) in rows if reference not in but]
            async for some in self._read(references, _FRAGMENTS_PER_LIST):
                yield some

    async def _definitions(self, needed: Sequence[str]) -> AsyncIterator[list[Fragment]]:
        new = [reference for reference in needed if reference not in self._given]
        self._given.update(new)
        async for some in self._read(new, ENTRIES_PER_QUERY):
            yield some

    async def _read(self, references: Sequence[str], size: int) -> AsyncIterator[list[Fragment]]:
        for start in range(0, len(references), size):
            found = await self._fragments.bodies(
                self._campaign_id, references[start : start + size]
            )
            yield [Fragment(*each) for each in found.items()]


def _unpack_some(packed: Iterator[Sequence[Any]]) -> list[Row]:
    rows, size = [], 0
    for number, stated, body in packed:
        rows.append(Row(number, stated.hex(), unpacked := unpack(body)))
        size += len(unpacked)
        if size > BYTES_PER_LIST:
            break
    return rows


def _needs(rows: Sequence[Row]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """Their definitions, and the index of each whose changes go on in fragments, with those."""
    bodies = list(map(_body, rows))
    continued = [
        (index, json.decode(more[1]))
        for index, body in enumerate(bodies)
        if body.endswith(b'"]}') and (more := _MORE.search(body))
    ]
    return references_in_any(bodies), continued
