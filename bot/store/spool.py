"""Very many statements, kept in a temporary file until the writer takes them."""

import weakref
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import SpooledTemporaryFile

from msgspec import msgpack

from bot.store.sql import Bulk, Row, Statement

_ROWS_PER_CHUNK = 1_000
_BYTES_IN_MEMORY = 2**20


class Spool:
    """It can be read more than once, as the writer does when it retries a job."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115 - closed with the spool
        weakref.finalize(self, self._file.close)
        self._chunks: list[tuple[tuple[str | Bulk, ...], int]] = []  # each with its length
        remaining = iter(statements)
        while some := list(islice(remaining, _ROWS_PER_CHUNK)):
            sql, rows = zip(*some, strict=True)
            self._chunks.append((sql, self._file.write(msgpack.encode(rows))))

    def __iter__(self) -> Iterator[Statement]:
        self._file.seek(0)
        for sql, length in self._chunks:
            rows: list[Row] = msgpack.decode(self._file.read(length))
            yield from zip(sql, rows, strict=True)


class Joined:
    """Several lists or spools as one, which can also be read more than once."""

    def __init__(self, *parts: Iterable[Statement]) -> None:
        self._parts = parts

    def __iter__(self) -> Iterator[Statement]:
        return chain(*self._parts)
