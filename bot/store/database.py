"""A whole database of either engine, as the bot opens it and the operator's tools handle it."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from bot.model.refusals import Refusal
from bot.store.address import Location, locate
from bot.store.engine import Engine
from bot.store.shards import Shards
from bot.store.sql import Reader
from bot.store.sqlite.database import SqliteDatabase


class Database(Protocol):
    """What goes wrong is raised as a refusal for the operator."""

    path: Path  # its backups and temporary copies are named after this, and go beside it

    async def prepare(self) -> None:
        """Create it, or back it up and migrate it."""

    def open(self, shards: Shards | None) -> AbstractAsyncContextManager[Engine]:
        """With `shards`, it first waits until no other process runs any of them."""

    def snapshot(self) -> AbstractAsyncContextManager[tuple[Reader, int]]:
        """As it stands now, whether or not the bot is using it, and the number of its format."""

    async def check(self) -> str:
        """Say that the engine finds it sound, or refuse with what is wrong."""

    async def copy_to(self, target: Path) -> None:
        """Write it as one SQLite file."""

    async def replace_with(self, file: Path) -> Path | None:
        """Put a SQLite file's contents in its place, and say where the former ones are kept."""


def database_at(given: Location | str) -> Database:
    location = locate(given)
    if isinstance(location, Path):
        return SqliteDatabase(location)
    if not find_spec("asyncpg"):
        raise Refusal(
            "A PostgreSQL database needs the `postgresql` extra. In a clone of Lootledger, run: "
            'pip install ".[postgresql]"'
        )
    from bot.store.postgresql.database import PostgresqlDatabase

    return PostgresqlDatabase(location)
