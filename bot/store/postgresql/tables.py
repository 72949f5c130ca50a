"""PostgreSQL's tables, derived from those that the migrations make in SQLite."""

from collections.abc import Iterator
from pathlib import Path

from bot.store.address import Address
from bot.store.connection import UnusableDatabase, require_known_format
from bot.store.postgresql.connection import SCHEMA, Connection
from bot.store.schema import Column, Table

ADDITIONS = Path(__file__).with_name("additions.sql").read_text("utf-8")
_TYPES = {"INTEGER": "bigint", "TEXT": 'text COLLATE "C"', "BLOB": "bytea"}
_TOO_WIDE = "entries_by_topics"  # an index row holds 2,700 bytes, and topics can be longer


def creation(table: Table) -> str:
    return f"CREATE TABLE {table.name} ({', '.join(map(_column, table.columns))})"


def _column(column: Column) -> str:
    required = " NOT NULL" if column.is_required else ""
    default = "" if column.default is None else f" DEFAULT {column.default}"
    return f"{column.name} {_TYPES[column.kind]}{required}{default}"


def constraints(table: Table) -> Iterator[str]:
    """With its indexes. Adding these after the rows is much quicker than checking each row."""
    add = f"ALTER TABLE {table.name} ADD"
    if table.key:
        yield f"{add} PRIMARY KEY ({', '.join(table.key)})"
    yield from (f"{add} UNIQUE ({columns})" for columns in table.unique)
    for column, parent, on_delete in table.references:
        yield (
            f"{add} FOREIGN KEY ({column}) REFERENCES {parent} ON DELETE {on_delete} "
            "DEFERRABLE INITIALLY DEFERRED"
        )
    yield from (sql for name, sql in table.indexes if name != _TOO_WIDE)


async def format_of(connection: Connection, address: Address) -> int:
    """The stored format: 0 if there is nothing yet. Refuses what this release must not touch."""
    names = await connection.fetchval(
        "SELECT array_agg(relname) FROM pg_class JOIN pg_namespace AS n ON n.oid = relnamespace "
        "WHERE nspname = $1",
        SCHEMA,
    )
    if not names:
        return 0
    if "format" not in names:
        raise UnusableDatabase(
            f"The schema {SCHEMA} of {address} holds another program's tables. Use another "
            "database."
        )
    version = int(await connection.fetchval("SELECT number FROM format"))
    require_known_format(version, address)
    return version
