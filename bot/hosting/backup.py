"""Backing up on demand and daily, and deleting what has been kept long enough."""

import asyncio
import logging
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.model.refusals import Refusal
from bot.store import backups
from bot.store.address import Location
from bot.store.database import database_at
from bot.store.timers import Timers, saved_ages

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
CLOCK_SLACK = timedelta(hours=1)  # a small correction of the clock calls for no new backup


async def back_up(location: Location, target: Path | None = None, reason: str = "manual") -> Path:
    if target and (target.exists() or not target.parent.is_dir()):
        raise Refusal(f"A backup cannot be written to {target}. Name a new file in a folder.")
    database = database_at(location)
    async with database.snapshot():  # so that a database that cannot be read leaves no folder
        target = target or backups.new_path(database.path, reason)
    await database.copy_to(target)
    return target


async def tend(timers: Timers, location: Location, days: int) -> None:
    """The host's clock can bring a backup forward, but only the running clock deletes one."""
    database = database_at(location).path
    ages = await _track(timers, database)
    made = backups.dated(database)
    # Deleting comes first, to make room, but spares the newest in case the next one fails.
    newest = min(reversed(made), key=lambda path: ages.get(path, 0), default=None)
    for path, age in ages.items():
        lifetime = DAY if path.suffix == backups.PARTIAL else days * DAY
        if path != newest and age > lifetime.total_seconds():
            await asyncio.to_thread(backups.remove, path)
    if newest is None or _lapse(made.values(), ages.get(newest, 0)) >= DAY:
        log.info("Backed up to %s", await back_up(location, reason="daily"))
        await _track(timers, database)


async def check_backups(location: Location) -> str:
    """For the doctor: says that backups are being made, or refuses with why not."""
    database = database_at(location)
    made = backups.dated(database.path)
    if not made:
        raise Refusal("There is none. Start the bot, or run `lootledger backup`.")
    ages = await saved_ages(database, "backup")
    lapse = _lapse(made.values(), min(ages.get(path.name, 0) for path in made))
    if lapse == timedelta.max:
        raise Refusal("All are dated in the future. Set the host's clock, or start the bot.")
    if lapse > 2 * DAY:
        raise Refusal(f"The newest is {lapse.days} days old. If the bot is running, read its log.")
    return f"{len(made):,} in {backups.folder_of(database.path)}"


def _lapse(dates: Iterable[datetime], running_seconds: int) -> timedelta:
    """Time since the last backup, by whichever clock makes it longer. Future dates say nothing."""
    now = datetime.now(UTC)
    by_date = min((now - each for each in dates if each < now + CLOCK_SLACK), default=timedelta.max)
    return max(by_date, timedelta(seconds=running_seconds))


async def _track(timers: Timers, database: Path) -> dict[Path, int]:
    """The age of each of the database's backups, finished or not, under either of its names."""
    paths = {
        path.name: path
        for name in (database.resolve(), database)
        for suffix in (".db", backups.PARTIAL)
        for path in backups.dated(name, suffix)
    }
    return {paths[name]: age for name, age in (await timers.track("backup", paths)).items()}
