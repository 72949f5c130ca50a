"""Reaching into a database behind the bot's back."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bot.store.address import Address
from bot.store.packing import pack, unpack
from bot.store.postgresql.connection import ConnectionReader, connected


def sql(database, statement, *parameters):
    if isinstance(database, Address):
        with ThreadPoolExecutor(1) as thread:  # the caller's own event loop may be running
            return thread.submit(asyncio.run, _on_server(database, statement, parameters)).result()
    with closing(sqlite3.connect(database)) as raw, raw:
        return raw.execute(statement, parameters).fetchall()


async def _on_server(address, statement, parameters):
    async with connected(address) as server:
        return list(map(tuple, await ConnectionReader(server).fetch(statement, parameters)))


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
