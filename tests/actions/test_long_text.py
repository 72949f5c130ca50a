import gc
import tracemalloc

import pytest

from bot.actions.economies import market
from bot.actions.shops import editing
from bot.model.refusals import Refusal
from tests.support.direct_game import GM

LENGTH, TRIES = 5_900, 200


async def test_a_long_name_that_is_refused_stays_in_no_cache(direct):
    async def try_to_buy(number):
        with pytest.raises(Refusal):
            await direct.do(2, market.buy, item=f"q{number}{'z' * LENGTH}ies")

    await direct.do(GM, editing.open_shop, name="Forge", stock="Dagger")
    await try_to_buy(TRIES)
    tracemalloc.start()
    try:
        for number in range(TRIES):
            await try_to_buy(number)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < LENGTH * TRIES / 2  # the list reader keeps its latest few lines
