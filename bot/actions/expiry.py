"""Purging campaigns that have been kept long enough."""

import logging
from collections.abc import Callable, Iterable
from functools import partial

from bot.actions.desk import Desk
from bot.model.campaign import Campaign
from bot.store.directory import RETENTION_DAYS, Listing
from bot.store.timers import DAY_SECONDS, Kind

log = logging.getLogger(__name__)

Reprieve = Callable[[Campaign], bool]


def days_left(listing: Listing, ages: dict[str, int]) -> int:
    return max(1, RETENTION_DAYS - ages.get(_subject(listing), 0) // DAY_SECONDS)


async def expire(
    desk: Desk, kind: Kind, waiting: Iterable[Listing], reprieve: Reprieve = lambda _: False
) -> None:
    """Time these campaigns, and begin to purge any that is due. `reprieve` has the last word."""
    by_subject = {_subject(listing): listing for listing in waiting}
    for subject, age in (await desk.store.timers.track(kind, by_subject)).items():
        if age > RETENTION_DAYS * DAY_SECONDS:
            listing = by_subject[subject]
            await desk.revise(listing.id, partial(_survivor, listing, reprieve))


def _subject(listing: Listing) -> str:
    """Any new play makes a new subject, and so starts the wait again."""
    return f"{listing.id}#{listing.last_played}"


def _survivor(listing: Listing, reprieve: Reprieve, campaign: Campaign) -> Campaign | None:
    if campaign.head.number != listing.entries or reprieve(campaign):
        return campaign
    log.info("Purging campaign %d of server %d", campaign.id, campaign.guild_id)
    return None
