"""Where each campaign's ledger was last published."""

from bot.model.frozen import Frozen
from bot.store.sql import Reader
from bot.store.writer import Writer


class Reveal(Frozen):
    number: int
    channel_id: int
    message_id: int


class Reveals:
    def __init__(self, writer: Writer, reader: Reader) -> None:
        self._writer = writer
        self._reader = reader

    async def latest(self, campaign_id: int) -> Reveal | None:
        rows = await self._reader.fetch(
            "SELECT number, channel_id, message_id FROM reveals WHERE campaign_id = ?",
            (campaign_id,),
        )
        return next((Reveal(*row) for row in rows), None)

    async def note(self, campaign_id: int, reveal: Reveal) -> None:
        """Does nothing if the campaign was purged while its files were being sent."""
        sql = (
            "INSERT INTO reveals SELECT id, ?, ?, ? FROM campaigns WHERE id = ? "
            "ON CONFLICT (campaign_id) DO UPDATE SET number = excluded.number, "
            "channel_id = excluded.channel_id, message_id = excluded.message_id"
        )
        row = reveal.number, reveal.channel_id, reveal.message_id, campaign_id
        await self._writer.write((sql, row))
