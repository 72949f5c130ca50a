"""Which campaigns there are and where they are played, found without loading any of them."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager

import aiosqlite
from msgspec import json

from bot.model import limits
from bot.model.campaign import TITLE
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.store.writer import Writer

RETENTION_DAYS = 30  # for a deleted campaign, and for those of a server that removed the bot

_KEPT = "c.id NOT IN (SELECT id FROM purges)"
_CHANNEL = "(SELECT min(id) FROM channels WHERE campaign_id = c.id)"
# SQLite joins the rows up, because its thread must wait for the GIL after every row.
_LISTINGS = f"""
    SELECT json_group_array(json_object(
        'id', c.id,
        'guild_id', c.guild_id,
        'name', json_extract(CAST(title.state AS TEXT), '$.words'),
        'channel', {_CHANNEL},
        'characters', (
            SELECT count(*) - 1 FROM members WHERE campaign_id = c.id AND collection = 'characters'
        ),
        'entries', (SELECT coalesce(max(number), 0) FROM entries WHERE campaign_id = c.id),
        'last_played', (
            SELECT number FROM entries WHERE campaign_id = c.id AND interaction_id IS NOT NULL
            ORDER BY number DESC LIMIT 1
        )
    ))
    FROM campaigns AS c CROSS JOIN texts AS title ON title.campaign_id = c.id AND title.id = {TITLE}
    WHERE {_KEPT}
"""
_IS_GM = """(
    EXISTS (
        SELECT 1 FROM people AS p, json_each(CAST(c.state AS TEXT), '$.gms') AS gm
        WHERE p.campaign_id = c.id AND p.user_id = ? AND p.id = CAST(gm.key AS INTEGER)
    ) OR EXISTS (
        SELECT 1 FROM json_each(CAST(c.state AS TEXT), '$.gm_roles')
        WHERE CAST(key AS INTEGER) IN (SELECT value FROM json_each(?))
    )
)"""


class Listing(Frozen):
    """Enough of a campaign to tell it from the others."""

    id: int
    guild_id: int
    name: str
    channel: int | None  # one of them; a campaign that is set aside has none
    characters: int
    entries: int
    last_played: int | None  # the newest entry that someone made from Discord


class Directory:
    def __init__(
        self, writer: Writer, reader: aiosqlite.Connection, channels: dict[int, int]
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._channels = channels
        self._founding: Counter[int] = Counter()  # by server

    def campaign_at(self, channel_id: int) -> int | None:
        return self._channels.get(channel_id)

    def rebind(self, campaign_id: int, was: Iterable[int], now: Iterable[int]) -> None:
        """Follow a committed change of a campaign's channels."""
        for channel in was:
            del self._channels[channel]
        self._channels.update(dict.fromkeys(now, campaign_id))

    async def campaigns_of(self, user_id: int | None) -> list[int]:
        """Set aside or not. None finds those in which someone has been forgotten."""
        sql = "SELECT DISTINCT campaign_id FROM people WHERE user_id IS ?"
        return [row[0] for row in await self._reader.execute_fetchall(sql, (user_id,))]

    async def on_servers(self, guild_ids: Collection[int]) -> list[Listing]:
        return await self._listings(
            "c.guild_id IN (SELECT value FROM json_each(?))", _array(guild_ids)
        )

    async def run_by(self, guild_id: int, user_id: int, roles: Collection[int]) -> list[Listing]:
        return await self._listings(
            f"c.guild_id = ? AND {_IS_GM}", guild_id, user_id, _array(roles)
        )

    async def set_aside(self) -> list[Listing]:
        return await self._listings(f"{_CHANNEL} IS NULL")

    @asynccontextmanager
    async def room_for_campaign(self, guild_id: int) -> AsyncIterator[None]:
        """Hold one of the server's places until the new campaign is committed."""
        # Read before the count is, so that a rival that commits meanwhile is never missed by both.
        rivals = self._founding[guild_id]
        self._founding[guild_id] += 1
        try:
            await self.require_room(guild_id, rivals)
            yield
        finally:
            self._founding -= Counter([guild_id])

    async def require_room(self, guild_id: int, rivals: int = 0) -> None:
        """Deleted campaigns have places of their own, so deleting makes room, but not for ever."""
        ((kept, in_play),) = await self._reader.execute_fetchall(
            f"SELECT count(*), count({_CHANNEL}) FROM campaigns AS c "
            f"WHERE guild_id = ? AND {_KEPT}",
            (guild_id,),
        )
        most = limits.MAX_CAMPAIGNS_PER_SERVER
        if kept + rivals >= 2 * most:
            raise Refusal(
                f"A server keeps at most {2 * most:,} campaigns, counting those deleted in the "
                f"last {RETENTION_DAYS} days. Until some expire, play one of them here with "
                "/campaign restore or /campaign channel."
            )
        if in_play + rivals >= most:
            raise Refusal(
                f"A server has at most {most:,} campaigns in play, and this one has "
                f"{in_play + rivals:,}. A GM can make room with /campaign delete."
            )

    async def memberships(self) -> set[int]:
        """The servers that the bot has been a member of."""
        ((found,),) = await self._reader.execute_fetchall(
            "SELECT json_group_array(guild_id) FROM memberships"
        )
        return json.decode(found, type=set[int])

    async def change_memberships(self, add: Iterable[int], remove: Iterable[int]) -> None:
        changes = [
            *(("INSERT OR IGNORE INTO memberships VALUES (?)", (each,)) for each in add),
            *(("DELETE FROM memberships WHERE guild_id = ?", (each,)) for each in remove),
        ]
        if changes:
            await self._writer.write(*changes)

    async def _listings(self, where: str, *values: object) -> list[Listing]:
        ((found,),) = await self._reader.execute_fetchall(f"{_LISTINGS} AND {where}", values)
        return json.decode(found, type=list[Listing])


def _array(numbers: Iterable[int]) -> str:
    return json.encode(list(numbers)).decode()
