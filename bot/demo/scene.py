"""What is on the table when the demo opens."""

from collections.abc import Sequence

import discord
from simcord import ChannelHandle, MemberActor

from bot.model.frozen import replace
from bot.model.state import PRESETS, Preset
from bot.ui.render.messages import OutgoingMessage, embed
from bot.ui.render.receipt_buttons import PLAY

PLAYERS = {"Ana": "Mira", "Bo": "Thorn", "Cy": "Pike", "Di": "Wren"}

STOCK = "Healing Potion x3; Rope; Lantern; Dagger x2"
HAUL = "Longsword, 2 Healing Potions, 3 Torches"
COINS = "100 coins each, 120 coins"

PLAY_FIRST = replace(PLAY, style=discord.ButtonStyle.primary)
FIRST_STEP = [
    "**Press Play** to claim that haul as Mira, or to shop at The Rusty Nail.",
    "To run the game, choose GM in “Viewing as”. Typing / lists the commands.",
]
WELCOME_BACK = ["Welcome back. **Press Play** to go on."]


async def set_scene(
    channel: ChannelHandle, gm: MemberActor, players: Sequence[MemberActor], preset: Preset
) -> None:
    """A party, a shop and an unclaimed haul, made by the commands that anyone would type."""
    await gm.slash(channel, "campaign create", name="The Demo Campaign", preset=preset)
    for player in players:
        await player.slash(channel, "character create", name=PLAYERS[player.name])
    await gm.slash(channel, "shop open", name="The Rusty Nail", stock=STOCK)
    contents = f"{COINS}, {HAUL}" if PRESETS[preset].uses("coins") else HAUL
    await gm.slash(channel, "gm haul", contents=contents, reason="The bandits’ cache")


async def welcome(bot: discord.Client, channel: ChannelHandle, *, is_new: bool) -> None:
    """The line that says what to press first."""
    message = OutgoingMessage(embed(None, FIRST_STEP if is_new else WELCOME_BACK), [PLAY_FIRST])
    await bot.get_partial_messageable(channel.id).send(**message.fields())
