"""A running bot's connections, which are watched, dropped and made again all together.

While they are down, everything fails at once. So however the server goes away, nobody waits
longer than it takes one heartbeat to go unanswered.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal, TypeVar, get_args

import asyncpg

from bot.store.address import Address
from bot.store.connection import BUSY_SECONDS
from bot.store.postgresql.connection import (
    DIALECT,
    ERRORS,
    Connection,
    connect,
    is_lost,
    numbered,
    reason_for,
)
from bot.store.writer import Busy, Unavailable, Unreachable

log = logging.getLogger(__name__)

T = TypeVar("T")
Role = Literal["writer", "reader", "scanner", "monitor"]
Connections = Mapping[Role, Connection]

BOT_NAME = "lootledger bot"  # how the names of its connections begin
HEARTBEAT_SECONDS = 0.4
ANSWER_SECONDS = 1.3  # with the two around it, less than the time after which an action defers
_GRACE_SECONDS = 0.1
QUERY_SECONDS = 30
SILENCE_SECONDS = 10  # after which the server frees the shards of a process that has hung
_SETTINGS = f"""
    SET lock_timeout = {BUSY_SECONDS * 1_000:.0f};
    SET idle_session_timeout = '{SILENCE_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s';
    -- Every query has an index, and a plan made while a table was small would outlast that.
    SET enable_seqscan = off;
"""
_END_FORMER = """
    SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity
    WHERE application_name = $1 AND pid != pg_backend_pid()
"""
BUSY_ERRORS = (
    asyncpg.LockNotAvailableError,
    asyncpg.TransactionRollbackError,
    asyncpg.QueryCanceledError,
)


class Link:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._name = f"{BOT_NAME} {secrets.token_hex(8)}"
        self._connections: dict[Role, Connection] = {}
        self._locks = {role: asyncio.Lock() for role in get_args(Role)}

    @property
    def is_up(self) -> bool:
        return bool(self._connections)

    async def open(self, set_up: Callable[[Connections], Awaitable[None]]) -> None:
        """Nothing else uses the new connections until `set_up` is done with them."""
        made: dict[Role, Connection] = {}
        try:
            for role in self._locks:
                made[role] = await connect(self._address, self._name, _SETTINGS)
                # Its former connections may linger, with locks or with a commit under way.
                while len(made) == 1 and await made[role].fetch(_END_FORMER, self._name):
                    pass
            await set_up(made)
        except BaseException:
            _terminate(made)
            raise
        self._connections = made

    def close(self) -> None:
        _terminate(self._connections)
        self._connections = {}

    async def run(self, role: Role, work: Callable[[Connection], Awaitable[T]]) -> T:
        """Never cancel this: that would leave the connection waiting on the server."""
        async with self._locks[role]:
            connection = self._connections.get(role)
            if connection is None:
                raise Unreachable
            try:
                return await work(connection)
            except ERRORS as error:
                raise self._explain(error, connection) from None

    async def query(
        self, role: Role, work: Callable[[Connection], Awaitable[T]], seconds: float = QUERY_SECONDS
    ) -> T:
        """Like `run`, with a time limit, and safe to cancel."""

        async def limited(connection: Connection) -> T:
            with self.time_limit(connection, seconds):
                return await work(connection)

        return await asyncio.shield(self.run(role, limited))

    async def beat(self) -> None:
        """Try each connection that is idle, as the monitor's nearly always is."""

        async def ping(role: Role) -> None:
            with suppress(Unavailable):
                await self.query(role, lambda each: each.execute("SELECT 1"), ANSWER_SECONDS)

        await asyncio.gather(
            *(ping(role) for role, lock in self._locks.items() if not lock.locked())
        )

    @contextmanager
    def time_limit(self, connection: Connection, seconds: float) -> Iterator[None]:
        """Past it, the link is dropped. The grace is for an answer that came during a stall."""
        loop = asyncio.get_running_loop()
        timers: list[asyncio.TimerHandle] = []

        def expire() -> None:
            timers.append(loop.call_later(_GRACE_SECONDS, self.drop, connection, TimeoutError()))

        timers.append(loop.call_later(seconds, expire))
        try:
            yield
        finally:
            timers[-1].cancel()

    def drop(self, failed: Connection, error: BaseException) -> None:
        if failed in self._connections.values():
            log.error("Lost the database %s: %s", self._address, reason_for(error))
            self.close()

    def _explain(self, error: Exception, connection: Connection) -> Exception:
        if is_lost(error):
            self.drop(connection, error)
            return Unreachable()
        if isinstance(error, BUSY_ERRORS):
            log.error("The database is busy: %s", reason_for(error))
            return Busy()
        return RuntimeError(f"{type(error).__name__}: {reason_for(error)}")


class LinkReader:
    dialect = DIALECT

    def __init__(self, link: Link, role: Role) -> None:
        self._link = link
        self._role = role

    async def fetch(self, sql: str, values: Sequence[object] = ()) -> Sequence[Any]:
        return await self._link.query(self._role, lambda each: each.fetch(numbered(sql), *values))


def _terminate(connections: Connections) -> None:
    for connection in connections.values():
        connection.terminate()
