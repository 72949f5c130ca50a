"""Very many statements, kept compressed until the writer takes them."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import msgpack

from bot.store.writer import Bulk, Row, Statement

_ROWS_PER_CHUNK = 1_000


class Spool:
    """It can be read more than once, as the writer does when it retries a job."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._chunks: list[tuple[tuple[str | Bulk, ...], bytes]] = []
        remaining = iter(statements)
        while some := list(islice(remaining, _ROWS_PER_CHUNK)):
            sql, rows = zip(*some, strict=True)
            self._chunks.append((sql, zlib.compress(msgpack.encode(rows), 1)))

    def __iter__(self) -> Iterator[Statement]:
        for sql, packed in self._chunks:
            rows: list[Row] = msgpack.decode(zlib.decompress(packed))
            yield from zip(sql, rows, strict=True)
