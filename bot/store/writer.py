"""The one writer: whatever has queued is committed together, with one sync to disk."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from bot.model.refusals import Refusal
from bot.store.sql import Bulk, Group, Row, Statement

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


class _Job(NamedTuple):
    statements: Iterable[Statement]
    saved: asyncio.Future[None]


class Writer:
    def __init__(self, committer: Committer) -> None:
        self._committer = committer
        self._queue: list[_Job] = []
        self._scrubs: list[asyncio.Future[bool]] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, statements: Iterable[Statement]) -> asyncio.Future[None]:
        """Queue rows that land together or not at all. Await the future only through a shield."""
        job = _Job(statements, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        self._wake()
        return job.saved

    async def scrub(self) -> bool:
        wiped: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._scrubs.append(wiped)
        self._wake()
        return await asyncio.shield(wiped)

    def _wake(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def write(self, *statements: Statement) -> None:
        await asyncio.shield(self.submit(statements))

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

    async def _settle(self, batch: list[_Job]) -> None:
        try:
            await self._committer.commit(_grouped(batch))
        except Exception as error:
            # Alone, only the job at fault fails. A locked database would fail each in turn, slowly.
            if len(batch) > 1 and not isinstance(error, Unavailable):
                for job in batch:
                    await self._settle([job])
                return
            for job in batch:
                job.saved.set_exception(error)
        else:
            for job in batch:
                job.saved.set_result(None)


def _grouped(batch: list[_Job]) -> Iterator[Group]:
    """The batch's rows by their statement, with never many of them held at once."""
    grouped: defaultdict[str | Bulk, list[Row]] = defaultdict(list)
    for job in batch:
        for sql, row in job.statements:
            rows = grouped[sql]
            rows.append(row)
            if len(rows) == _MAX_ROWS_HELD:
                yield sql, grouped.pop(sql)
    yield from grouped.items()
