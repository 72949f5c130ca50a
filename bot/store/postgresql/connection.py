"""One connection to the server, and what its errors mean."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from typing import Any, TypeAlias

import asyncpg

from bot.store.address import Address
from bot.store.connection import UnusableDatabase
from bot.store.sql import Dialect

Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

SCHEMA = "lootledger"
OLDEST_SERVER = 15
CONNECT_SECONDS = 5
ERRORS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_SETTINGS = f"""
    SET search_path = {SCHEMA};
    SET synchronous_commit = on;
    SET statement_timeout = 0;
    SET jit = off;
    -- So that the server lets go of the locks of a machine that has vanished.
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
"""

DIALECT = Dialect(
    among="= ANY(?)",
    array="json_build_array({})".format,
    gather="coalesce(json_agg({}), '[]')".format,
    gather_by="coalesce(json_object_agg({}, {}), '{{}}')".format,
    joined="string_agg({}, ',')".format,
    quoted="CAST(to_json({}) AS text)".format,
    members="json_each(CAST({} AS json) -> '{}')".format,
    field="(CAST({} AS json) ->> '{}')".format,
    as_json="CAST({} AS json)".format,
    as_text="convert_from({}, 'UTF8')".format,
    as_bytes="convert_to(CAST({} AS text), 'UTF8')".format,
    as_hex="encode({}, 'hex')".format,
    revision="coalesce((SELECT number FROM revisions WHERE id = {}), 0)".format,
)


@lru_cache(maxsize=512)
def numbered(sql: str) -> str:
    """PostgreSQL marks the values of a statement as $1, $2 and so on."""
    first, *rest = sql.split("?")
    return first + "".join(f"${number}{part}" for number, part in enumerate(rest, 1))


class ConnectionReader:
    """For the operator's tools, which stop at the first failure."""

    dialect = DIALECT

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()

    async def fetch(self, sql: str, values: Sequence[object] = ()) -> Sequence[Any]:
        async with self._lock:
            return await self._connection.fetch(numbered(sql), *values)


async def connect(address: Address, name: str = "lootledger", settings: str = "") -> Connection:
    """`name` is what the server lists it under."""
    try:
        connection = await asyncpg.connect(
            address.url, timeout=CONNECT_SECONDS, server_settings={"application_name": name}
        )
    except ValueError as error:  # an option in the address
        raise UnusableDatabase(f"The address {address} cannot be used: {error}.") from None
    try:
        _require_suitable(connection, address)
        await connection.execute(_SETTINGS + settings)
    except BaseException:
        connection.terminate()
        raise
    return connection


def _require_suitable(connection: Connection, address: Address) -> None:
    version = connection.get_server_version().major
    if version < OLDEST_SERVER:
        raise UnusableDatabase(
            f"Lootledger needs PostgreSQL {OLDEST_SERVER} or later, and {address} runs {version}."
        )
    if (encoding := connection.get_settings().server_encoding) != "UTF8":
        raise UnusableDatabase(
            f"{address} is encoded in {encoding}. Use a database made with ENCODING 'UTF8'."
        )


@asynccontextmanager
async def connected(address: Address) -> AsyncIterator[Connection]:
    with explained(address):
        connection = await connect(address)
        try:
            yield connection
        finally:
            connection.terminate()


@contextmanager
def explained(address: Address) -> Iterator[None]:
    try:
        yield
    except ERRORS as error:
        raise UnusableDatabase(
            f"The database {address} cannot be used: {reason_for(error)}."
        ) from None


def reason_for(error: BaseException) -> str:
    """Without the server's details, which can quote a row, and so a seed or someone's words."""
    if isinstance(error, TimeoutError):
        return "the server did not answer in time"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def is_lost(error: BaseException) -> bool:
    """Whether the connection is of no more use. If not, the server has rolled the work back."""
    if isinstance(error, asyncpg.PostgresConnectionError | asyncpg.ReadOnlySQLTransactionError):
        return True  # a server that has become a standby is left for whichever took its place
    if isinstance(error, asyncpg.PostgresError):
        return error.severity_en in ("FATAL", "PANIC")
    return True
