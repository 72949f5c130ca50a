"""Committing a batch, and telling truly what became of it."""

import logging
from collections.abc import Iterable
from functools import partial

import asyncpg

from bot.store.postgresql.connection import ERRORS, Connection, is_lost, numbered, reason_for
from bot.store.postgresql.link import Link
from bot.store.sql import Bulk, Group
from bot.store.writer import (
    AlreadyRecorded,
    ChannelTaken,
    MaybeSaved,
    NotSaved,
    StaleRevision,
    WriteFailed,
)

log = logging.getLogger(__name__)

STEP_SECONDS = 2.0
_SECONDS_PER_UNIT = 0.001  # more for each row or kilobyte, since one commit can be a whole campaign

# Any number but the next gives a null, which the table refuses.
ADVANCE_REVISION = """
    INSERT INTO revisions VALUES (?, ?) ON CONFLICT (id) DO UPDATE
    SET number = CASE WHEN excluded.number = revisions.number + 1 THEN excluded.number END
"""
_CONSTRAINTS = {"entries_interaction_id_key": AlreadyRecorded, "channels_pkey": ChannelTaken}


class Committer:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def commit(self, groups: Iterable[Group]) -> None:
        await self._link.run("writer", partial(self._transact, groups))

    async def scrub(self) -> bool:
        """The server overwrites erased rows and its log only when it needs their space."""
        return False

    async def _transact(self, groups: Iterable[Group], connection: Connection) -> None:
        try:
            await self._finish(connection, await self._write(connection, groups))
        except Exception as error:
            if connection.is_closed() or (isinstance(error, ERRORS) and is_lost(error)):
                raise
            await self._step(connection, "ROLLBACK")
            raise _refusal_for(error) or error from None

    async def _write(self, connection: Connection, groups: Iterable[Group]) -> int:
        """Returns the number of rows."""
        await self._step(connection, "BEGIN ISOLATION LEVEL READ COMMITTED")
        written = 0
        for statement, rows in groups:
            sql = statement.sql(len(rows[0])) if isinstance(statement, Bulk) else statement
            if sql is ADVANCE_REVISION:
                rows.sort()  # two processes that lock campaigns in one order cannot deadlock
            kilobytes = sum(len(each) for row in rows for each in row if type(each) is bytes) >> 10
            with self._link.time_limit(connection, _seconds_for(len(rows) + kilobytes)):
                await connection.executemany(numbered(sql), rows)
            written += len(rows)
        return written

    async def _finish(self, connection: Connection, rows: int) -> None:
        try:
            await self._step(connection, "COMMIT", rows)
        except ERRORS as error:
            if not is_lost(error):
                raise
            self._link.drop(connection, error)
            log.error("A commit got no answer, so it may or may not have been made")
            raise MaybeSaved from None

    async def _step(self, connection: Connection, sql: str, rows: int = 0) -> None:
        with self._link.time_limit(connection, _seconds_for(rows)):
            await connection.execute(sql)


def _seconds_for(units: int) -> float:
    return STEP_SECONDS + units * _SECONDS_PER_UNIT


def _refusal_for(error: Exception) -> NotSaved | None:
    if isinstance(error, asyncpg.UniqueViolationError) and error.constraint_name in _CONSTRAINTS:
        return _CONSTRAINTS[error.constraint_name]()
    if isinstance(error, asyncpg.NotNullViolationError) and error.table_name == "revisions":
        return StaleRevision()
    if isinstance(error, asyncpg.InsufficientResourcesError | asyncpg.PostgresSystemError):
        log.error("A write failed and was rolled back: %s", reason_for(error))
        return WriteFailed()
    return None
