"""One lock for each campaign, which outlasts its holder until the commit has settled."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from bot.model.refusals import Refusal
from bot.store.writer import Job


class HeldLock:
    """Released on leaving its `with` block, unless a commit is then under way."""

    def __init__(self, release: Callable[[], None]) -> None:
        self._release = release
        self._is_committing = False

    def until(self, saved: Job) -> Job:
        """Hold the lock until `saved` has settled, so a cancelled caller cannot free it early."""
        self._is_committing = True
        saved.when_settled(self._release)
        return saved

    def __enter__(self) -> "HeldLock":
        return self

    def __exit__(self, *_: object) -> None:
        if not self._is_committing:
            self._release()


class _Lock(asyncio.Lock):
    users = 0  # its holder, and those who wait


class CampaignLocks:
    def __init__(self) -> None:
        self._locks: defaultdict[int, _Lock] = defaultdict(_Lock)

    async def acquire(self, campaign_id: int, seconds: float | None = None) -> HeldLock:
        lock = self._locks[campaign_id]
        lock.users += 1

        def release() -> None:
            lock.users -= 1
            lock.release()

        try:
            await (lock.acquire() if lock.users == 1 else _wait_for(lock, seconds))
        except BaseException:
            lock.users -= 1
            raise
        return HeldLock(release)


async def _wait_for(lock: asyncio.Lock, seconds: float | None) -> None:
    try:
        async with asyncio.timeout(seconds):
            await lock.acquire()
    except TimeoutError:
        raise Refusal("The table is busy, so nothing was changed. Try again in a moment.") from None
