"""Which campaigns there are and where they are played, found without loading any of them."""

from collections.abc import Iterable

import aiosqlite

from bot.model import limits
from bot.model.refusals import Refusal
from bot.store.writer import Writer


class Directory:
    def __init__(
        self, writer: Writer, reader: aiosqlite.Connection, channels: dict[int, int]
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._channels = channels

    def campaign_at(self, channel_id: int) -> int | None:
        return self._channels.get(channel_id)

    def rebind(self, campaign_id: int, was: Iterable[int], now: Iterable[int]) -> None:
        """Follow a committed change of a campaign's channels."""
        for channel in was:
            del self._channels[channel]
        self._channels.update(dict.fromkeys(now, campaign_id))

    async def campaigns_of(self, user_id: int) -> list[int]:
        sql = "SELECT campaign_id FROM people WHERE user_id = ?"
        return [row[0] for row in await self._reader.execute_fetchall(sql, (user_id,))]

    async def campaigns_in(self, guild_id: int) -> list[int]:
        sql = "SELECT id FROM campaigns WHERE guild_id = ?"
        return [row[0] for row in await self._reader.execute_fetchall(sql, (guild_id,))]

    async def require_room(self, guild_id: int) -> None:
        if len(await self.campaigns_in(guild_id)) >= limits.CAMPAIGNS_PER_SERVER:
            raise Refusal(f"A server has at most {limits.CAMPAIGNS_PER_SERVER} campaigns.")

    async def campaigns_by_guild(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for guild_id, campaign_id in await self._reader.execute_fetchall(
            "SELECT guild_id, id FROM campaigns"
        ):
            found.setdefault(guild_id, []).append(campaign_id)
        return found

    async def departures(self) -> dict[int, int]:
        return {
            row[0]: row[1]
            for row in await self._reader.execute_fetchall("SELECT * FROM departures")
        }

    async def mark_departure(self, guild_id: int, since: int | None) -> None:
        if since is None:
            await self._writer.write(("DELETE FROM departures WHERE guild_id = ?", (guild_id,)))
        else:
            await self._writer.write(
                ("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, since))
            )
