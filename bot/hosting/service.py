"""The bot as a long-running process."""

import asyncio
import logging

from bot.app import Lootledger, create_bot
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.hosting.lock import sole_use
from bot.hosting.login import explained_failures
from bot.hosting.memory import reuse_freed_memory
from bot.hosting.runtime import tuned_interpreter
from bot.hosting.upkeep import upkeep
from bot.model.refusals import Refusal
from bot.settings import Settings
from bot.store.database import database_at


async def serve(settings: Settings) -> None:
    logging.getLogger("bot").setLevel(logging.INFO)
    reuse_freed_memory()
    with sole_use(settings.database):
        # Checked before connecting, since Discord resets the token of a bot that keeps restarting.
        shipped_catalogue()
        await database_at(settings.database).prepare()
        await _connect(settings)


async def _connect(settings: Settings) -> None:
    async with create_bot(settings.database, shards=settings.shards) as bot:
        bot.rate_limiter.per_minute = settings.commands_per_minute
        with explained_failures():
            await bot.login(settings.token)
            print(f"Invite the bot to a server: {bot.invite_link()}", flush=True)
            await bot.runner.warm_up()
            with tuned_interpreter():
                async with upkeep(bot, settings):
                    await _run_until_displaced(bot)


async def _run_until_displaced(bot: Lootledger) -> None:
    connected = asyncio.create_task(bot.connect())
    displaced = asyncio.create_task(bot.runner.store.engine.displaced())
    try:
        await asyncio.wait([connected, displaced], return_when=asyncio.FIRST_COMPLETED)
        if displaced.done():
            raise Refusal(displaced.result())
        connected.result()
    finally:
        connected.cancel()
        displaced.cancel()
