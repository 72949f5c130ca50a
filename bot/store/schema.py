"""The tables of a format, as its migrations make them. They are written once, for SQLite."""

import sqlite3
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

from bot.store import upgrades


class Column(NamedTuple):
    name: str
    kind: str  # INTEGER, TEXT or BLOB
    is_required: bool
    default: str | None


class Table(NamedTuple):
    name: str
    columns: list[Column]  # without generated ones
    key: list[str]
    unique: list[str]  # each the columns of one constraint
    references: list[tuple[str, str, str]]  # a column, its table, and what a deletion there does
    indexes: list[tuple[str, str]]  # a name, and the statement that makes it

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


@cache
def tables(version: int) -> list[Table]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as blank:
        upgrades.create(blank, version)
        names = blank.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        return [_table(blank, name) for (name,) in names.fetchall()]


def _table(blank: sqlite3.Connection, name: str) -> Table:
    def rows(sql: str) -> list[Any]:
        return blank.execute(sql, (name,)).fetchall()

    def values(sql: str) -> list[str]:
        return [value for (value,) in rows(sql)]

    columns = rows('SELECT name, type, "notnull", dflt_value FROM pragma_table_info(?)')
    return Table(
        name,
        list(map(Column._make, columns)),
        values("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"),
        values(
            "SELECT (SELECT group_concat(name) FROM pragma_index_info(i.name)) "
            "FROM pragma_index_list(?) AS i WHERE origin = 'u'"
        ),
        rows('SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)'),
        rows(
            "SELECT name, sql FROM sqlite_schema "
            "WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL"
        ),
    )
