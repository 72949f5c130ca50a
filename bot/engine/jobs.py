"""The queue for long jobs: those that read or write a whole ledger, campaign or catalogue."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from bot.model.refusals import Refusal

MAX_RUNNING = 2  # so that one server never holds the whole queue, and memory stays bounded
MAX_JOBS = 100
MAX_JOBS_PER_SERVER = 6
MAX_JOBS_PER_PERSON = 3
MAX_WAIT_MINUTES = 10  # Discord takes an answer for 15

_JOBS = "audits, exports or imports"


class NeedsLongJob(Exception):
    """A view found more to read than Discord would wait for. It is drawn again from the queue."""


@dataclass
class _Server:
    users: list[int] = field(default_factory=list)  # one for each job, running or waiting
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class JobQueue:
    """A server runs one job at a time, and its next one queues behind the other servers."""

    def __init__(self) -> None:
        self._servers: defaultdict[int, _Server] = defaultdict(_Server)
        self._running = asyncio.Semaphore(MAX_RUNNING)
        self.importing = asyncio.Lock()  # two of the largest campaigns do not fit in memory

    @asynccontextmanager
    async def slot(
        self, guild_id: int, user_id: int, on_queued: Callable[[], Awaitable[object]]
    ) -> AsyncIterator[None]:
        """Refuse at once, or else call `on_queued` and wait until the job may run."""
        self._require_room(guild_id, user_id)
        server = self._servers[guild_id]
        server.users.append(user_id)
        try:
            await on_queued()
            async with AsyncExitStack() as held:
                try:
                    async with asyncio.timeout(MAX_WAIT_MINUTES * 60):
                        await held.enter_async_context(server.lock)
                        await held.enter_async_context(self._running)
                except TimeoutError:
                    raise Refusal(
                        f"That waited {MAX_WAIT_MINUTES} minutes behind other {_JOBS}, and was "
                        "not started. Try again later."
                    ) from None
                yield
        finally:
            server.users.remove(user_id)
            if not server.users:
                del self._servers[guild_id]

    def _require_room(self, guild_id: int, user_id: int) -> None:
        everywhere = [user for server in self._servers.values() for user in server.users]
        here = self._servers.get(guild_id, _Server()).users
        for holder, count, limit in (
            ("You already have", everywhere.count(user_id), MAX_JOBS_PER_PERSON),
            ("This server already has", len(here), MAX_JOBS_PER_SERVER),
            ("The bot already has", len(everywhere), MAX_JOBS),
        ):
            if count >= limit:
                raise Refusal(
                    f"{holder} {limit} {_JOBS} under way, the most there can be. Try again when "
                    "one has finished."
                )
