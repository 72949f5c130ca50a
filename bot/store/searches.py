"""Finding entries by their topics and times, without reading their bodies."""

from bot.ledger.topics import character, kind
from bot.model.frozen import Frozen
from bot.store.sql import Reader

NEWEST = 2**62

# Entries are in order of time, so bisecting by number saves every write an index on time.
_FIRST_AT = """
    WITH RECURSIVE bounds (low, high) AS (
        SELECT CAST(1 AS BIGINT), CAST(? AS BIGINT) + 1
        UNION ALL
        SELECT
            CASE WHEN time < ? THEN number + 1 ELSE low END,
            CASE WHEN time < ? THEN high ELSE number END
        FROM bounds JOIN entries ON campaign_id = ? AND number = (low + high) / 2
        WHERE low < high
    )
    SELECT max(low) FROM bounds
"""
# The host's own entries have no interaction. Not being play, they neither make nor fill a gap.
_AFTER_GAP = """
    SELECT number FROM entries AS later
    WHERE campaign_id = ? AND number <= ? AND interaction_id IS NOT NULL AND time - ? >= (
        SELECT time FROM entries
        WHERE campaign_id = later.campaign_id AND number < later.number
            AND interaction_id IS NOT NULL
        ORDER BY number DESC LIMIT 1
    )
    ORDER BY number DESC LIMIT 1
"""
_OF_INTERACTION = "SELECT number FROM entries WHERE interaction_id = ? AND campaign_id = ?"
_ON_SERVER = """
    SELECT campaign_id, hash FROM entries
    WHERE campaign_id IN (SELECT id FROM campaigns WHERE guild_id = ?) AND number = ?
"""


class Search(Frozen):
    """Entries from `first` to `last`, both included, that are about all of the topics."""

    first: int = 1
    last: int = NEWEST
    topics: tuple[str, ...] = ()
    item_fragment: str | None = None  # a part of the key of an item's name
    character: int | None = None
    any_character: bool = False
    every_undo: bool = False  # whichever characters it touches

    def numbers(self, campaign_id: int, order: str) -> tuple[str, list[object]]:
        """A query for their numbers, which the index of topics can answer alone."""
        patterns = [f"% {topic} %" for topic in self.topics]  # a name's key has no LIKE marks
        if self.item_fragment:
            patterns.append(f"% i:%{self.item_fragment}%")  # items come last among the topics
        tests = " AND topics LIKE ?" * len(patterns)
        if self.character is not None or self.any_character:
            who = "% c%" if self.character is None else f"% {character(self.character)} %"
            either = [who, f" {kind('undo')} %"] if self.every_undo else [who]
            tests += f" AND ({' OR '.join(['topics LIKE ?'] * len(either))})"
            patterns += either
        return (
            "SELECT number FROM entries WHERE campaign_id = ? AND number BETWEEN ? AND ?"
            f"{tests} ORDER BY number {order} LIMIT ? OFFSET ?",
            [campaign_id, self.first, self.last, *patterns],
        )


class EntryIndex:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    async def newest(self, campaign_id: int, search: Search, skip: int = 0) -> int | None:
        sql, values = search.numbers(campaign_id, "DESC")
        return await self._number(sql, *values, 1, skip)

    async def first_at(self, campaign_id: int, time: int, head: int) -> int:
        """The first entry at or after this Unix time, or `head + 1` if there is none."""
        return await self._number(_FIRST_AT, head, time, time, campaign_id) or 1

    async def after_gap(self, campaign_id: int, last: int, seconds: int) -> int:
        """The latest entry up to `last` that follows a gap of this length, or else the first."""
        return await self._number(_AFTER_GAP, campaign_id, last, seconds) or 1

    async def of_interaction(self, campaign_id: int, interaction_id: int) -> int | None:
        return await self._number(_OF_INTERACTION, interaction_id, campaign_id)

    async def hashes_on_server(self, guild_id: int, number: int) -> dict[int, str]:
        """The hash of the entry with this number, by the id of each campaign that has one."""
        rows = await self._reader.fetch(_ON_SERVER, (guild_id, number))
        return {campaign_id: stated.hex() for campaign_id, stated in rows}

    async def _number(self, sql: str, *values: object) -> int | None:
        return next((number for (number,) in await self._reader.fetch(sql, values)), None)
