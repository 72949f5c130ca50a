"""Checked copies of the database, named for when and why they were made."""

import asyncio
import os
import re
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import aiosqlite

from bot.model.refusals import Refusal

PARTIAL = ".partial"
_STAMP = "%Y%m%dT%H%M%S.%fZ"


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def new_path(database: Path, reason: str) -> Path:
    folder_of(database).mkdir(0o700, exist_ok=True)
    return folder_of(database) / f"{database.name}-{datetime.now(UTC):{_STAMP}}-{reason}.db"


def dated(database: Path, suffix: str = ".db") -> dict[Path, datetime]:
    """This database's backups, oldest first. Nothing else in the folder is ours."""
    name = re.compile(rf"{re.escape(database.name)}-(\d{{8}}T\d{{6}}\.\d{{6}}Z)-.+")
    return {
        path: datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC)
        for path in sorted(folder_of(database).glob(f"*{suffix}"))
        if (found := name.fullmatch(path.name))
    }


async def copy(source: aiosqlite.Connection, target: Path) -> None:
    async with checked_file(target) as partial:
        await source.execute_fetchall("VACUUM INTO ?", (str(partial.absolute()),))


@asynccontextmanager
async def checked_file(target: Path) -> AsyncIterator[Path]:
    """An empty file to fill. It gets its name only once it is checked and on disk."""
    partial = _beside(target, PARTIAL)
    try:
        partial.write_bytes(b"")
        partial.chmod(0o600)  # it will hold the live seeds
        yield partial
        await _check(partial)
        await asyncio.to_thread(put_in_place, partial, target)
    except (sqlite3.Error, OSError) as error:
        raise Refusal(f"The copy to {target} failed: {error}.") from error
    finally:
        remove(partial)


async def _check(path: Path) -> None:
    async with aiosqlite.connect(path) as file:
        try:
            ((verdict,),) = await file.execute_fetchall("PRAGMA integrity_check(1)")
        except asyncio.CancelledError:
            await file.interrupt()  # or closing would wait for it
            raise
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def swap(database: Path, successor: Path) -> Path | None:
    """Replace a closed database, and say where it is kept: byte for byte, as it may be damaged."""
    kept = new_path(database, "replaced") if database.exists() else None
    database = database.resolve()  # a link stays a link, with the backups beside it
    for suffix in ("", "-wal"):
        if kept and _beside(database, suffix).exists():
            partial = _beside(kept, PARTIAL)
            shutil.copy(_beside(database, suffix), partial)
            put_in_place(partial, _beside(kept, suffix))
    _remove_companions(database)  # the old log would be replayed into the new file
    put_in_place(successor, database)
    return kept


def put_in_place(written: Path, target: Path) -> None:
    with written.open("rb+") as file:
        os.fsync(file)
    written.replace(target)


def remove(path: Path) -> None:
    _remove_companions(path)
    path.unlink(missing_ok=True)


def _remove_companions(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal"):
        _beside(path, suffix).unlink(missing_ok=True)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
