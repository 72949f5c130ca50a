"""The SQL that runs on both engines.

Write a query once, in standard SQL, with `?` for each value and nowhere else. What the engines
spell differently comes from the reader's `dialect`.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

Row = tuple[object, ...]


class Dialect(NamedTuple):
    """Each function takes SQL expressions and gives one."""

    among: str  # follows a column, and takes a list as its value
    array: Callable[[str], str]  # a JSON array of these columns
    gather: Callable[[str], str]  # a JSON array of all the rows, even of none
    gather_by: Callable[[str, str], str]  # likewise an object, from a key and a value
    joined: Callable[[str], str]  # the texts of all the rows with commas between, or null
    quoted: Callable[[str], str]  # a text as a JSON string
    members: Callable[[str, str], str]  # a table with each `key` of one field of a JSON text
    field: Callable[[str, str], str]  # a string in a JSON text, by its name, or null
    as_json: Callable[[str], str]
    as_text: Callable[[str], str]
    as_bytes: Callable[[str], str]
    as_hex: Callable[[str], str]
    revision: Callable[[str], str]  # of the campaign with this id; 0 if no other process can write


class Reader(Protocol):
    """A connection that sees only what is committed."""

    dialect: Dialect

    async def fetch(self, sql: str, values: Sequence[object] = ()) -> Sequence[Any]: ...


class Bulk(NamedTuple):
    """A statement around a VALUES list, so that an engine can give it many rows at once."""

    before: str
    after: str = ""
    marks: str = ""  # for one row, where plain `?`s would leave its types unknown

    def sql(self, columns: int, rows: int = 1) -> str:
        row = f"({self.marks or ', '.join('?' * columns)})"
        return f"{self.before} VALUES {', '.join([row] * rows)} {self.after}"


Statement = tuple[str | Bulk, Row]
Group = tuple[str | Bulk, list[Row]]  # a statement, and the rows to run it for
