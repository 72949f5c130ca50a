"""The one writer: whatever has queued is committed together, with one sync to disk."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, Protocol

from bot.model.refusals import Refusal
from bot.store.sql import Bulk, Group, Row, Statement

log = logging.getLogger(__name__)

_MAX_ROWS_HELD = 1_024
# In a rush, the rest are committed while the first are answered, in place of all waiting together.
_MAX_JOBS_PER_COMMIT = 64


class NotSaved(Refusal):
    """The job was not confirmed. Unless this is `MaybeSaved`, nothing of it was written."""


class AlreadyRecorded(NotSaved):
    def __init__(self) -> None:
        super().__init__("That was already done once, and is not done again.")


class ChannelTaken(NotSaved):
    def __init__(self) -> None:
        super().__init__("That channel already belongs to a campaign.")


class StaleRevision(NotSaved):
    """Another process has written the campaign since it was read."""

    def __init__(self) -> None:
        super().__init__("The campaign changed just then, so that was not done. Try again.")


class WriteFailed(NotSaved):
    def __init__(self) -> None:
        super().__init__(
            "That could not be saved, so nothing was changed. The host's disk may be full: "
            "tell whoever runs the bot."
        )


class Unavailable(NotSaved):
    """The fault is the database's, and would be the same for any job or query."""


class Busy(Unavailable):
    def __init__(self) -> None:
        super().__init__("The database is busy, so nothing was changed. Try again in a moment.")


class Unreachable(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "The database cannot be reached, so nothing was changed. Try again in a moment."
        )


class MaybeSaved(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "The database went away as that was being saved, so it may or may not have been. "
            "Look at /history or /party before you try again."
        )


class Committer(Protocol):
    async def commit(self, groups: Iterable[Group]) -> None:
        """In one transaction. A failure that is no bug raises `NotSaved`."""

    async def scrub(self) -> bool:
        """Wipe what is left of erased rows. False if the database's files may keep a copy."""


class Job:
    """Rows that land together or not at all. One task may await it; cancelling stops nothing."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.statements = statements
        self.error: Exception | None = None
        self._callbacks: list[Callable[[], None]] | None = []  # None once it has settled
        self._waiter: asyncio.Future[None] | None = None

    def when_settled(self, callback: Callable[[], None]) -> None:
        """Callbacks run in order, and all before whoever awaits the job."""
        assert self._callbacks is not None
        self._callbacks.append(callback)

    def settle(self, error: Exception | None) -> None:
        callbacks, self._callbacks, self.error, self.statements = self._callbacks, None, error, ()
        for callback in callbacks or ():
            try:
                callback()
            except Exception:  # or the rest of the batch would keep its locks for ever
                log.exception("A write's callback failed")
        if self._waiter and not self._waiter.cancelled():
            self._waiter.set_result(None)
        elif error and not isinstance(error, NotSaved):
            log.error("A write that nobody waited for failed", exc_info=error)

    def __await__(self) -> Generator[Any, None, None]:
        if self._callbacks is not None:
            self._waiter = asyncio.get_running_loop().create_future()
            yield from self._waiter
        if self.error:
            raise self.error


class Writer:
    def __init__(self, committer: Committer) -> None:
        self._committer = committer
        self._queue: list[Job] = []
        self._scrubs: list[asyncio.Future[bool]] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, statements: Iterable[Statement]) -> Job:
        job = Job(statements)
        self._queue.append(job)
        self._wake()
        return job

    async def scrub(self) -> bool:
        wiped: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._scrubs.append(wiped)
        self._wake()
        return await asyncio.shield(wiped)

    def _wake(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def write(self, *statements: Statement) -> None:
        await self.submit(statements)

    async def aclose(self) -> None:
        while self._draining and not self._draining.done():
            await asyncio.wait([self._draining])

    async def _drain(self) -> None:
        while self._queue or self._scrubs:
            if batch := self._queue[:_MAX_JOBS_PER_COMMIT]:
                del self._queue[:_MAX_JOBS_PER_COMMIT]
                await self._settle(batch)
            if self._scrubs:
                self._scrubs.pop().set_result(await self._committer.scrub())

    async def _settle(self, batch: list[Job]) -> None:
        try:
            await self._committer.commit(_grouped(batch))
        except Exception as error:
            # Alone, only the job at fault fails. A locked database would fail each in turn, slowly.
            if len(batch) > 1 and not isinstance(error, Unavailable):
                for job in batch:
                    await self._settle([job])
                return
            for job in batch:
                job.settle(error)
        else:
            for job in batch:
                job.settle(None)


def _grouped(batch: list[Job]) -> Iterator[Group]:
    """The batch's rows by their statement, with never many of them held at once."""
    grouped: defaultdict[str | Bulk, list[Row]] = defaultdict(list)
    for job in batch:
        for sql, row in job.statements:
            rows = grouped[sql]
            rows.append(row)
            if len(rows) == _MAX_ROWS_HELD:
                yield sql, grouped.pop(sql)
    yield from grouped.items()
