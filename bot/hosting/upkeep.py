"""What a running bot does by itself: backups, expiries and saving its running time."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot.app import Lootledger
from bot.hosting.backup import tend
from bot.model.refusals import Refusal
from bot.settings import Settings

log = logging.getLogger(__name__)

SAVE_CLOCK_SECONDS = 60
CHECK_SECONDS = 600


@asynccontextmanager
async def upkeep(bot: Lootledger, settings: Settings) -> AsyncIterator[None]:
    timers = bot.runner.store.timers

    async def back_up() -> None:
        if settings.backup_days and settings.shards.is_first:
            await tend(timers, settings.database, settings.backup_days)

    tasks = [
        asyncio.create_task(_every(CHECK_SECONDS, "The daily backup", back_up)),
        asyncio.create_task(_every(CHECK_SECONDS, "Erasing expired data", bot.retention.sweep)),
        asyncio.create_task(_every(SAVE_CLOCK_SECONDS, "Saving the time", timers.save_clock)),
    ]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _every(seconds: int, name: str, work: Callable[[], Awaitable[None]]) -> None:
    """discord.py's own loops go by the host's clock, and stall when it is set back."""
    while True:
        try:
            await work()
        except (Refusal, OSError) as problem:
            log.error("%s failed, and will be tried again. %s", name, problem)
        except Exception:
            log.exception("%s failed, and will be tried again", name)
        await asyncio.sleep(seconds)
