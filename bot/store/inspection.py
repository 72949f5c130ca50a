"""Reading a whole database as it stood at one moment, for the operator's tools."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.model.campaign import Campaign
from bot.model.refusals import Refusal
from bot.store.address import Location
from bot.store.connection import newest_format
from bot.store.database import database_at
from bot.store.loader import Loader
from bot.store.records import Records
from bot.store.sql import Reader


class Inspection:
    def __init__(self, reader: Reader) -> None:
        self.records = Records(reader)
        self._reader = reader

    async def campaign_ids(self) -> list[int]:
        found = await self._reader.fetch(
            "SELECT id FROM campaigns EXCEPT SELECT id FROM purges ORDER BY id"
        )
        return [campaign_id for (campaign_id,) in found]

    async def campaign(self, campaign_id: int) -> Campaign:
        campaign, _ = await Loader(self._reader).read(campaign_id)
        if campaign is None:
            raise Refusal("Its first rows are missing.")
        return campaign


@asynccontextmanager
async def inspection(location: Location) -> AsyncIterator[Inspection]:
    async with database_at(location).snapshot() as (reader, version):
        if version < newest_format():
            raise Refusal(f"{location} is in an older format. Start the bot once to upgrade it.")
        yield Inspection(reader)
