"""Deleting a campaign's rows for good, a few at a time so that other writes hardly wait."""

import aiosqlite

from bot.store.writer import Statement, Writer

ROWS_PER_COMMIT = 100

# Each table that holds campaigns' rows, with its key. What people typed goes first.
_TABLES = """
    SELECT t.name, (SELECT group_concat(name) FROM pragma_table_info(t.name) WHERE pk)
    FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND c.name = 'campaign_id' ORDER BY t.name != 'texts'
"""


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
    def __init__(self, writer: Writer, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader

    async def finish(self) -> None:
        """Complete every purge that has begun, in this run or in one that was killed."""
        begun = await self._reader.execute_fetchall("SELECT id FROM purges")
        for (campaign_id,) in begun:
            for table, key in await self._reader.execute_fetchall(_TABLES):
                await self._empty(table, key, campaign_id)
            await self._writer.write(("DELETE FROM campaigns WHERE id = ?", (campaign_id,)))
        if begun:
            await self._writer.scrub()

    async def _empty(self, table: str, key: str, campaign_id: int) -> None:
        rows = f"SELECT {key} FROM {table} WHERE campaign_id = ?"
        deletion = f"DELETE FROM {table} WHERE ({key}) IN ({rows} LIMIT {ROWS_PER_COMMIT})"
        while await self._reader.execute_fetchall(f"{rows} LIMIT 1", (campaign_id,)):
            await self._writer.write((deletion, (campaign_id,)))
