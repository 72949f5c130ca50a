import asyncio
import random
from contextlib import AsyncExitStack

import pytest

FULL_SIZE = [pytest.param(seed, 10, marks=pytest.mark.exhaustive) for seed in range(1, 21)]


@pytest.mark.parametrize(("seed", "kills"), [(0, 3), *FULL_SIZE])
async def test_a_kill_under_load_loses_no_receipt_and_leaves_nothing_half_done(live, seed, kills):
    chance = random.Random(seed)
    for _ in range(kills):
        before = len(live.receipts())
        async with live.start() as bot, live.crowd(chance.random(), until=chance.randint(40, 200)):
            await asyncio.sleep(chance.uniform(0, 0.02))
            bot.process.kill()
            await bot.exit_code()
        assert len(live.receipts()) > before
        await live.assert_sound()


@pytest.mark.parametrize(("seed", "kills"), [(0, 2), *FULL_SIZE])
async def test_two_processes_and_their_server_are_killed_under_load(postgresql, fleet, seed, kills):
    """At every fifth kill of a process, the server is killed with it."""
    chance = random.Random(seed)
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(live.start()) for live in fleet]
        for kill in range(kills):
            victim, before = chance.randrange(2), [len(live.receipts()) for live in fleet]
            async with AsyncExitStack() as crowds:
                for live in (fleet[1 - victim], fleet[victim]):
                    crowd = live.crowd(chance.random(), until=chance.randint(20, 60))
                    await crowds.enter_async_context(crowd)
                await asyncio.sleep(chance.uniform(0, 0.02))
                bots[victim].process.kill()
                if kill % 5 == 0:
                    postgresql.kill()
                    postgresql.start()
                await bots[victim].exit_code()
            bots[victim] = await stack.enter_async_context(fleet[victim].start())
            for live, receipts in zip(fleet, before, strict=True):
                assert len(live.receipts()) > receipts
                await live.recovered()
