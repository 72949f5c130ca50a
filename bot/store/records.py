"""Reading stored ledger entries. None of this waits behind the writer."""

from collections.abc import AsyncIterator, Sequence

import aiosqlite

from bot.ledger.entries import Sealed, unseal
from bot.model.campaign import Seed
from bot.model.frozen import Frozen

_CHUNK = 250
_NEWEST = 2**62


class Record(Frozen):
    sealed: Sealed
    receipt: str | None


class Records:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def latest(
        self,
        campaign_id: int,
        limit: int,
        topics: Sequence[str] = (),
        below: int = _NEWEST,
        skip: int = 0,
        item_fragment: str | None = None,
    ) -> list[Record]:
        """Entries about all the topics, newest first. Items come last among an entry's topics."""
        tests = ["instr(topics, ?)"] * len(topics)
        values = [f" {topic} " for topic in topics]
        if item_fragment:
            tests.append("topics GLOB ?")
            values.append(f"* i:*{item_fragment}*")  # a name's key holds none of GLOB's marks
        where = " AND ".join(["number < ?", *tests])
        return await self._select(
            f"{where} ORDER BY number DESC LIMIT ? OFFSET ?",
            campaign_id,
            below,
            *values,
            limit,
            skip,
        )

    async def undos(self, campaign_id: int, above: int) -> list[Record]:
        """Newest first."""
        return await self._select(
            "number > ? AND topics GLOB ' k:undo *' ORDER BY number DESC", campaign_id, above
        )

    async def _select(self, where: str, *values: object) -> list[Record]:
        sql = (
            "SELECT body, receipt FROM entries INDEXED BY entries_by_topics "
            f"WHERE campaign_id = ? AND {where}"
        )
        return [
            Record(unseal(body), receipt)
            for body, receipt in await self._connection.execute_fetchall(sql, values)
        ]

    async def entry(self, campaign_id: int, number: int) -> Record | None:
        found = await self.latest(campaign_id, 1, below=number + 1) if 0 < number < _NEWEST else []
        return next((record for record in found if record.sealed.entry.number == number), None)

    async def chunks(
        self, campaign_id: int, first: int, last: int
    ) -> AsyncIterator[list[tuple[str, bytes]]]:
        """Stored hashes and bodies in order, a few at a time, so that no read holds a snapshot."""
        for start in range(first, last + 1, _CHUNK):
            rows = await self._connection.execute_fetchall(
                "SELECT hash, body FROM entries WHERE campaign_id = ? AND number BETWEEN ? AND ? "
                "ORDER BY number",
                (campaign_id, start, min(start + _CHUNK - 1, last)),
            )
            yield [(stored, body) for stored, body in rows]

    async def seeds(self, campaign_id: int) -> dict[int, Seed]:
        """Every seed by its number. The highest is live, and must never be shown."""
        rows = await self._connection.execute_fetchall(
            "SELECT id, secret FROM seeds WHERE campaign_id = ?", (campaign_id,)
        )
        return {number: Seed(secret) for number, secret in rows}
