"""Going through a long stream without holding it all, or stalling the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


async def visit_each(lists: AsyncIterator[Sequence[T]], visit: Callable[[T], object]) -> None:
    def visit_all(some: Sequence[T]) -> None:
        for each in some:
            visit(each)

    async for some in lists:
        await asyncio.to_thread(visit_all, some)
