import asyncio

import pytest

from benchmarks.standin.gateway import IDENTIFY, RESUME
from benchmarks.standin.server import EXPIRED, FORBIDDEN, RATE_LIMITED, SERVER_ERROR
from benchmarks.stores import OPENING_ENTRIES
from tests.support.live import eventually

NEXT = OPENING_ENTRIES + 1


@pytest.mark.both_engines
async def test_a_redelivered_interaction_acts_once_even_across_a_restart(live):
    async with live.start():
        exchange = await live.search()
        await live.discord.deliver(exchange)
        assert (await exchange.reply()).entry[0] == NEXT
    async with live.start():
        await live.discord.deliver(exchange)
        assert (await live.ask()).entry[0] == NEXT + 1
    assert len(exchange.replies) == 1
    assert live.discord.posts.empty()


async def test_what_is_sent_while_the_gateway_is_down_is_done_once_after_it_resumes(live, bot):
    before = [await live.search(ctx) for ctx in (1, 2, 3)]
    await before[0].reply()
    live.discord.gateway.drop()
    during = [await live.search(ctx) for ctx in (1, 2, 3)]
    replies = await asyncio.gather(*(exchange.reply() for exchange in before + during))
    assert sorted(reply.entry[0] for reply in replies) == list(range(NEXT, NEXT + 6))
    assert live.discord.gateway.handshakes == [IDENTIFY, RESUME]


async def test_a_reply_is_tried_again_after_429_and_5xx_and_holds_up_nobody(live, bot):
    faults = live.discord.faults["reply"]
    faults.extend([RATE_LIMITED])
    assert (await live.ask()).entry[0] == NEXT

    faults.extend([SERVER_ERROR])
    both = [await live.search(ctx) for ctx in (1, 2)]
    done, (held,) = await asyncio.wait(
        [asyncio.create_task(each.reply()) for each in both], return_when=asyncio.FIRST_COMPLETED
    )
    assert {done.pop().result().entry[0], (await held).entry[0]} == {NEXT + 1, NEXT + 2}
    assert not faults
    assert len(live.recorded()) == 3


async def test_a_receipt_that_discord_refuses_still_reaches_the_table(live, bot):
    discord = live.discord
    for faults in ([EXPIRED], [RATE_LIMITED] * 5):
        discord.faults["reply"].extend(faults)
        exchange = await live.search()
        posted = await asyncio.wait_for(discord.posts.get(), 60)
        assert posted.entry == live.recorded()[int(exchange.payload["id"])]

    discord.faults["reply"].append(EXPIRED)
    discord.faults["channel"].append(FORBIDDEN)
    await live.search()
    await eventually(lambda: not discord.faults["channel"])
    later = [await live.ask(ctx) for ctx in (2, 3)]
    assert sum(f"You may have missed #{NEXT + 2}" in reply.text for reply in later) == 1
    assert len(live.recorded()) == 5
