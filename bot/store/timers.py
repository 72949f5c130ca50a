"""How long things have been kept, counted only while the bot runs.

The host's clock can jump by any amount, even between two runs, so nothing expires by it. The
running clock can only fall behind real time, which makes an expiry late and never early.
"""

import json
import time
from collections.abc import Collection
from typing import Literal

from bot.store.database import Database
from bot.store.sql import Reader
from bot.store.writer import Writer

Kind = Literal["backup", "deleted", "departed"]


class Timers:
    def __init__(self, writer: Writer, reader: Reader) -> None:
        self._writer = writer
        self._reader = reader
        self._opened = time.perf_counter()  # SimCord swaps time.monotonic, within its own tasks
        self._offset: int | None = None

    async def save_clock(self) -> None:
        """A crash loses the running time since this was last called."""
        now = await self._now()
        await self._writer.write(
            ("UPDATE running_clock SET seconds = ? WHERE seconds < ?", (now, now))
        )

    async def ages(self, kind: Kind) -> dict[str, int]:
        """In seconds, by subject."""
        return await _ages(self._reader, kind, await self._now())

    async def track(
        self, kind: Kind, subjects: Collection[str], spared: Collection[str] = ()
    ) -> dict[str, int]:
        """Time exactly these subjects, starting from now for any that is new. Gives their ages.

        The timers of `spared` are another process's, and are left as they are.
        """
        ages, now = await self.ages(kind), await self._now()
        start = "INSERT INTO timers VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        stop = "DELETE FROM timers WHERE kind = ? AND subject = ?"
        changes = [
            *((start, (kind, subject, now)) for subject in set(subjects) - ages.keys()),
            *((stop, (kind, subject)) for subject in ages.keys() - {*subjects, *spared}),
        ]
        if changes:
            await self._writer.write(*changes)
        return {subject: ages.get(subject, 0) for subject in subjects}

    async def _now(self) -> int:
        """It catches up with any other process that has counted further."""
        saved, elapsed = await _saved_clock(self._reader), int(time.perf_counter() - self._opened)
        self._offset = saved if self._offset is None else max(self._offset, saved - elapsed)
        return self._offset + elapsed


async def saved_ages(database: Database, kind: Kind) -> dict[str, int]:
    """The ages as another process sees them. A database in format 1 has none."""
    async with database.snapshot() as (reader, version):
        return {} if version == 1 else await _ages(reader, kind, await _saved_clock(reader))


async def _saved_clock(reader: Reader) -> int:
    ((seconds,),) = await reader.fetch("SELECT seconds FROM running_clock")
    return int(seconds)


async def _ages(reader: Reader, kind: Kind, now: int) -> dict[str, int]:
    sql = f"SELECT {reader.dialect.gather_by('subject', 'started')} FROM timers WHERE kind = ?"
    ((starts,),) = await reader.fetch(sql, (kind,))
    return {subject: max(0, now - started) for subject, started in json.loads(starts).items()}
