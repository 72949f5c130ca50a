"""Deleting a campaign's rows for good, a few at a time so that other writes hardly wait."""

from bot.store import schema
from bot.store.connection import newest_format
from bot.store.shards import Shards
from bot.store.sql import Reader, Statement
from bot.store.writer import Writer

ROWS_PER_COMMIT = 100


def begin_purge(campaign_id: int) -> list[Statement]:
    """Once these commit, the campaign cannot be found or loaded, and `finish` does the rest."""
    return [
        ("INSERT INTO purges VALUES (?)", (campaign_id,)),
        *(
            (f"DELETE FROM {table} WHERE campaign_id = ?", (campaign_id,))
            for table in ("channels", "seeds", "people")
        ),
    ]


class Purges:
    def __init__(self, writer: Writer, reader: Reader, shards: Shards) -> None:
        self._writer = writer
        self._reader = reader
        self._shards = shards

    async def finish(self) -> None:
        """Complete every purge that has begun on these shards, even in a run that was killed."""
        found = await self._reader.fetch(
            "SELECT id, guild_id FROM purges JOIN campaigns USING (id)"
        )
        begun = [campaign_id for campaign_id, guild_id in found if self._shards.has(guild_id)]
        for campaign_id in begun:
            for table in _campaign_tables():
                await self._empty(table.name, ", ".join(table.key), campaign_id)
            await self._writer.write(("DELETE FROM campaigns WHERE id = ?", (campaign_id,)))
        if begun:
            await self._writer.scrub()

    async def _empty(self, table: str, key: str, campaign_id: int) -> None:
        rows = f"SELECT {key} FROM {table} WHERE campaign_id = ?"
        deletion = f"DELETE FROM {table} WHERE ({key}) IN ({rows} LIMIT {ROWS_PER_COMMIT})"
        while await self._reader.fetch(f"{rows} LIMIT 1", (campaign_id,)):
            await self._writer.write((deletion, (campaign_id,)))


def _campaign_tables() -> list[schema.Table]:
    """What people typed goes first."""
    holding = (table for table in schema.tables(newest_format()) if "campaign_id" in table.names)
    return sorted(holding, key=lambda table: table.name != "texts")
