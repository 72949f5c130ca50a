"""What the store needs from SQLite or PostgreSQL."""

from collections.abc import Collection, Iterable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bot.model.campaign import Campaign
from bot.store.sql import Reader, Statement
from bot.store.writer import Writer


class Follower(Protocol):
    """Whatever keeps part of the database in memory."""

    def changed(
        self, campaign_id: int, revision: int, freed: Iterable[int], bound: Iterable[int]
    ) -> None:
        """Another process has written the campaign, and freed or bound these channels."""

    async def start_afresh(self, reader: Reader) -> None:
        """Anything may have changed, as after a lost connection."""


class Engine(Protocol):
    writer: Writer
    reader: Reader
    scanner: Reader  # so that a long history never delays a load

    async def new_id(self) -> int: ...

    async def follow(self, follower: Follower) -> None:
        """Start it afresh, and tell it from now on of what other processes change."""

    def guards(
        self, campaign: Campaign, freed: Collection[int], bound: Collection[int]
    ) -> list[Statement]:
        """What must be committed with a change to the campaign, if others can write it too."""

    def exclusively(self, task: str) -> AbstractAsyncContextManager[object]:
        """Wait until no other process is at this task."""

    async def displaced(self) -> str:
        """Return only if this process must stop, as when another takes over. Gives the reason."""
