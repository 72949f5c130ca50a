"""What the UI needs from the running bot."""

import secrets
from collections import OrderedDict
from typing import Any, Generic, TypeVar

import discord
from discord.ext import commands

from bot.actions.desk import Desk
from bot.actions.seat import Caller
from bot.model.refusals import Refusal
from bot.ui.door import Door

T = TypeVar("T")


class Recent(Generic[T]):
    """The latest values put in, and no more than `size` of them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[object, T] = OrderedDict()

    def put(self, key: object, value: T) -> None:
        self._values[key] = value
        self._values.move_to_end(key)
        if len(self._values) > self._size:
            self._values.popitem(last=False)

    def get(self, key: object) -> T | None:
        return self._values.get(key)

    def pop(self, key: object) -> T | None:
        return self._values.pop(key, None)


class Pocket:
    """What the buttons of private messages stand for. Unlike cards, these end with the process."""

    def __init__(self) -> None:
        self._small: Recent[Any] = Recent(5_000)
        self._bulky: Recent[Any] = Recent(10)

    def put(self, value: object, *, bulky: bool = False) -> str:
        token = secrets.token_hex(8)
        (self._bulky if bulky else self._small).put(token, value)
        return token

    def get(self, token: str, *, once: bool = False) -> Any:
        held = self._bulky if self._bulky.get(token) else self._small
        value = held.pop(token) if once else held.get(token)
        if value is None:
            raise Refusal("That button has been used or has expired. Run the command again.")
        return value


class Host(commands.AutoShardedBot):
    desk: Desk

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.door = Door()
        self.pocket = Pocket()
        self.handled: Recent[bool] = Recent(20_000)  # interaction ids, against redelivery
        self.log_paused_until: Recent[float] = Recent(1_000)  # by channel id


Interaction = discord.Interaction[Host]


def caller_of(interaction: Interaction) -> Caller:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal(
            "Lootledger works in a server's channels, where the table can see each "
            "roll, not in DMs."
        )
    if isinstance(channel, discord.Thread):
        places = [channel.id, channel.parent_id, channel.parent and channel.parent.category_id]
    else:
        places = [channel.id, getattr(channel, "category_id", None)]
    permissions = interaction.permissions
    return Caller(
        interaction.id,
        interaction.guild_id,
        tuple(place for place in places if place),
        member.id,
        member.display_name,
        tuple(role.id for role in member.roles),
        in_private_thread=channel.type is discord.ChannelType.private_thread,
        manages_channel=permissions.manage_channels,
        manages_server=permissions.manage_guild,
    )
