"""Finding which of a campaign's channels and roles have been deleted from its server.

Only proof counts. A channel that the cache lacks may be an archived thread, hidden from the bot,
or on a server that is not cached, so Discord is asked about it.
"""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary

import discord
from cachetools import LRUCache, TTLCache

from bot.actions.campaign.channels import without_deleted
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.state import GameState
from bot.ui.core.base_bot import BaseBot, Interaction, caller_of
from bot.ui.core.replies import UNREACHABLE

ASKING_SECONDS = 0.8  # leaves time to answer; a channel not settled by then counts as present
REFUSED_PAUSE_SECONDS = 3_600  # Discord blocks a bot that keeps being refused
UNKNOWN_CHANNEL = 10003


class _Answers:
    """What Discord has said about channels, by their ids."""

    def __init__(self) -> None:
        self.deleted: LRUCache[int, bool] = LRUCache(10_000)
        self.refused: TTLCache[int, bool] = TTLCache(10_000, REFUSED_PAUSE_SECONDS)


_answers: WeakKeyDictionary[BaseBot, _Answers] = WeakKeyDictionary()


async def find_deleted(interaction: Interaction, state: GameState) -> tuple[int, ...]:
    bot, here = interaction.client, caller_of(interaction).places
    doubtful = [each for each in _channels(state) if each not in here and not bot.get_channel(each)]
    with suppress(TimeoutError):
        async with asyncio.timeout(ASKING_SECONDS):
            await asyncio.gather(*(_ask(bot, channel) for channel in doubtful))
    return known_deleted(interaction, state)


def known_deleted(interaction: Interaction, state: GameState) -> tuple[int, ...]:
    """Like `find_deleted`, without asking Discord anything new."""
    bot = interaction.client
    guild = bot.get_guild(interaction.guild_id or 0)
    roles = state.gm_roles if guild and not guild.unavailable else {}
    return (
        *filter(_answers_to(bot).deleted.get, _channels(state)),
        *(role for role in roles if guild and guild.get_role(role) is None),
    )


def hide_deleted(interaction: Interaction, campaign: Campaign) -> Campaign:
    """The campaign as a view should list it."""
    deleted = known_deleted(interaction, campaign.state)
    if not deleted:
        return campaign
    return replace(campaign, state=without_deleted(campaign.state, deleted))


async def _ask(bot: BaseBot, channel: int) -> None:
    answers = _answers_to(bot)
    if answers.deleted.get(channel) or channel in answers.refused:
        return
    with suppress(*UNREACHABLE):
        try:
            await bot.http.get_channel(channel)
        except discord.NotFound as error:
            answers.deleted[channel] = error.code == UNKNOWN_CHANNEL
        except discord.Forbidden:
            answers.refused[channel] = True


def _answers_to(bot: BaseBot) -> _Answers:
    return _answers.setdefault(bot, _Answers())


def _channels(state: GameState) -> set[int]:
    return {*state.channels, *([int(state.log_channel)] if state.log_channel else [])}
