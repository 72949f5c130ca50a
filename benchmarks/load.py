"""Keeping a fixed number of jobs in flight. Red's side imports it too, so it needs no library."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

GROUP = 5  # accounts that trade with each other: one server for Red, one campaign for us
Transfer = tuple[int, int, int]  # the group, the giver and the receiver


async def drive(jobs: Iterable[T], do: Callable[[T], Awaitable[object]], in_flight: int) -> float:
    """Do every job, and return the seconds that it took."""
    waiting = iter(jobs)

    async def work() -> None:
        for job in waiting:
            await do(job)

    started = time.perf_counter()
    async with asyncio.TaskGroup() as workers:
        for _ in range(in_flight):
            workers.create_task(work())
    return time.perf_counter() - started


async def transfer_rate(
    transfer: Callable[[Transfer], Awaitable[object]], accounts: int, in_flight: int, seconds: float
) -> float:
    """Transfers a second, between random members of random groups."""
    chance, deadline, begun = random.Random(), time.perf_counter() + seconds, 0

    def transfers() -> Iterator[Transfer]:
        nonlocal begun
        while time.perf_counter() < deadline:
            begun += 1
            giver, receiver = chance.sample(range(GROUP), 2)
            yield chance.randrange(accounts // GROUP), giver, receiver

    elapsed = await drive(transfers(), transfer, in_flight)
    return begun / elapsed
