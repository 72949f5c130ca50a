"""Reading the JSON that entries and members refer to by hash."""

import asyncio
from collections.abc import Collection, Mapping

from cachetools import LRUCache
from msgspec import json

from bot.model.items import ItemDefinition
from bot.store.packing import unpack
from bot.store.sql import Reader

MAX_CACHED_DEFINITIONS = 10_000
_PER_QUERY = 500


class Fragments:
    """What is not stored is left out of each answer."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        sql = reader.dialect
        # The rows come as one value, because SQLite's thread must wait for the GIL after every row.
        self._read = (
            f"SELECT {sql.gather_by('reference', sql.as_hex('body'))} FROM fragments "
            f"WHERE campaign_id = ? AND reference {sql.among}"
        )
        self.decoded = LRUCache[str, ItemDefinition](MAX_CACHED_DEFINITIONS)

    async def bodies(self, campaign_id: int, references: Collection[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        wanted = list(references)
        for start in range(0, len(wanted), _PER_QUERY):
            some = wanted[start : start + _PER_QUERY]
            ((packed,),) = await self._reader.fetch(self._read, (campaign_id, some))
            found |= await asyncio.to_thread(_unpacked, packed)
        return found

    async def definitions(
        self, campaign_id: int, references: Collection[str]
    ) -> dict[str, ItemDefinition]:
        """Campaigns share the decoded copies, since a hash means the same in all of them."""
        found = {each: definition for each in references if (definition := self.decoded.get(each))}
        if missing := [each for each in references if each not in found]:
            found |= await asyncio.to_thread(_decoded, await self.bodies(campaign_id, missing))
            self.decoded.update(found)  # all of them, since some may have been evicted meanwhile
        return found


def _unpacked(packed: str) -> dict[str, bytes]:
    return {
        reference: unpack(bytes.fromhex(body)) for reference, body in json.decode(packed).items()
    }


def _decoded(bodies: Mapping[str, bytes]) -> dict[str, ItemDefinition]:
    return {reference: json.decode(body, type=ItemDefinition) for reference, body in bodies.items()}
