"""Cutting a long stream of ledger rows into files that Discord will accept."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Callable

from bot.model.frozen import Frozen
from bot.model.text import name_key

LARGEST_PART = 10 * 2**20


class Upload(Frozen):
    name: str
    data: bytes


class Layout(Frozen):
    stem: str
    suffix: str
    opening: Callable[[int], bytes]  # of each part, by its number
    separator: bytes
    closing: bytes


def file_stem(campaign_name: str, what: str) -> str:
    plain = "".join(c for c in name_key(campaign_name) if c.isascii() and c.isalnum())
    return f"{plain or 'campaign'}-{what}"


async def parts(layout: Layout, rows: AsyncIterator[bytes], limit: int) -> AsyncIterator[Upload]:
    """Only one part is in memory at a time."""
    limit = min(limit, LARGEST_PART)
    number, part, is_empty = 1, bytearray(layout.opening(1)), True
    async for row in rows:
        full = len(part) + len(layout.separator) + len(row) + len(layout.closing) > limit
        if full and (number == 1 or not is_empty):
            yield await _finished(layout, number, part, limit)
            number += 1
            part, is_empty = bytearray(layout.opening(number)), True
        part += row if is_empty else layout.separator + row
        is_empty = False
    yield await _finished(layout, number, part, limit)


async def _finished(layout: Layout, number: int, part: bytearray, limit: int) -> Upload:
    name = layout.stem + (f"-part{number}" if number > 1 else "") + layout.suffix
    part += layout.closing
    if len(part) <= limit:
        return Upload(name, bytes(part))
    return Upload(f"{name}.gz", await asyncio.to_thread(gzip.compress, part, 6))
