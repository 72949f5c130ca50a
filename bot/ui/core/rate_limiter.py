"""Limiting each person's rate of interactions, and refusing all while the bot stops."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.model import limits
from bot.model.refusals import Refusal


class RateLimiter:
    def __init__(self) -> None:
        self.per_minute = limits.MAX_COMMANDS_PER_MINUTE
        self._minute = 0
        self._counts: Counter[int] = Counter()
        self._inside: set[asyncio.Task[object]] = set()
        self._is_shut = False

    @contextmanager
    def admit(self, user_id: int) -> Iterator[None]:
        if self._is_shut:
            raise Refusal("The bot is restarting, so nothing was changed. Try again in a moment.")
        self._count(user_id)
        task = asyncio.current_task()
        assert task is not None
        self._inside.add(task)
        try:
            yield
        finally:
            self._inside.discard(task)

    async def shut(self, patience: float) -> None:
        """Refuse new work, and give what is under way this many seconds to finish."""
        self._is_shut = True
        if self._inside:
            await asyncio.wait(self._inside, timeout=patience)

    def _count(self, user_id: int) -> None:
        minute = int(time.monotonic() // 60)
        if minute != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user_id] += 1
        if self._counts[user_id] > self.per_minute:
            raise Refusal(
                f"One person can use at most {self.per_minute:,} commands a minute. Wait a little."
            )
