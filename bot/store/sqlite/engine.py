"""The SQLite engine: one file, one writing thread, and no other process."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import (
    AbstractAsyncContextManager,
    aclosing,
    asynccontextmanager,
    closing,
    nullcontext,
    suppress,
)
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from msgspec import json

from bot.model.campaign import Campaign
from bot.store.connection import connect, connect_to_write, prepare
from bot.store.engine import Follower
from bot.store.sql import Bulk, Dialect, Group, Reader, Row, Statement
from bot.store.writer import AlreadyRecorded, Busy, ChannelTaken, WriteFailed, Writer

log = logging.getLogger(__name__)

T = TypeVar("T")

_ROWS_PER_STATEMENT = 64
LAST_ID = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence"


class SqliteReader:
    dialect = Dialect(
        among="IN (SELECT value FROM json_each(?))",
        array="json_array({})".format,
        gather="json_group_array({})".format,
        gather_by="json_group_object(CAST({} AS TEXT), {})".format,
        joined="group_concat({})".format,
        quoted="json_quote({})".format,
        members="json_each({}, '$.{}')".format,
        field="json_extract({}, '$.{}')".format,
        as_json="json({})".format,
        as_text="CAST({} AS TEXT)".format,
        as_bytes="CAST({} AS BLOB)".format,
        as_hex="lower(hex({}))".format,
        revision=lambda _: "0",
    )

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def fetch(self, sql: str, values: Sequence[object] = ()) -> Sequence[Any]:
        bound = [json.encode(each).decode() if type(each) is list else each for each in values]
        return list(await self._connection.execute_fetchall(sql, bound))


class _Committer:
    """A whole batch goes to its thread at once, where aiosqlite would send each statement."""

    def __init__(self, connection: sqlite3.Connection, thread: ThreadPoolExecutor) -> None:
        self._connection = connection
        self._thread = thread

    async def commit(self, groups: Iterable[Group]) -> None:
        try:
            await self._in_thread(partial(self._commit, groups))
        except sqlite3.Error as error:
            raise _explain(error) from None

    async def scrub(self) -> bool:
        """Empty the write-ahead log, which still holds erased rows. False if a reader pins it."""
        return await self._in_thread(self._checkpoint)

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _checkpoint(self) -> bool:
        try:
            ((is_pinned, *_),) = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error:
            return False
        return not is_pinned

    def _commit(self, groups: Iterable[Group]) -> None:
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            for sql, rows in groups:
                for statement in _joined(sql, rows) if isinstance(sql, Bulk) else [(sql, rows)]:
                    self._connection.executemany(*statement)
            self._connection.commit()
        except BaseException:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            raise


def _joined(bulk: Bulk, rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    """Rows share a statement, because SQLite's thread must wait for the GIL after each."""
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        some = rows[start : start + _ROWS_PER_STATEMENT]
        yield bulk.sql(len(some[0]), len(some)), [tuple(chain.from_iterable(some))]


def _explain(error: sqlite3.Error) -> Exception:
    if isinstance(error, sqlite3.IntegrityError):
        if "entries.interaction_id" in str(error):
            return AlreadyRecorded()
        if "channels.id" in str(error):
            return ChannelTaken()
    if not isinstance(error, sqlite3.OperationalError):
        return error
    log.error("A write failed and was rolled back: %s", error)
    return Busy() if error.sqlite_errorname.startswith("SQLITE_BUSY") else WriteFailed()


class Sqlite:
    def __init__(self, writer: Writer, reader: Reader, scanner: Reader, last_id: int) -> None:
        self.writer = writer
        self.reader = reader
        self.scanner = scanner
        self._ids = count(last_id + 1)

    async def new_id(self) -> int:
        return next(self._ids)

    async def follow(self, follower: Follower) -> None:
        await follower.start_afresh(self.reader)

    def guards(
        self, campaign: Campaign, freed: Collection[int], bound: Collection[int]
    ) -> list[Statement]:
        return []

    def exclusively(self, task: str) -> AbstractAsyncContextManager[object]:
        return nullcontext()

    async def displaced(self) -> str:
        return await asyncio.Future[str]()


@asynccontextmanager
async def open_sqlite(path: Path) -> AsyncIterator[Sqlite]:
    await prepare(path)
    with closing(connect_to_write(path)) as writing, ThreadPoolExecutor(1, "writer") as thread:
        async with (
            aclosing(Writer(_Committer(writing, thread))) as writer,
            connect(path, read_only=True) as reading,
            connect(path, read_only=True) as scanning,
        ):
            ((last_id,),) = await reading.execute_fetchall(LAST_ID)
            yield Sqlite(writer, SqliteReader(reading), SqliteReader(scanning), last_id)
