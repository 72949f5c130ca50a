"""Cutting a long stream of rows into files that Discord will accept."""

import asyncio
import re
import zlib
from bisect import bisect_right
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import accumulate

from bot.model.frozen import Frozen
from bot.model.text import name_key

LARGEST_PART = 10 * 2**20
BATCH_BYTES = 2**18

_PIECE = re.compile(r"\.gz\.(\d{3})")
_GZIP = 16 + zlib.MAX_WBITS


class Upload(Frozen):
    name: str
    data: bytes


class FileLayout(Frozen):
    stem: str
    suffix: str
    opening: Callable[[int], bytes | Iterable[bytes]]  # of each part; a long one comes in chunks
    separator: bytes
    closing: bytes


class Divider(Frozen):
    """Comes among the rows, to end one list of them and begin the next."""

    text: bytes


def file_stem(campaign_name: str, what: str) -> str:
    plain = "".join(c for c in name_key(campaign_name) if c.isascii() and c.isalnum())
    return f"{plain or 'campaign'}-{what}"


def piece_number(filename: str) -> int | None:
    """For a file that is one numbered piece of a gzip file."""
    found = _PIECE.search(filename)
    return int(found[1]) if found else None


async def parts(
    layout: FileLayout, batches: AsyncIterator[Sequence[bytes] | Divider], limit: int
) -> AsyncIterator[Upload]:
    """Each part has as many whole rows as fit. Only one file is in memory at a time."""
    limit, filled = min(limit, LARGEST_PART), (batch async for batch in batches if batch)
    number, batch = 0, await anext(filled, None)
    while number == 0 or batch is not None:
        number += 1
        suffix = (f"-part{number}" if number > 1 else "") + layout.suffix
        part = _Part(layout.stem + suffix, limit)
        async for chunk in _in_thread(layout.opening(number)):
            await part.write(chunk)
            for piece in part.full_pieces():
                yield piece
        lead, fewest = b"", int(number > 1)
        while batch is not None:
            rows, lead = ([batch.text], b"") if isinstance(batch, Divider) else (batch, lead)
            room = part.room - len(lead) - len(layout.closing)
            taken = max(fewest, _how_many_fit(rows, layout.separator, room))
            if taken:
                await part.write(lead + layout.separator.join(rows[:taken]))
            if taken < len(rows):
                batch = rows[taken:] if taken else batch
                break
            lead = b"" if isinstance(batch, Divider) else layout.separator
            fewest, batch = 0, await anext(filled, None)
        await part.write(layout.closing)
        for upload in part.finish():
            yield upload
            del upload  # before the next file is made


def _how_many_fit(rows: Sequence[bytes], separator: bytes, room: int) -> int:
    ends = accumulate([len(row) + len(separator) for row in rows])
    return bisect_right(list(ends), room + len(separator))


async def _in_thread(chunks: bytes | Iterable[bytes]) -> AsyncIterator[bytes]:
    """The chunks are made in a thread, so that a huge campaign does not stall the others."""
    remaining = iter([chunks] if isinstance(chunks, bytes) else chunks)

    def batch() -> bytes:
        joined = bytearray()
        while len(joined) < BATCH_BYTES and (chunk := next(remaining, None)) is not None:
            joined += chunk
        return bytes(joined)

    while joined := await asyncio.to_thread(batch):
        yield joined


class _Part:
    """Plain text if that fits the limit, or else gzip, which is cut into pieces if it must be."""

    def __init__(self, name: str, limit: int) -> None:
        self._name, self._limit = name, limit
        self._buffer = BytesIO()  # unlike a bytearray, it gives up its bytes without a copy
        self._gzip: zlib._Compress | None = None
        self._pieces = 0

    @property
    def room(self) -> int:
        """For more plain text."""
        return 0 if self._gzip else self._limit - self._buffer.tell()

    async def write(self, data: bytes) -> None:
        if len(data) <= self.room:
            self._buffer.write(data)
        else:
            await asyncio.to_thread(self._compress, data)

    def full_pieces(self) -> Iterator[Upload]:
        while self._buffer.tell() > self._limit:
            yield self._piece()

    def finish(self) -> Iterator[Upload]:
        if self._gzip:
            self._buffer.write(self._gzip.flush())
        yield from self.full_pieces()
        if self._pieces:
            yield self._piece()
        else:
            yield Upload(self._name + (".gz" if self._gzip else ""), self._take())

    def _compress(self, data: bytes) -> None:
        if self._gzip is None:
            self._gzip = zlib.compressobj(wbits=_GZIP)
            plain = self._take()
            self._buffer.write(self._gzip.compress(plain))
        self._buffer.write(self._gzip.compress(data))

    def _piece(self) -> Upload:
        self._pieces += 1
        return Upload(f"{self._name}.gz.{self._pieces:03}", self._take())

    def _take(self) -> bytes:
        taken, self._buffer = self._buffer, BytesIO()
        taken.seek(self._limit)
        self._buffer.write(taken.read())
        taken.truncate(self._limit)
        return taken.getvalue()
