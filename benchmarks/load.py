"""Keeping a fixed number of jobs in flight."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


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
