"""Keeping what discord.py drops from gateway events in favour of its cache.

The cache lacks a server that has only the commands, or has not been sent yet, and holds neither
the name nor the category of a channel that the bot cannot view. An interaction's payload is whole.
"""

from typing import Any

import discord

from bot.model.frozen import Frozen

Json = dict[str, Any]

_SOURCE = "lootledger source"


class Source(Frozen):
    """Where an interaction came from, as its payload says."""

    channel_name: str
    parent_id: int | None  # a channel's category, or a thread's channel
    roles: tuple[int, ...]


def source_of(interaction: discord.Interaction[Any]) -> Source:
    data: Any = interaction.data
    source: Source = data[_SOURCE]
    return source


def extend_parsers(client: discord.Client) -> None:
    """discord.py has no public hook between an event's payload and the objects made from it."""
    parsers = client._connection.parsers
    parse_interaction, parse_ready = parsers["INTERACTION_CREATE"], parsers["READY"]

    def interaction(payload: Json) -> None:
        channel, member = payload.get("channel", {}), payload.get("member", {})
        parent = channel.get("parent_id")
        roles = tuple(map(int, member.get("roles", ())))
        payload["data"][_SOURCE] = Source(channel.get("name") or "", parent and int(parent), roles)
        parse_interaction(payload)

    def ready(payload: Json) -> None:
        """A new session replays nothing, so a cached server that it omits has removed the bot."""
        listed = {int(guild["id"]) for guild in payload["guilds"]}
        parse_ready(payload)
        for guild in client.guilds:
            if guild.shard_id == payload["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})

    parsers.update(INTERACTION_CREATE=interaction, READY=ready)
