"""Reading a whole database as it stood at one moment, for the operator's tools."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.model.campaign import Campaign
from bot.model.refusals import Refusal
from bot.store.connection import format_of, newest_format, read_existing
from bot.store.loader import Loader
from bot.store.records import Records
from bot.store.sql import Reader
from bot.store.sqlite import SqliteReader


class Inspection:
    def __init__(self, connection: Reader) -> None:
        self.records = Records(connection)
        self._connection = connection

    async def campaign_ids(self) -> list[int]:
        found = await self._connection.fetch(
            "SELECT id FROM campaigns EXCEPT SELECT id FROM purges ORDER BY id"
        )
        return [campaign_id for (campaign_id,) in found]

    async def campaign(self, campaign_id: int) -> Campaign:
        campaign, _ = await Loader(self._connection).read(campaign_id)
        if campaign is None:
            raise Refusal("Its first rows are missing.")
        return campaign

    async def damage(self) -> list[str]:
        """What SQLite itself finds wrong with the file."""
        pages = await self._connection.fetch("PRAGMA integrity_check(5)")
        orphans = await self._connection.fetch(
            'SELECT DISTINCT "table" FROM pragma_foreign_key_check'
        )
        return [
            *(finding for (finding,) in pages if finding != "ok"),
            *(f"{table} has rows of a campaign that does not exist" for (table,) in orphans),
        ]


@asynccontextmanager
async def inspection(path: Path) -> AsyncIterator[Inspection]:
    async with read_existing(path) as connection:
        await connection.execute_fetchall("BEGIN")
        if await format_of(connection, path) < newest_format():
            raise Refusal(f"{path} is in an older format. Start the bot once to upgrade it.")
        yield Inspection(SqliteReader(connection))
