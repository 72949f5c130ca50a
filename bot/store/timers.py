"""How long things have been kept, counted only while the bot runs.

The host's clock can jump by any amount, even between two runs, so nothing expires by it. The
running clock can only fall behind real time, which makes an expiry late and never early.
"""

import json
import time
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import aiosqlite

from bot.store.connection import format_of, read_existing
from bot.store.writer import Writer

Kind = Literal["backup", "deleted", "departed"]

DAY_SECONDS = 86_400


class Timers:
    def __init__(self, writer: Writer, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._opened = time.monotonic()
        self._earlier_runs: int | None = None

    async def save_clock(self) -> None:
        """A crash loses the running time since this was last called."""
        await self._writer.write(("UPDATE running_clock SET seconds = ?", (await self._now(),)))

    async def ages(self, kind: Kind) -> dict[str, int]:
        """In seconds, by subject."""
        return await _ages(self._reader, kind, await self._now())

    async def track(self, kind: Kind, subjects: Collection[str]) -> dict[str, int]:
        """Time exactly these subjects, starting from now for any that is new. Gives their ages."""
        ages, now = await self.ages(kind), await self._now()
        start = "INSERT OR IGNORE INTO timers VALUES (?, ?, ?)"
        stop = "DELETE FROM timers WHERE kind = ? AND subject = ?"
        changes = [
            *((start, (kind, subject, now)) for subject in set(subjects) - ages.keys()),
            *((stop, (kind, subject)) for subject in ages.keys() - set(subjects)),
        ]
        if changes:
            await self._writer.write(*changes)
        return {subject: ages.get(subject, 0) for subject in subjects}

    async def _now(self) -> int:
        if self._earlier_runs is None:
            self._earlier_runs = await _saved_clock(self._reader)
        return self._earlier_runs + int(time.monotonic() - self._opened)


async def saved_ages(database: Path, kind: Kind) -> dict[str, int]:
    """The ages as another process sees them. A database in format 1 has none."""
    async with read_existing(database) as connection:
        if await format_of(connection, database) == 1:
            return {}
        return await _ages(connection, kind, await _saved_clock(connection))


async def _saved_clock(connection: aiosqlite.Connection) -> int:
    ((seconds,),) = await connection.execute_fetchall("SELECT seconds FROM running_clock")
    return int(seconds)


async def _ages(connection: aiosqlite.Connection, kind: Kind, now: int) -> dict[str, int]:
    ((ages,),) = await connection.execute_fetchall(
        "SELECT json_group_object(subject, max(0, ? - started)) FROM timers WHERE kind = ?",
        (now, kind),
    )
    return dict(json.loads(ages))
