"""Reading the JSON that entries and members refer to by hash."""

import asyncio
from collections.abc import Collection, Mapping

import aiosqlite
from cachetools import LRUCache
from msgspec import json

from bot.model.items import ItemDefinition
from bot.store.packing import unpack

MAX_CACHED_DEFINITIONS = 10_000
_PER_QUERY = 500

# The rows come as one value, because SQLite's thread must wait for the GIL after every row.
_READ = """
    SELECT json_group_object(reference, hex(body)) FROM fragments
    WHERE campaign_id = ? AND reference IN (SELECT value FROM json_each(?))
"""


class Fragments:
    """What is not stored is left out of each answer."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._definitions = LRUCache[str, ItemDefinition](MAX_CACHED_DEFINITIONS)

    async def bodies(self, campaign_id: int, references: Collection[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        wanted = list(references)
        for start in range(0, len(wanted), _PER_QUERY):
            some = json.encode(wanted[start : start + _PER_QUERY]).decode()
            ((packed,),) = await self._connection.execute_fetchall(_READ, (campaign_id, some))
            found |= await asyncio.to_thread(_unpacked, packed)
        return found

    async def definitions(
        self, campaign_id: int, references: Collection[str]
    ) -> dict[str, ItemDefinition]:
        """Campaigns share the decoded copies, since a hash means the same in all of them."""
        found = {
            each: definition for each in references if (definition := self._definitions.get(each))
        }
        if missing := [each for each in references if each not in found]:
            read = await asyncio.to_thread(_decoded, await self.bodies(campaign_id, missing))
            self._definitions.update(read)
            found |= read
        return found


def _unpacked(packed: str) -> dict[str, bytes]:
    return {
        reference: unpack(bytes.fromhex(body)) for reference, body in json.decode(packed).items()
    }


def _decoded(bodies: Mapping[str, bytes]) -> dict[str, ItemDefinition]:
    return {reference: json.decode(body, type=ItemDefinition) for reference, body in bodies.items()}
