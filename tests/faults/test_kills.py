import asyncio
import random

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
