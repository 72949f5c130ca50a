"""Reading a whole ledger in order, a little at a time, so that no read holds a snapshot."""

import asyncio
import re
from collections.abc import AsyncIterator, Container, Iterator, Sequence
from typing import Any

from msgspec import json

from bot.ledger.written import Fragment, Row
from bot.store.fragments import Fragments
from bot.store.packing import unpack
from bot.store.sql import Reader

ENTRIES_PER_QUERY = 500
BYTES_PER_LIST = 2**20  # passed only by the list's last member
_FRAGMENTS_PER_LIST = 32
_REFERENCES_PER_QUERY = 16 * _FRAGMENTS_PER_LIST

# Only the body's last member can be this, so the rest of it need not be decoded.
_MORE = re.compile(rb',"more":(\[(?:"[0-9a-f]{32}",?)+\])\}\Z')


class Scan:
    def __init__(self, reader: Reader, fragments: Fragments, campaign_id: int) -> None:
        self._reader = reader
        self._fragments = fragments
        self._campaign_id = campaign_id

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
        """Every definition comes first, which is quicker than finding each entry's own."""
        async for fragments in self.fragments(but=()):
            yield [each for each in fragments if not each.is_changes]
        async for rows in self.rows(last):
            start = 0
            for index, more in _continued(rows):
                yield rows[start:index]
                start = index
                async for changes in self._read(more):
                    yield changes
            yield rows[start:]

    async def fragments(self, but: Container[str]) -> AsyncIterator[list[Fragment]]:
        last = ""
        while rows := await self._reader.fetch(
            "SELECT reference FROM fragments WHERE campaign_id = ? AND reference > ? "
            "ORDER BY reference LIMIT ?",
            (self._campaign_id, last, _REFERENCES_PER_QUERY),
        ):
            (last,) = rows[-1]
            references = [reference for (reference,) in rows if reference not in but]
            async for some in self._read(references):
                yield some

    async def _read(self, references: Sequence[str]) -> AsyncIterator[list[Fragment]]:
        for start in range(0, len(references), _FRAGMENTS_PER_LIST):
            some = references[start : start + _FRAGMENTS_PER_LIST]
            found = await self._fragments.bodies(self._campaign_id, some)
            yield [Fragment(*each) for each in found.items()]


def _unpack_some(packed: Iterator[Sequence[Any]]) -> list[Row]:
    rows, size = [], 0
    for number, stated, body in packed:
        rows.append(Row(number, stated.hex(), unpacked := unpack(body)))
        size += len(unpacked)
        if size > BYTES_PER_LIST:
            break
    return rows


def _continued(rows: Sequence[Row]) -> list[tuple[int, list[str]]]:
    """The index of each whose changes go on in fragments, with those."""
    return [
        (index, json.decode(more[1]))
        for index, row in enumerate(rows)
        if row.body.endswith(b'"]}') and (more := _MORE.search(row.body))
    ]
