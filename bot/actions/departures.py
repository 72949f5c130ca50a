"""Purging the campaigns of a server that removed the bot, after a grace period."""

import logging
from collections.abc import Collection

from bot.actions.desk import Desk

log = logging.getLogger(__name__)

GRACE_DAYS = 30


async def reconcile(desk: Desk, present: Collection[int], now: int) -> bool:
    """`present` must include servers in an outage. Returns whether any server is still awaited."""
    store, awaited = desk.store, False
    campaigns, departed = (
        await store.directory.campaigns_by_guild(),
        await store.directory.departures(),
    )
    absent = campaigns.keys() - set(present)
    for guild_id in departed.keys() - absent:
        await store.directory.mark_departure(guild_id, None)
    for guild_id in absent:
        if guild_id not in departed:
            await store.directory.mark_departure(guild_id, now)
        if now - departed.get(guild_id, now) < GRACE_DAYS * 86_400:
            awaited = True
            continue
        for campaign_id in campaigns[guild_id]:
            await desk.revise(campaign_id, lambda _: None)
        await store.directory.mark_departure(guild_id, None)
        await store.scrub()
        log.info("Purged the campaigns of server %d, which removed the bot", guild_id)
    return awaited
