"""Reaching into a database behind the bot's back."""

import sqlite3
from contextlib import closing


def sql(database, statement, *parameters):
    with closing(sqlite3.connect(database)) as raw, raw:
        return raw.execute(statement, parameters).fetchall()


def damage(database):
    """Overwrite the middle of the file, as a failing disk might."""
    data = bytearray(database.read_bytes())
    data[8_192:24_576] = b"\xff" * 16_384
    database.write_bytes(data)
