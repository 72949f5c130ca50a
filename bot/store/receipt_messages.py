"""The Discord messages that show each ledger entry."""

from typing import NamedTuple

from bot.store.sql import Reader
from bot.store.writer import Writer

# An entry whose own receipt was lost points at the later receipt that mentioned it.
_OWN_RECEIPT = """
    SELECT receipt FROM entries AS own
    WHERE campaign_id = ? AND number = ? AND receipt IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM entries
        WHERE campaign_id = own.campaign_id AND number > own.number AND receipt = own.receipt
    )
"""


class Address(NamedTuple):
    channel_id: int
    message_id: int


class ReceiptMessages:
    def __init__(self, writer: Writer, reader: Reader) -> None:
        self._writer = writer
        self._reader = reader

    async def original(self, campaign_id: int, number: int) -> Address | None:
        rows = await self._reader.fetch(_OWN_RECEIPT, (campaign_id, number))
        return next((Address(*map(int, receipt.split("/"))) for (receipt,) in rows), None)

    async def log_copy(self, campaign_id: int, number: int) -> Address | None:
        rows = await self._reader.fetch(
            "SELECT channel_id, message_id FROM log_copies WHERE campaign_id = ? AND number = ?",
            (campaign_id, number),
        )
        return next((Address(*row) for row in rows), None)

    async def put_log_copy(self, campaign_id: int, number: int, address: Address) -> None:
        sql = "INSERT INTO log_copies SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"
        await self._writer.write((sql, (number, *address, campaign_id)))
