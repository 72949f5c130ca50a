"""Bringing a database up to this release's format, in one transaction for each format."""

import asyncio
import logging
import sqlite3
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

from bot.store import upgrade_to_2

log = logging.getLogger(__name__)

APPLICATION_ID = 0x4C4F4F54  # "LOOT"
SECONDS_BETWEEN_REPORTS = 2.0

_SCRIPTS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
# One for each format: the scripts whose names start with its number.
MIGRATIONS = [list(scripts) for _, scripts in groupby(_SCRIPTS, lambda path: path.name[:4])]
_AFTER_SCRIPTS = {2: upgrade_to_2.move_rows}
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "secure_delete = FAST",  # the rows that are dropped have only been moved
    "temp_store = FILE",  # compacting copies the whole database
)


async def upgrade(path: Path, version: int) -> None:
    """Nothing else may be using the database. If this is stopped, a format is whole or absent."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        for setting in _SETTINGS:
            database.execute(f"PRAGMA {setting}")
        for number, scripts in enumerate(MIGRATIONS[version:], version + 1):
            reported = -SECONDS_BETWEEN_REPORTS
            for what, done, total in _migrate(database, number, scripts):
                if done == total or time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
                    reported = time.monotonic()
                    report(f"Upgrading to format {number}: {done:,} of {total:,} {what}")
                await asyncio.sleep(0)  # so that Ctrl+C is noticed
        if version:
            _compact(database)


def create(database: sqlite3.Connection, version: int) -> None:
    """Make the tables of that format in an empty database."""
    for number, scripts in enumerate(MIGRATIONS[:version], 1):
        for _ in _migrate(database, number, scripts):
            pass


def report(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def _migrate(
    database: sqlite3.Connection, number: int, scripts: Sequence[Path]
) -> Iterator[upgrade_to_2.Progress]:
    database.executescript(
        "\n".join(["BEGIN IMMEDIATE;", *(s.read_text("utf-8") for s in scripts)])
    )
    if number in _AFTER_SCRIPTS:
        yield from _AFTER_SCRIPTS[number](database)
    database.execute(f"PRAGMA user_version = {number}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute("COMMIT")


def _compact(database: sqlite3.Connection) -> None:
    report("Compacting the database")
    try:
        database.execute("VACUUM")
    except sqlite3.OperationalError as error:
        log.warning("The database is upgraded, but keeps its old size until it refills: %s", error)
