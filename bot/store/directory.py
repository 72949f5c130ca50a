"""Which campaigns there are and where they are played, found without loading any of them."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from typing import Any, get_args

from msgspec import json

from bot.model import limits
from bot.model.campaign import TITLE, Text
from bot.model.character import HolderRole
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.store.shards import Shards
from bot.store.sql import Dialect, Reader
from bot.store.writer import Writer

RETENTION_DAYS = 30  # for a deleted campaign, and for those of a server that removed the bot

_KEPT = "c.id NOT IN (SELECT id FROM purges)"
_HOLDERS = ", ".join(f"'{role}'" for role in get_args(HolderRole))
_CHANNEL = "(SELECT min(id) FROM channels WHERE campaign_id = c.id)"
_PLAYED_LAST = f"""
    SELECT c.id, c.guild_id FROM (
        SELECT campaign_id, interaction_id FROM entries WHERE interaction_id IS NOT NULL
        ORDER BY interaction_id DESC LIMIT 1000
    ) AS latest JOIN campaigns AS c ON c.id = latest.campaign_id
    WHERE {_CHANNEL} IS NOT NULL GROUP BY c.id, c.guild_id ORDER BY max(interaction_id) DESC
"""


def _listings(sql: Dialect) -> str:
    """The rows come as one value, because SQLite's thread must wait for the GIL after each."""
    title = f"(SELECT {sql.as_text('state')} FROM texts WHERE campaign_id = c.id AND id = {TITLE})"
    columns = f"""
        c.id, c.guild_id, {sql.as_json(title)}, {_CHANNEL},
        (
            SELECT count(*) FROM members WHERE campaign_id = c.id AND collection = 'characters'
                AND id != '{STASH}'
                AND coalesce({sql.field("state", "role")}, '') NOT IN ({_HOLDERS})
        ),
        (SELECT coalesce(max(number), 0) FROM entries WHERE campaign_id = c.id),
        (
            SELECT number FROM entries WHERE campaign_id = c.id AND interaction_id IS NOT NULL
            ORDER BY number DESC LIMIT 1
        )
    """
    return f"SELECT {sql.gather(sql.array(columns))} FROM campaigns AS c WHERE {_KEPT}"


def _is_gm(sql: Dialect) -> str:
    state = sql.as_text("c.state")
    return f"""(
        EXISTS (
            SELECT 1 FROM people AS p, {sql.members(state, "gms")} AS gm
            WHERE p.campaign_id = c.id AND p.user_id = ? AND p.id = CAST(gm.key AS BIGINT)
        ) OR EXISTS (
            SELECT 1 FROM {sql.members(state, "gm_roles")} AS gm
            WHERE CAST(gm.key AS BIGINT) {sql.among}
        )
    )"""


_read_listings = json.Decoder(list[tuple[int, int, Text | None, Any, Any, Any, Any]]).decode


class CampaignSummary(Frozen):
    """Enough of a campaign to tell it from the others."""

    id: int
    guild_id: int
    name: str
    channel: int | None  # one of them; a campaign that is set aside has none
    characters: int
    entries: int
    last_played: int | None  # the newest entry that someone made from Discord


class Directory:
    def __init__(self, writer: Writer, reader: Reader, shards: Shards) -> None:
        self._writer = writer
        self._reader = reader
        self._sql = reader.dialect
        self._shards = shards
        self._channels: dict[int, int] = {}
        self._founding: Counter[int] = Counter()  # by server

    def campaign_at(self, channel_id: int) -> int | None:
        return self._channels.get(channel_id)

    async def read_channels(self, reader: Reader) -> None:
        found = await reader.fetch("SELECT id, campaign_id FROM channels")
        self._channels = {row[0]: row[1] for row in found}

    def rebind(self, campaign_id: int, freed: Iterable[int], bound: Iterable[int]) -> None:
        """Follow a committed change of a campaign's channels."""
        for channel in freed:
            self._channels.pop(channel, None)
        self._channels.update(dict.fromkeys(bound, campaign_id))

    async def campaigns_of(self, user_id: int | None) -> list[int]:
        """Set aside or not. None finds those in which someone has been forgotten."""
        test, values = ("IS NULL", ()) if user_id is None else ("= ?", (user_id,))
        sql = f"SELECT DISTINCT campaign_id FROM people WHERE user_id {test} ORDER BY campaign_id"
        return [row[0] for row in await self._reader.fetch(sql, values)]

    async def played_last(self) -> list[int]:
        """Those of this process's shards with one of the newest entries, the latest first."""
        found = await self._reader.fetch(_PLAYED_LAST)
        return [campaign_id for campaign_id, guild_id in found if self._shards.has(guild_id)]

    async def on_servers(self, guild_ids: Collection[int]) -> list[CampaignSummary]:
        return await self._listings(f"c.guild_id {self._sql.among}", list(guild_ids))

    async def run_by(
        self, guild_id: int, user_id: int, roles: Collection[int]
    ) -> list[CampaignSummary]:
        where = f"c.guild_id = ? AND {_is_gm(self._sql)}"
        return await self._listings(where, guild_id, user_id, list(roles))

    async def set_aside(self) -> list[CampaignSummary]:
        """Those of this process's shards."""
        found = await self._listings(f"{_CHANNEL} IS NULL")
        return [listing for listing in found if self._shards.has(listing.guild_id)]

    async def on_other_shards(self, campaign_ids: Iterable[int]) -> set[int]:
        sql = f"SELECT id, guild_id FROM campaigns WHERE id {self._sql.among}"
        found = await self._reader.fetch(sql, (list(campaign_ids),))
        return {campaign_id for campaign_id, guild_id in found if not self._shards.has(guild_id)}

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
        ((kept, in_play),) = await self._reader.fetch(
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
        """The servers of this process's shards that the bot has been a member of."""
        sql = f"SELECT {self._sql.gather('guild_id')} FROM memberships"
        ((found,),) = await self._reader.fetch(sql)
        return set(filter(self._shards.has, json.decode(found, type=list[int])))

    async def change_memberships(self, add: Iterable[int], remove: Iterable[int]) -> None:
        changes = [
            *(
                ("INSERT INTO memberships VALUES (?) ON CONFLICT DO NOTHING", (each,))
                for each in add
            ),
            *(("DELETE FROM memberships WHERE guild_id = ?", (each,)) for each in remove),
        ]
        if changes:
            await self._writer.write(*changes)

    async def _listings(self, where: str, *values: object) -> list[CampaignSummary]:
        ((found,),) = await self._reader.fetch(f"{_listings(self._sql)} AND {where}", values)
        return [
            CampaignSummary(campaign_id, guild_id, title.words, *rest)
            for campaign_id, guild_id, title, *rest in sorted(_read_listings(found))
            if title
        ]
