"""Where each open card was posted."""

from bot.model.frozen import Frozen
from bot.store.sql import Reader
from bot.store.writer import Writer


class CardMessage(Frozen):
    channel_id: int
    message_id: int
    drawn: str  # a fingerprint of what it shows


class CardMessages:
    def __init__(self, writer: Writer, reader: Reader) -> None:
        self._writer = writer
        self._reader = reader

    async def of(self, campaign_id: int) -> dict[str, CardMessage]:
        rows = await self._reader.fetch(
            "SELECT card_id, channel_id, message_id, drawn FROM card_messages "
            "WHERE campaign_id = ?",
            (campaign_id,),
        )
        return {card_id: CardMessage(*rest) for card_id, *rest in rows}

    async def put(self, campaign_id: int, card_id: str, message: CardMessage) -> None:
        sql = (
            "INSERT INTO card_messages VALUES (?, ?, ?, ?, ?) ON CONFLICT (campaign_id, card_id) "
            "DO UPDATE SET channel_id = excluded.channel_id, message_id = excluded.message_id, "
            "drawn = excluded.drawn"
        )
        row = campaign_id, card_id, message.channel_id, message.message_id, message.drawn
        await self._writer.write((sql, row))

    async def remove(self, campaign_id: int, card_id: str) -> None:
        sql = "DELETE FROM card_messages WHERE campaign_id = ? AND card_id = ?"
        await self._writer.write((sql, (campaign_id, card_id)))
