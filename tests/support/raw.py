"""Reaching into a database behind the bot's back."""

import sqlite3
from contextlib import closing

from bot.store.packing import pack, unpack


def sql(database, statement, *parameters):
    with closing(sqlite3.connect(database)) as raw, raw:
        return raw.execute(statement, parameters).fetchall()


def damage(database):
    """Overwrite the middle of the file, as a failing disk might."""
    data = bytearray(database.read_bytes())
    data[8_192:24_576] = b"\xff" * 16_384
    database.write_bytes(data)


def edit_entries(database, old, new, where="true"):
    """Replace text within the stored bodies, leaving their hashes."""
    with closing(sqlite3.connect(database)) as raw, raw:
        raw.create_function("edited", 1, lambda body: pack(unpack(body).replace(*edit)))
        edit = old.encode(), new.encode()
        raw.execute(f"UPDATE entries SET body = edited(body) WHERE {where}")


def edit_members(database, old, new, where="true"):
    sql(database, f"UPDATE members SET state = replace(state, ?, ?) WHERE {where}", old, new)
