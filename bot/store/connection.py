"""Opening a SQLite file, and bringing it up to this release's format."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import aiosqlite

from bot.model.refusals import Refusal
from bot.store import backups, upgrades

OLDEST_SQLITE = (3, 37)  # the first with STRICT tables
BUSY_SECONDS = 0.7  # leaves time to say so within Discord's three seconds
_KEPT_STATEMENTS = 16  # each holds on to the last rows that it wrote
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # or macOS would leave a commit in the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",  # or each statement of many rows would open a journal file
)
_WRITER_SETTINGS = (
    "cache_size = -4000",  # in kB, so that the indexes' inner pages stay in memory
    "wal_autocheckpoint = 4000",  # in pages: one that is written often is then copied less often
)


class UnusableDatabase(Refusal):
    """Its message is for the operator."""


def newest_format() -> int:
    return len(upgrades.MIGRATIONS)


def require_known_format(version: int, database: object) -> None:
    if version > newest_format():
        raise UnusableDatabase(
            f"{database} was written by a newer release of Lootledger (format {version}; this one "
            f"reads up to {newest_format()}). Upgrade Lootledger, or restore an older backup."
        )


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableDatabase(
            f"Lootledger needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this "
            f"Python has {sqlite3.sqlite_version}. Use a newer Python, such as the one that "
            "`uv python install` gives."
        )


def _open(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}",
        uri=True,
        isolation_level=None,
        timeout=BUSY_SECONDS,
        cached_statements=_KEPT_STATEMENTS,
        check_same_thread=False,
    )


def connect_to_write(path: Path) -> sqlite3.Connection:
    connection = _open(path)
    for setting in (*_SETTINGS, *_WRITER_SETTINGS):
        connection.execute(f"PRAGMA {setting}")
    return connection


@asynccontextmanager
async def connect(path: Path, *, read_only: bool = False) -> AsyncIterator[aiosqlite.Connection]:
    _require_recent_sqlite()
    opener = partial(_open, path, read_only=read_only)
    async with aiosqlite.Connection(opener, iter_chunk_size=64) as connection:
        for setting in _SETTINGS:
            await connection.execute_fetchall(f"PRAGMA {setting}")
        try:
            yield connection
        except asyncio.CancelledError:
            await connection.interrupt()  # or closing would wait for a long copy to finish
            raise


@asynccontextmanager
async def read_existing(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Read a database that must already exist, whether or not the bot is using it."""
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")
    try:
        async with connect(path, read_only=True) as connection:
            if not await format_of(connection, path):
                raise UnusableDatabase(f"{path} is empty.")
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"The database {path} cannot be read: {error}.") from error


async def format_of(connection: aiosqlite.Connection, path: Path) -> int:
    """The stored format: 0 for an empty file. Refuses what this release must not touch."""
    ((application, version, tables),) = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, "
        "pragma_user_version"
    )
    require_known_format(version, path)
    if tables and application != upgrades.APPLICATION_ID:
        raise UnusableDatabase(
            f"{path} is another program's database. Set LOOTLEDGER_DATABASE to a new file."
        )
    return int(version)


async def prepare(path: Path) -> None:
    """Create the database, or back it up and migrate it, one transaction for each format."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the live seeds
        async with connect(path) as connection:
            version = await format_of(connection, path)
            if 0 < version < newest_format():
                upgrades.report(f"Backing up {path} before upgrading it")
                await backups.copy(connection, backups.new_path(path, f"format-{version}"))
            await connection.execute_fetchall("PRAGMA journal_mode = WAL")
        if version < newest_format():
            await upgrades.upgrade(path, version)
    except (sqlite3.Error, OSError, ValueError) as error:
        raise UnusableDatabase(f"The database {path} cannot be opened: {error}.") from error
