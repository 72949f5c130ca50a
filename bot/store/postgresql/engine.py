"""The store's engine on PostgreSQL, which other processes may be using too.

A process holds its shards by locks on the connection that it writes with, so it cannot write once
it has lost them. Each write also advances the campaign's revision, which refuses one decided on an
outdated copy. That lets any process write any campaign, as forgetting a person must.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from functools import partial

from msgspec import json

from bot.model.campaign import Campaign
from bot.store.address import Address
from bot.store.connection import UnusableDatabase, newest_format
from bot.store.engine import Follower
from bot.store.postgresql import locks
from bot.store.postgresql.committer import ADVANCE_REVISION, Committer
from bot.store.postgresql.connection import (
    ERRORS,
    Connection,
    ConnectionReader,
    explained,
    reason_for,
)
from bot.store.postgresql.link import (
    HEARTBEAT_SECONDS,
    QUERY_SECONDS,
    Connections,
    Link,
    LinkReader,
)
from bot.store.postgresql.tables import format_of
from bot.store.shards import Shards
from bot.store.sql import Reader, Statement
from bot.store.writer import Unavailable, Writer

log = logging.getLogger(__name__)

_CHANGES = "lootledger_changes"
_ANNOUNCE = f"SELECT pg_notify('{_CHANGES}', ?)"
_read_change = json.Decoder(tuple[int, int, list[int], list[int]]).decode


class Postgresql:
    """It connects when it is given its follower."""

    def __init__(self, address: Address, shards: Shards | None) -> None:
        self._address = address
        self._shards = shards
        self._link = Link(address)
        self._watching: asyncio.Task[str] | None = None
        self._last_failure = ""
        self.writer = Writer(Committer(self._link))
        self.reader: Reader = LinkReader(self._link, "reader")
        self.scanner: Reader = LinkReader(self._link, "scanner")

    async def new_id(self) -> int:
        ((new,),) = await self.reader.fetch("SELECT nextval('campaign_ids')")
        return int(new)

    async def follow(self, follower: Follower) -> None:
        with explained(self._address):
            await self._link.open(partial(self._start, follower))
        # In a context of its own, or SimCord would wait for it to end as part of the start-up.
        self._watching = Context().run(asyncio.create_task, self._watch(follower))

    def guards(
        self, campaign: Campaign, freed: Collection[int], bound: Collection[int]
    ) -> list[Statement]:
        written = campaign.id, campaign.revision + 1
        statements: list[Statement] = [(ADVANCE_REVISION, written)]
        if not (self._shards and self._shards.has(campaign.guild_id)):  # only its owner caches it
            change = json.encode((*written, list(freed), list(bound))).decode()
            statements.append((_ANNOUNCE, (change,)))
        return statements

    @asynccontextmanager
    async def exclusively(self, task: str) -> AsyncIterator[None]:
        take = partial(self._link.query, "monitor", partial(locks.take_task, task=task))
        await locks.wait_for(take, f"another process to finish {task}")
        try:
            yield
        finally:
            with suppress(Unavailable):  # the lock has gone with its connection
                await self._link.query("monitor", partial(locks.release_task, task=task))

    async def displaced(self) -> str:
        assert self._watching
        return await asyncio.shield(self._watching)

    async def aclose(self) -> None:
        try:
            await self.writer.aclose()
        finally:
            if self._watching:
                self._watching.cancel()
            self._link.close()

    async def _start(self, follower: Follower, connections: Connections) -> None:
        async def take_shards() -> bool:
            for each in connections.values():  # or the server would end them as idle
                await each.execute("SELECT 1")
            return await self._take_shards(connections["writer"])

        await locks.wait_for(take_shards, "another Lootledger process to give up these shards")
        await self._catch_up(follower, connections)

    async def _resume(self, follower: Follower, connections: Connections) -> None:
        if not await self._take_shards(connections["writer"]):
            raise UnusableDatabase(
                f"Another Lootledger process took over while {self._address} was out of reach, "
                "so this one has stopped."
            )
        await self._catch_up(follower, connections)

    async def _take_shards(self, connection: Connection) -> bool:
        return not self._shards or await locks.take_shards(connection, self._shards)

    async def _catch_up(self, follower: Follower, connections: Connections) -> None:
        if await format_of(connections["reader"], self._address) != newest_format():
            raise UnusableDatabase(f"{self._address} has been replaced. Start the bot again.")
        own_writer = connections["writer"].get_server_pid()

        def hear(_connection: object, sender: int, _channel: str, change: object) -> None:
            if sender != own_writer:
                follower.changed(*_read_change(str(change)))

        await connections["monitor"].add_listener(_CHANGES, hear)
        await follower.start_afresh(ConnectionReader(connections["reader"]))

    async def _watch(self, follower: Follower) -> str:
        """Keep the link up. It returns only if this process must stop, with the reason."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if self._link.is_up:
                await self._link.beat()
                continue
            try:
                await self._reconnect(follower)
            except UnusableDatabase as refusal:
                return refusal.message

    async def _reconnect(self, follower: Follower) -> None:
        try:
            async with asyncio.timeout(QUERY_SECONDS):
                await self._link.open(partial(self._resume, follower))
        except ERRORS as error:
            if (reason := reason_for(error)) != self._last_failure:
                log.error("Cannot connect to %s, and will keep trying: %s", self._address, reason)
            self._last_failure = reason
        else:
            log.warning("The database %s is back", self._address)
            self._last_failure = ""
