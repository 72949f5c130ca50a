import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from benchmarks.standin import client
from benchmarks.stores import COINS
from benchmarks.venues import PLAYERS, hero
from bot.catalogue.piles import piles
from bot.store.store import open_store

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


async def daggers_and_coins(live):
    """What each character holds, in the order of their seats."""
    async with open_store(live.location) as store:
        campaigns = [await store.load(store.campaign_at(each.channel)) for each in live.venues]
    return [
        (sum(each.quantity for each in piles(sheet) if "Dagger" in each.name), sheet["coins"])
        for campaign in campaigns
        for sheet in campaign.state.party
    ]


async def test_a_kill_while_trades_are_accepted_leaves_each_done_or_still_open(live):
    async with live.start() as bot:
        presses = []
        for venue in live.venues:
            seller = venue.player(1)
            await live.run(venue.gm, "gm give", character=hero(1), item="Dagger", quantity=4)
            await live.run(venue.gm, "gm set", character=hero(1), stat="coins", value="0")
            for seat in range(2, PLAYERS + 1):
                card = await live.run(
                    seller, "trade", offer="Dagger", want="7 coins", to=hero(seat)
                )
                presses.append((venue.player(seat), client.press(card, "agree")))
        live.exchanges += [await live.discord.send(*each) for each in presses]
        await live.exchanges[0].reply()
        bot.process.kill()
        await bot.exit_code()
    await live.assert_sound()
    done, held = len(live.recorded()), await daggers_and_coins(live)
    assert set(held) <= {(4 - n, 7 * n) for n in range(5)} | {(0, COINS), (1, COINS - 7)}
    assert sum(daggers for daggers, _ in held) == len(presses)

    async with live.start():
        again = [await live.discord.ask(*each) for each in presses]
    assert sum(bool(reply.entry) for reply in again) == len(presses) - done
    assert await daggers_and_coins(live) == [(0, 28), *[(1, COINS - 7)] * 4] * len(live.venues)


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
