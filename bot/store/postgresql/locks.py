"""Advisory locks, which the server drops when the connection that holds them ends."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from zlib import crc32

from bot.store.postgresql.connection import Connection
from bot.store.shards import MAX_SHARDS, Shards
from bot.store.upgrades import APPLICATION_ID

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
# A lock has two numbers: the base and a task's, or the base plus a count of shards and a shard's.
_BASE = APPLICATION_ID
_RUNNING = f"""
    SELECT CAST(objid AS bigint), CAST(classid AS bigint) - {_BASE} FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND granted
        AND classid BETWEEN {_BASE + 1} AND {_BASE + MAX_SHARDS}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


async def running_shards(connection: Connection) -> list[tuple[int, int]]:
    """Each shard that some process runs, with the count that it is one of."""
    return sorted((shard, count) for shard, count in await connection.fetch(_RUNNING))


async def take_shards(connection: Connection, shards: Shards) -> bool:
    """All of them, or none if any server of theirs is another process's."""
    async with connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock($1, $2)", *_key("taking shards"))
        if any(shards.overlap(*each) for each in await running_shards(connection)):
            return False
        await connection.execute(
            "SELECT pg_advisory_lock($1, shard) FROM unnest(CAST($2 AS integer[])) AS shard",
            _BASE + shards.count,
            shards.ids,
        )
    return True


async def take_task(connection: Connection, task: str) -> bool:
    return bool(await connection.fetchval("SELECT pg_try_advisory_lock($1, $2)", *_key(task)))


async def release_task(connection: Connection, task: str) -> None:
    await connection.execute("SELECT pg_advisory_unlock($1, $2)", *_key(task))


async def wait_for(take: Callable[[], Awaitable[bool]], what: str) -> None:
    if not await take():
        log.warning("Waiting for %s", what)
        while not await take():  # noqa: ASYNC110 - the holder is another process
            await asyncio.sleep(RETRY_SECONDS)


def _key(task: str) -> tuple[int, int]:
    return _BASE, crc32(task.encode()) >> 1
