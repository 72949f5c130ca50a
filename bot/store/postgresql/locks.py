"""Advisory locks, which the server drops when the connection that holds them ends."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from zlib import crc32

from bot.store.postgresql.connection import Connection
from bot.store.postgresql.link import BOT_NAME, SILENCE_SECONDS
from bot.store.shards import MAX_SHARDS, Shards
from bot.store.upgrades import APPLICATION_ID

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
# A lock has two numbers: the base and a task's, or the base plus a count of shards and a shard's.
_BASE = APPLICATION_ID
_SHARD_LOCKS = f"""
    pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND granted
        AND classid BETWEEN {_BASE + 1} AND {_BASE + MAX_SHARDS}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_RUNNING = f"SELECT CAST(objid AS bigint), CAST(classid AS bigint) - {_BASE} FROM {_SHARD_LOCKS}"
# The server's own timeouts pass over a bot that hung between the messages of one statement.
# A restore holds these locks too, and looks the same during a long COPY, so it is left alone.
_END_HUNG = f"""
    SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity
    WHERE pid IN (SELECT pid FROM {_SHARD_LOCKS}) AND application_name LIKE '{BOT_NAME} %'
        AND state = 'active' AND wait_event = 'ClientRead'
        AND state_change < now() - make_interval(secs => $1)
"""


async def running_shards(connection: Connection) -> list[tuple[int, int]]:
    """Each shard that some process runs, with the count that it is one of."""
    return sorted((shard, count) for shard, count in await connection.fetch(_RUNNING))


async def take_shards(connection: Connection, shards: Shards) -> bool:
    """All of them, or none if any server of theirs is another process's."""
    await connection.execute(_END_HUNG, SILENCE_SECONDS)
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
