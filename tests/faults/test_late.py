"""Interactions that arrive after their senders were shown that they had failed."""

import pytest

from benchmarks.stores import OPENING_ENTRIES
from benchmarks.venues import Venue
from bot.ui.core.clock import DiscordClock

NEXT = OPENING_ENTRIES + 1
YEAR = 365 * 86_400


def search(live, age):
    request = live.discord.commands.run("search", item="Knife")
    return live.discord.send(Venue(0).player(1), request, age=age)


@pytest.mark.parametrize("host_ahead", [0, YEAR, -YEAR])
async def test_old_ones_replayed_after_a_resume_do_nothing_whatever_the_hosts_date(
    live, host_ahead
):
    live.discord.clock_offset = -host_ahead
    async with live.start():
        live.discord.gateway.drop()
        for age in (40, 25, 10):
            await search(live, age)
        assert (await live.ask()).entry[0] == NEXT
    assert live.discord.posts.empty()


async def test_one_held_up_on_an_open_connection_does_nothing(live, bot):
    await live.ask()
    await search(live, 20)
    assert (await live.ask()).entry[0] == NEXT + 1
    assert live.discord.posts.empty()


async def test_a_clock_that_misleads_costs_one_honest_refusal(live, bot):
    live.discord.clock_offset = YEAR
    assert (await live.ask()).entry[0] == NEXT
    live.discord.clock_offset = 0
    assert "nothing was changed. Try again" in (await live.ask()).text
    assert (await live.ask()).entry[0] == NEXT + 1


def test_a_timer_that_runs_fast_makes_nothing_late(monkeypatch):
    clock = DiscordClock()
    for elapsed in (0, 60, YEAR):
        monkeypatch.setattr("time.monotonic", lambda elapsed=elapsed: elapsed * 1.0005)
        assert clock.age_of(elapsed) == 0
