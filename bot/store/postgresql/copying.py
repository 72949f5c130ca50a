"""Copying every row between PostgreSQL and a SQLite file, which is what a backup is."""

import sqlite3
from contextlib import closing
from pathlib import Path

import aiosqlite

from bot.store import backups, schema, upgrades
from bot.store.connection import connect, newest_format
from bot.store.postgresql import tables
from bot.store.postgresql.connection import SCHEMA, Connection
from bot.store.sqlite.engine import LAST_ID

_ROWS_AT_ONCE = 200


async def dump(server: Connection, version: int, target: Path) -> None:
    """Call this within a transaction that keeps one snapshot."""
    async with backups.checked_file(target) as partial:
        with closing(sqlite3.connect(partial, isolation_level=None)) as blank:
            upgrades.create(blank, version)
        async with connect(partial) as file:
            await file.execute_fetchall("BEGIN")
            for table in schema.tables(version):
                await _dump_table(server, table, file)
            last_id = await server.fetchval("SELECT last_value FROM campaign_ids")
            await file.execute_fetchall("DELETE FROM sqlite_sequence")
            await file.execute_fetchall(
                "INSERT INTO sqlite_sequence VALUES ('campaigns', ?)", (last_id,)
            )
            await file.commit()


async def _dump_table(server: Connection, table: schema.Table, file: aiosqlite.Connection) -> None:
    names, marks = ", ".join(table.names), ", ".join("?" * len(table.columns))
    await file.execute_fetchall(f"DELETE FROM {table.name}")  # a migration may have put rows in
    cursor = await server.cursor(f"SELECT {names} FROM {table.name}")
    while rows := await cursor.fetch(_ROWS_AT_ONCE):
        await file.executemany(
            f"INSERT INTO {table.name} ({names}) VALUES ({marks})", list(map(tuple, rows))
        )


async def load(server: Connection, file: aiosqlite.Connection) -> None:
    """Replace all that the server holds, in one transaction. The file is in the newest format."""
    wanted = schema.tables(newest_format())
    async with server.transaction():
        await _empty_schema(server)
        for table in wanted:
            await server.execute(tables.creation(table))
            async with file.execute(f"SELECT {', '.join(table.names)} FROM {table.name}") as rows:
                await server.copy_records_to_table(table.name, records=rows)
        await server.execute(tables.ADDITIONS)
        await server.execute(";".join(sql for table in wanted for sql in tables.constraints(table)))
        ((last_id,),) = await file.execute_fetchall(LAST_ID)
        await server.execute("SELECT setval('campaign_ids', $1)", last_id)
        await server.execute("INSERT INTO format VALUES ($1)", newest_format())


async def _empty_schema(server: Connection) -> None:
    """A schema that is there stays, since the bot's role may own it and yet not create one."""
    if not await server.fetchval("SELECT to_regnamespace($1)", SCHEMA):
        await server.execute(f"CREATE SCHEMA {SCHEMA}")
    elif names := await server.fetchval(
        "SELECT string_agg(quote_ident(tablename), ', ') FROM pg_tables WHERE schemaname = $1",
        SCHEMA,
    ):
        await server.execute(
            f"DROP TABLE {names}; DROP SEQUENCE campaign_ids; DROP FUNCTION user_id_in"
        )
