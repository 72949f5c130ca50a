"""The one writer: whatever has queued is committed together, with one sync to disk."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from bot.model.refusals import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Row = tuple[object, ...]

_ROWS_PER_STATEMENT = 64
_MAX_ROWS_HELD = 16 * _ROWS_PER_STATEMENT


class Bulk(NamedTuple):
    """A statement around a VALUES list, so that many rows can share it.

    That matters because SQLite's thread must wait for the GIL again after each statement.
    """

    before: str
    after: str = ""

    def statements(self, rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
        marks = f"({', '.join('?' * len(rows[0]))})"
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[start : start + _ROWS_PER_STATEMENT]
            sql = f"{self.before} VALUES {', '.join([marks] * len(some))} {self.after}"
            yield sql, [tuple(chain.from_iterable(some))]


Statement = tuple[str | Bulk, Row]


class NotSaved(Refusal):
    """Nothing of the job was written."""


class AlreadyRecorded(NotSaved):
    def __init__(self) -> None:
        super().__init__("That was already done once, and is not done again.")


class _Job(NamedTuple):
    statements: Iterable[Statement]
    saved: asyncio.Future[None]


class Writer:
    """A whole batch goes to its thread at once, where aiosqlite would send each statement."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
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
        """Empty the write-ahead log, which still holds erased rows. False if a reader pins it."""
        wiped: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._scrubs.append(wiped)
        self._wake()
        return await asyncio.shield(wiped)

    def _wake(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def write(self, *statements: Statement) -> None:
        await asyncio.shield(self.submit(statements))

    async def idle(self) -> None:
        while self._draining and not self._draining.done():
            await asyncio.wait([self._draining])

    async def aclose(self) -> None:
        try:
            await self.idle()
        finally:
            self._thread.shutdown()

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _drain(self) -> None:
        while self._queue or self._scrubs:
            if batch := self._queue:
                self._queue = []
                await self._settle(batch)
            if self._scrubs:
                self._scrubs.pop().set_result(await self._in_thread(self._checkpoint))

    def _checkpoint(self) -> bool:
        try:
            ((is_pinned, *_),) = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error:
            return False
        return not is_pinned

    async def _settle(self, batch: list[_Job]) -> None:
        try:
            await self._in_thread(partial(self._commit, batch))
        except Exception as error:
            # Alone, only the job at fault fails. A locked database would fail each in turn, slowly.
            if len(batch) > 1 and not _is_busy(error):
                for job in batch:
                    await self._settle([job])
                return
            for job in batch:
                job.saved.set_exception(_explain(error))
        else:
            for job in batch:
                job.saved.set_result(None)

    def _commit(self, batch: list[_Job]) -> None:
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            for sql, rows in _grouped(batch):
                for statement in sql.statements(rows) if isinstance(sql, Bulk) else [(sql, rows)]:
                    self._connection.executemany(*statement)
            self._connection.commit()
        except BaseException:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            raise


def _grouped(batch: list[_Job]) -> Iterator[tuple[str | Bulk, list[Row]]]:
    """The batch's rows by their statement, with never many of them held at once."""
    grouped: defaultdict[str | Bulk, list[Row]] = defaultdict(list)
    for job in batch:
        for sql, row in job.statements:
            rows = grouped[sql]
            rows.append(row)
            if len(rows) == _MAX_ROWS_HELD:
                yield sql, grouped.pop(sql)
    yield from grouped.items()


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _explain(error: Exception) -> Exception:
    if isinstance(error, sqlite3.IntegrityError):
        if "entries.interaction_id" in str(error):
            return AlreadyRecorded()
        if "channels.id" in str(error):
            return NotSaved("That channel already belongs to a campaign.")
    if not isinstance(error, sqlite3.OperationalError):
        return error
    log.error("A write failed and was rolled back: %s", error)
    if _is_busy(error):
        return NotSaved("The database is busy, so nothing was changed. Try again in a moment.")
    return NotSaved(
        "That could not be saved, so nothing was changed. The host's disk may be full: "
        "tell whoever runs the bot."
    )
