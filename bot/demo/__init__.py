"""The real bot against a simulated Discord, served to a browser on this machine."""

import sys
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.demo.page import add_script
from bot.demo.scene import PLAYERS, set_scene, welcome
from bot.model.refusals import Refusal
from bot.model.state import Preset
from bot.store.address import Location


@asynccontextmanager
async def demo(
    preset: Preset, database: Location | None = None, port: int | None = None
) -> AsyncIterator[Preview]:
    """A GM and four players at a table. Without a database, nothing is kept."""
    with tempfile.TemporaryDirectory(prefix="lootledger-") as scratch:
        bot = create_bot(database or Path(scratch) / "demo.db")
        try:
            async with simcord.run(bot, shard_count=1, check_errors=False) as env:
                env.backend.bot_user.name = "Lootledger"
                # Made in this order at a fixed time, they have the same ids in every run.
                guild = env.create_guild("Lootledger demo")
                channel = guild.create_text_channel(
                    "table", topic="Switch seats with “Viewing as”."
                )
                hosts = guild.create_role(
                    "Hosts",
                    permissions=discord.Permissions(manage_channels=True, manage_guild=True),
                )
                gm = guild.add_member(env.create_user("GM"), roles=[hosts])
                players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
                # Interaction ids come from the clock, and a kept ledger has used the early ones.
                await env.advance_time(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))

                is_new = bot.runner.store.campaign_at(channel.id) is None
                if is_new:
                    await set_scene(channel, gm, players, preset)
                await welcome(bot, channel, is_new=is_new)
                await env.settle()
                preview = env.preview(channel, viewers=[*players, gm], layout="channel", port=port)
                add_script(preview)
                async with AsyncExitStack() as stack:
                    try:
                        await stack.enter_async_context(preview)
                    except simcord.SetupError as error:
                        raise Refusal(
                            f"The demo could not start: {error}. Choose another --port, or none."
                        ) from None
                    yield preview
        finally:
            await bot.close()


async def serve(preset: Preset, database: Location | None, port: int | None) -> None:
    async with demo(preset, database, port) as preview:
        print(f"The demo is at {preview.url}")
        print("Its last message says what to press first. Ctrl-C stops it.", flush=True)
        if sys.stdin.isatty() and sys.stdout.isatty():
            # Some browsers do not return until they are closed, and the page needs this loop.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()
