"""A SQLite database as a whole."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from bot.model.refusals import Refusal
from bot.store import backups
from bot.store.connection import format_of, prepare, read_existing
from bot.store.engine import Engine
from bot.store.shards import Shards
from bot.store.sql import Reader
from bot.store.sqlite.engine import SqliteReader, open_sqlite

SPARE_BYTES = 50 * 2**20
HAS_FILE_MODES = os.name == "posix"  # on Windows, chmod cannot keep other users out


class SqliteDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path

    async def prepare(self) -> None:
        await prepare(self.path)

    def open(self, shards: Shards | None) -> AbstractAsyncContextManager[Engine]:
        """A lock file, which the host's commands take, keeps other processes out."""
        return open_sqlite(self.path)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[tuple[Reader, int]]:
        async with read_existing(self.path) as connection:
            await connection.execute_fetchall("BEGIN")
            yield SqliteReader(connection), await format_of(connection, self.path)

    async def check(self) -> str:
        path = self.path
        if damage := await self._damage():
            raise Refusal("\n  ".join([f"{path} is damaged. Restore a backup.", *damage]))
        if HAS_FILE_MODES and path.stat().st_mode & 0o044:
            raise Refusal(f"Other users can read the live seeds. Run: chmod 600 {path}*")
        size, free = path.stat().st_size, shutil.disk_usage(path).free
        if free < size + SPARE_BYTES:
            raise Refusal(f"Only {free // 2**20:,} MB is free, too little for a backup.")
        return f"{path} is sound, {size / 2**20:,.1f} MB with {free // 2**20:,} MB free"

    async def copy_to(self, target: Path) -> None:
        async with read_existing(self.path) as connection:
            await backups.copy(connection, target)

    async def replace_with(self, file: Path) -> Path | None:
        return await asyncio.to_thread(backups.swap, self.path, file)

    async def _damage(self) -> list[str]:
        async with self.snapshot() as (reader, _):
            pages = await reader.fetch("PRAGMA integrity_check(5)")
            orphans = await reader.fetch('SELECT DISTINCT "table" FROM pragma_foreign_key_check')
        return [
            *(finding for (finding,) in pages if finding != "ok"),
            *(f"{table} has rows of a campaign that does not exist" for (table,) in orphans),
        ]
