"""Cutting a long stream of rows into files that Discord will accept."""

import asyncio
import re
import zlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from io import BytesIO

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
    layout: FileLayout, rows: AsyncIterator[bytes | Divider], limit: int
) -> AsyncIterator[Upload]:
    """Each part has as many whole rows as fit. Only one file is in memory at a time."""
    limit = min(limit, LARGEST_PART)
    number, row = 0, await anext(rows, None)
    while number == 0 or row is not None:
        number += 1
        suffix = (f"-part{number}" if number > 1 else "") + layout.suffix
        part = _Part(layout.stem + suffix, limit)
        async for chunk in _batches(layout.opening(number)):
            await part.write(chunk)
            for piece in part.full_pieces():
                yield piece
        separator, must_take = b"", number > 1
        while row is not None:
            text = row.text if isinstance(row, Divider) else separator + row
            if not part.write_if_room(text, spare=len(layout.closing)):
                if not must_take:
                    break
                await part.write(text)
            separator = b"" if isinstance(row, Divider) else layout.separator
            must_take, row = False, await anext(rows, None)
        await part.write(layout.closing)
        for upload in part.finish():
            yield upload


async def _batches(chunks: bytes | Iterable[bytes]) -> AsyncIterator[bytes]:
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

    def write_if_room(self, data: bytes, spare: int = 0) -> bool:
        """As plain text, leaving that many bytes free."""
        fits = not self._gzip and self._buffer.tell() + len(data) + spare <= self._limit
        if fits:
            self._buffer.write(data)
        return fits

    async def write(self, data: bytes) -> None:
        if not self.write_if_room(data):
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
