"""Purging campaigns that have been kept long enough."""

import logging
from collections.abc import Callable, Iterable
from functools import partial

from bot.engine.runner import ActionRunner
from bot.formats.dates import DAY_SECONDS
from bot.model.campaign import Campaign
from bot.store.directory import RETENTION_DAYS, CampaignSummary
from bot.store.store import Store
from bot.store.timers import Kind

log = logging.getLogger(__name__)

Reprieve = Callable[[Campaign], bool]


def days_left(listing: CampaignSummary, ages: dict[str, int]) -> int:
    return max(1, RETENTION_DAYS - ages.get(_subject(listing), 0) // DAY_SECONDS)


async def expire(
    runner: ActionRunner,
    kind: Kind,
    waiting: Iterable[CampaignSummary],
    reprieve: Reprieve = lambda _: False,
) -> None:
    """Time these campaigns, and begin to purge any that is due. `reprieve` can still spare it."""
    by_subject = {_subject(listing): listing for listing in waiting}
    spared = await _on_other_shards(runner.store, kind)
    for subject, age in (await runner.store.timers.track(kind, by_subject, spared)).items():
        listing = by_subject[subject]
        is_old = age > RETENTION_DAYS * DAY_SECONDS
        if is_old and await runner.purge(listing.id, partial(_is_due, listing, reprieve)):
            log.info("Purging campaign %d of server %d", listing.id, listing.guild_id)


async def _on_other_shards(store: Store, kind: Kind) -> list[str]:
    """The subjects that other processes are timing."""
    timed = {subject: int(subject.partition("#")[0]) for subject in await store.timers.ages(kind)}
    theirs = await store.directory.on_other_shards(timed.values())
    return [subject for subject, campaign_id in timed.items() if campaign_id in theirs]


def _subject(listing: CampaignSummary) -> str:
    """Any new play makes a new subject, and so starts the wait again."""
    return f"{listing.id}#{listing.last_played}"


def _is_due(listing: CampaignSummary, reprieve: Reprieve, campaign: Campaign) -> bool:
    return campaign.head.number == listing.entries and not reprieve(campaign)
