"""Servers and channels that the bot's cache knows little or nothing of."""

import pytest

from benchmarks.standin.client import Role
from benchmarks.venues import Venue
from bot.model.frozen import replace
from tests.support.live import eventually

HOME = Venue(0)
GM_ROLE = HOME.guild + 1
CATEGORY, THREAD = 7_001, 7_002


def at(member, channel):
    return replace(member, channel=channel)


@pytest.mark.parametrize("install", ["commands_only", "uncached"])
async def test_a_server_that_is_not_cached_plays_with_a_gm_by_role(live, install):
    getattr(live.discord.guilds, install).add(HOME.guild)
    holder = replace(HOME.player(1), roles=(GM_ROLE,))
    async with live.start():
        assert (await live.run(HOME.gm, "campaign gm", action="add", who=Role(GM_ROLE))).entry
        assert (await live.run(holder, "gm loot", resource="coins", amount=5)).entry
        refused = await live.run(HOME.player(1), "gm loot", resource="coins", amount=5)
        assert "Only a GM" in refused.text
        assert (await live.ask()).entry


async def test_everyone_can_be_the_gm_role(live, bot):
    assert (await live.run(HOME.gm, "campaign gm", action="add", who=Role(HOME.guild))).entry
    assert (await live.run(HOME.player(1), "gm loot", resource="coins", amount=5)).entry


@pytest.mark.parametrize(
    ("setting", "place", "said"),
    [
        ("hidden", HOME.channel, "cannot view this channel"),
        ("commands_only", HOME.guild, "the bot's commands, but not the bot"),
    ],
)
async def test_only_a_gm_is_told_and_only_once_that_the_bot_cannot_view(live, setting, place, said):
    getattr(live.discord.guilds, setting).add(place)
    async with live.start():
        players = await live.send(HOME.player(1), "party")
        await players.reply()
        first = await live.send(HOME.gm, "party")
        await eventually(lambda: len(first.replies) == 2)
        second = await live.send(HOME.gm, "party")
        await second.reply()
        await live.ask()
    assert first.replies[1].private
    assert said in first.replies[1].text
    assert len(players.replies) == len(second.replies) == 1


async def test_a_campaign_in_a_hidden_channel_takes_the_channels_real_name(live):
    guilds, gm = live.discord.guilds, at(HOME.gm, HOME.spare_channel)
    guilds.hidden.add(gm.channel)
    guilds.names[gm.channel] = "secret-keep"
    async with live.start():
        offer = await live.run(gm, "party")
        assert "Secret Keep begins" in (await live.press(gm, offer, "setup")).text


async def test_a_hidden_channel_is_found_by_its_category_and_a_thread_by_its_channel(live):
    guilds = live.discord.guilds
    guilds.hidden.update((HOME.channel, HOME.spare_channel))
    guilds.categories[HOME.spare_channel] = CATEGORY
    guilds.threads[THREAD] = HOME.channel
    async with live.start():
        assert (await live.run(HOME.gm, "campaign channel", action="add", channel=CATEGORY)).entry
        for channel in (HOME.spare_channel, THREAD):
            assert (await live.run(at(HOME.player(1), channel), "search", item="Knife")).entry
