"""Asking SQLite whether a database is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path


def is_open_elsewhere(database: Path) -> bool:
    """Every connection to a database in WAL mode holds a shared lock, even while it is idle."""
    address = f"{database.absolute().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # a missing or damaged file is for its opener to explain
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
