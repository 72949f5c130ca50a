"""One lock for each campaign, which outlasts its holder until the commit has settled."""

import asyncio
from weakref import WeakValueDictionary

from bot.model.refusals import Refusal
from bot.store.writer import Job


class HeldLock:
    """Released on leaving its `with` block, unless a commit is then under way."""

    def __init__(self, lock: asyncio.Lock) -> None:
        self._lock = lock
        self._is_committing = False

    def until(self, saved: Job) -> Job:
        """Hold the lock until `saved` has settled, so a cancelled caller cannot free it early."""
        self._is_committing = True
        saved.when_settled(self._lock.release)
        return saved

    def __enter__(self) -> "HeldLock":
        return self

    def __exit__(self, *_: object) -> None:
        if not self._is_committing:
            self._lock.release()


class CampaignLocks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def acquire(self, campaign_id: int, seconds: float | None = None) -> HeldLock:
        lock = self._locks.get(campaign_id)
        if lock is None:
            lock = self._locks[campaign_id] = asyncio.Lock()
            await lock.acquire()  # it is new, so this cannot wait
            return HeldLock(lock)
        try:
            async with asyncio.timeout(seconds):
                await lock.acquire()
        except TimeoutError:
            raise Refusal(
                "The table is busy, so nothing was changed. Try again in a moment."
            ) from None
        return HeldLock(lock)
