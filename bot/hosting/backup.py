"""Backing up on demand and daily, and deleting what has been kept long enough."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.model.refusals import Refusal
from bot.store import backups
from bot.store.connection import read_existing

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
CHECK_SECONDS = 600


async def back_up(database: Path, target: Path | None = None, reason: str = "manual") -> Path:
    if target and (target.exists() or not target.parent.is_dir()):
        raise Refusal(f"A backup cannot be written to {target}. Name a new file in a folder.")
    async with read_existing(database) as connection:
        target = target or backups.new_path(database, reason)
        await backups.copy(connection, target)
    return target


async def keep_backups(database: Path, days: int) -> None:
    """Runs until cancelled. The files are its only memory, so restarts change nothing."""
    while days:
        try:
            await tend(database, days, datetime.now(UTC))
        except (Refusal, OSError) as problem:
            log.error("The daily backup failed, and will be tried again. %s", problem)
        await asyncio.sleep(CHECK_SECONDS)


async def tend(database: Path, days: int, now: datetime) -> None:
    made = backups.dated(database)
    # Deleting comes first, to make room, but spares the newest in case the next one fails.
    expired = [path for path in list(made)[:-1] if now - made[path] > days * DAY]
    abandoned = backups.dated(database, backups.PARTIAL)
    for path in (*expired, *(path for path in abandoned if now - abandoned[path] > DAY)):
        await asyncio.to_thread(backups.remove, path)
    if not made or now - max(made.values()) >= DAY:
        log.info("Backed up to %s", await back_up(database, reason="daily"))
