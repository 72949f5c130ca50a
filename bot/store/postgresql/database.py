"""A PostgreSQL database as a whole. Its backups are SQLite files, and it migrates through one."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import backups, upgrades
from bot.store.address import Address
from bot.store.connection import UnusableDatabase, connect, newest_format
from bot.store.engine import Engine
from bot.store.postgresql import copying, locks
from bot.store.postgresql.connection import Connection, ConnectionReader, connected
from bot.store.postgresql.engine import Postgresql
from bot.store.postgresql.tables import format_of
from bot.store.shards import ALL_SERVERS, Shards
from bot.store.sql import Reader
from bot.store.sqlite.database import SqliteDatabase

_MIGRATING = "migrating"
_UNSAFE_IF_OFF = ("fsync", "full_page_writes")


class PostgresqlDatabase:
    def __init__(self, address: Address) -> None:
        self._address = address
        self.path = Path(f"{address.name or 'lootledger'}.postgresql")

    async def prepare(self) -> None:
        async with self._migrating() as server:
            version = await format_of(server, self._address)
            if version == newest_format():
                return
            take_all = partial(locks.take_shards, server, ALL_SERVERS)
            await locks.wait_for(take_all, "every process of the older release to stop")
            with TemporaryDirectory(prefix="lootledger-") as folder:
                file = Path(folder, "migrating.db")
                if version:
                    upgrades.report(f"Backing up {self._address} before upgrading it")
                    backup = backups.new_path(self.path, f"format-{version}")
                    await self.copy_to(backup)
                    await SqliteDatabase(backup).copy_to(file)
                await upgrades.upgrade(file, version)
                await _load(server, file)

    @asynccontextmanager
    async def open(self, shards: Shards | None) -> AsyncIterator[Engine]:
        await self.prepare()
        async with aclosing(Postgresql(self._address, shards)) as engine:
            yield engine

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[tuple[Reader, int]]:
        async with self._snapshot() as (server, version):
            yield ConnectionReader(server), version

    async def check(self) -> str:
        async with self._snapshot() as (server, _):
            for name in _UNSAFE_IF_OFF:
                if await server.fetchval("SELECT current_setting($1)", name) == "off":
                    raise UnusableDatabase(
                        f"The server has {name} off, so a power cut can damage it. Turn that on."
                    )
            if await server.fetchval("SELECT pg_is_in_recovery()"):
                raise UnusableDatabase(f"{self._address} is a standby. Use the primary's address.")
            size = await server.fetchval("SELECT pg_database_size(current_database())")
            running = await locks.running_shards(server)
            return (
                f"{self._address} is on PostgreSQL {server.get_server_version().major}, "
                f"{size / 2**20:,.1f} MB, with {_describe(running)}"
            )

    async def copy_to(self, target: Path) -> None:
        async with self._snapshot() as (server, version):
            await copying.dump(server, version, target)

    async def replace_with(self, file: Path) -> Path | None:
        async with self._migrating() as server:
            if not await locks.take_shards(server, ALL_SERVERS):
                raise UnusableDatabase(
                    f"Another Lootledger process is using {self._address}. Stop it first."
                )
            kept = None
            if await format_of(server, self._address):
                kept = backups.new_path(self.path, "replaced")
                await self.copy_to(kept)
            await _load(server, file)
        return kept

    @asynccontextmanager
    async def _migrating(self) -> AsyncIterator[Connection]:
        """A connection of the one process that may now create, migrate or replace the tables."""
        async with connected(self._address) as server:
            take = partial(locks.take_task, server, _MIGRATING)
            await locks.wait_for(take, f"another process to finish {_MIGRATING}")
            yield server
            await server.execute("SELECT pg_advisory_unlock_all()")  # closing frees them only later

    @asynccontextmanager
    async def _snapshot(self) -> AsyncIterator[tuple[Connection, int]]:
        async with connected(self._address) as server:
            await server.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            version = await format_of(server, self._address)
            if not version:
                raise UnusableDatabase(
                    f"{self._address} is empty. Start the bot once to set it up."
                )
            yield server, version


async def _load(server: Connection, path: Path) -> None:
    async with connect(path, read_only=True) as file:
        await copying.load(server, file)


def _describe(running: list[tuple[int, int]]) -> str:
    if running == [(0, 1)]:
        return "one process running every shard"
    listed = ", ".join(f"{shard}/{count}" for shard, count in running)
    return f"these shards running: {listed}" if running else "no process running"
