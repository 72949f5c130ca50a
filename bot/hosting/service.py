"""The bot as a long-running process."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.app import create_bot
from bot.catalogue.shipped import shipped_catalogue
from bot.hosting.backup import keep_backups
from bot.hosting.lock import sole_use
from bot.model.refusals import Refusal
from bot.settings import TOKEN, Settings
from bot.store.connection import prepare


async def serve(settings: Settings) -> None:
    logging.getLogger("bot").setLevel(logging.INFO)
    with sole_use(settings.database):
        # Checked before connecting, since Discord resets the token of a bot that keeps restarting.
        shipped_catalogue()
        await prepare(settings.database)
        await _connect(settings)


async def _connect(settings: Settings) -> None:
    async with create_bot(settings.database) as bot:
        bot.door.per_minute = settings.commands_per_minute
        try:
            await bot.login(settings.token)
            print(f"Invite the bot to a server: {bot.invite_link()}", flush=True)
            _collect_garbage_rarely()
            async with _backing_up(settings):
                await bot.connect()
        except discord.LoginFailure:
            raise Refusal(
                "Discord rejected the token. Reset it on your application's Bot page, and put "
                f"the new one in {TOKEN}."
            ) from None
        except (
            aiohttp.ClientError,
            OSError,
            discord.HTTPException,
            discord.GatewayNotFound,
            discord.ConnectionClosed,
        ) as error:
            raise Refusal(f"Could not connect to Discord: {error}") from None


@asynccontextmanager
async def _backing_up(settings: Settings) -> AsyncIterator[None]:
    keeping = asyncio.create_task(keep_backups(settings.database, settings.backup_days))
    try:
        yield
    finally:
        keeping.cancel()
        await asyncio.wait([keeping])


def _collect_garbage_rarely() -> None:
    """By default Python keeps scanning the objects of interactions that are still in flight."""
    gc.freeze()
    gc.set_threshold(15_000, 3)
