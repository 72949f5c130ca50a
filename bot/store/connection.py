"""Opening the database, and bringing it up to this release's format."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import groupby
from pathlib import Path

import aiosqlite

from bot.model.refusals import Refusal
from bot.store import backups

APPLICATION_ID = 0x4C4F4F54  # "LOOT"
_SCRIPTS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
# One for each format: the scripts whose names start with its number.
MIGRATIONS = [list(scripts) for _, scripts in groupby(_SCRIPTS, lambda path: path.name[:4])]
BUSY_SECONDS = 0.7  # leaves time to say so within Discord's three seconds
_KEPT_STATEMENTS = 16  # each holds on to the last rows that it wrote
_SETTINGS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",  # or each statement of many rows would open a journal file
)


class UnusableDatabase(Refusal):
    """Its message is for the operator."""


@asynccontextmanager
async def connect(path: Path, *, read_only: bool = False) -> AsyncIterator[aiosqlite.Connection]:
    address = f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"
    async with aiosqlite.connect(
        address,
        uri=True,
        isolation_level=None,
        timeout=BUSY_SECONDS,
        cached_statements=_KEPT_STATEMENTS,
    ) as connection:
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
    if version > len(MIGRATIONS):
        raise UnusableDatabase(
            f"{path} was written by a newer release of Lootledger (format {version}; this one "
            f"reads up to {len(MIGRATIONS)}). Upgrade Lootledger, or restore an older backup."
        )
    if tables and application != APPLICATION_ID:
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
            if 0 < version < len(MIGRATIONS):
                await backups.copy(connection, backups.new_path(path, f"format-{version}"))
            await connection.execute_fetchall("PRAGMA journal_mode = WAL")
            for number, scripts in enumerate(MIGRATIONS[version:], version + 1):
                script = "\n".join(each.read_text("utf-8") for each in scripts)
                await connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};"
                    f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
                )
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"The database {path} cannot be opened: {error}.") from error
