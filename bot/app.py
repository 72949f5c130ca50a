"""Wiring: the one place where the store, the action runner, the cogs and Discord meet."""

import asyncio
import importlib
import json
import logging
import pkgutil
from contextlib import AsyncExitStack, suppress
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.actions.campaign.privacy import release_characters_once
from bot.engine.registry import register_package
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.outcome import Dice
from bot.model.refusals import Refusal
from bot.store.address import Location, locate
from bot.store.shards import ALL_SERVERS, Shards
from bot.store.store import open_store
from bot.ui.core import errors, routes
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.refusals import send_refusal
from bot.ui.core.syncing import unsynced
from bot.ui.flows.retention import Retention

log = logging.getLogger(__name__)

COGS = tuple(
    module.name for module in pkgutil.iter_modules(cogs.__path__) if module.name != "options"
)
SPARE_IDENTIFIES = 100  # Discord resets the token of a bot that uses up its 1,000 a day
DRAIN_SECONDS = 3
GOODBYE_SECONDS = 0.5  # a gateway that has gone silent must not hold up the exit
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# Replies need none. These let a receipt reach the channel when its reply fails, and the log.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Tree(app_commands.CommandTree[BaseBot]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.TransformerError):
            await send_refusal(
                interaction, Refusal("That person or channel is not in this server.")
            )
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            await send_refusal(
                interaction, Refusal("That command has just changed. Type it again.")
            )
        else:
            await errors.report_bug(interaction, error)


class Lootledger(BaseBot):
    retention: Retention

    def __init__(
        self, database: Location, dice: Dice | None, syncs_commands: bool, shards: Shards | None
    ) -> None:
        some = shards if shards != ALL_SERVERS else None  # for all, Discord chooses the count
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
            shard_ids=list(some.ids) if some else None,
            shard_count=some.count if some else None,
        )
        self._database = database
        self._shards = shards
        self._dice = dice
        self._syncs_commands = syncs_commands
        self._resources = AsyncExitStack()

    async def setup_hook(self) -> None:
        try:
            catalogue = shipped_catalogue()
            store = await self._resources.enter_async_context(
                open_store(self._database, self._shards)
            )
            self.runner = ActionRunner(store, catalogue, self._dice)
            await release_characters_once(self.runner)
            self.retention = Retention(self, await store.directory.memberships())
            await self.add_cog(self.retention)
            await load_cogs(self)  # a failure stops here: syncing would delete that cog's commands
            if self._syncs_commands:
                async with store.engine.exclusively("syncing commands"):
                    await self._sync_if_changed()
        except BaseException:
            await self._resources.aclose()  # an open connection's thread would hang the exit
            raise

    async def connect(self, *, reconnect: bool = True) -> None:
        """However often a supervisor restarts the bot, it stays within the day's identifies."""
        limit = await self.fetch_session_start_limits()
        if limit.remaining <= SPARE_IDENTIFIES:
            log.warning(
                "Only %d of today's connections to Discord are left. Waiting %d minutes for more",
                limit.remaining,
                limit.reset_after // 60_000,
            )
            await asyncio.sleep(limit.reset_after / 1_000)
        await super().connect(reconnect=reconnect)

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        """Each listener costs a task, so an interaction goes only to those that it concerns."""
        super().dispatch(event, *arguments, **options)
        if event == "interaction":
            (interaction,) = arguments
            if interaction.type in _CONTROLS:
                super().dispatch("control", interaction)
            if self.retention.has_departed(interaction.guild_id or 0):
                super().dispatch("use_after_departure", interaction.guild_id)

    async def on_control(self, interaction: Interaction) -> None:
        await routes.route(interaction)

    async def close(self) -> None:
        try:
            await self.rate_limiter.shut(DRAIN_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(super().close(), GOODBYE_SECONDS)
        finally:
            await self._resources.aclose()

    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def _sync_if_changed(self) -> None:
        local = self.tree.get_commands()
        payload = json.dumps([command.to_dict(self.tree) for command in local], sort_keys=True)
        fact, digest = f"commands of {self.application_id}", sha256(payload.encode()).hexdigest()
        # Something else may have replaced them since, such as another program on this token.
        if await self.runner.store.fact(fact) == digest and not await unsynced(self.tree):
            return
        await self.tree.sync()
        await self.runner.store.set_fact(fact, digest)
        log.info("Synced %d commands with Discord", len(local))


async def load_cogs(bot: BaseBot) -> None:
    register_package("bot.ui")  # views, flows and the handlers of controls
    for name in COGS:
        await importlib.import_module(f"cogs.{name}").setup(bot)


def create_bot(
    database: Location | str,
    *,
    dice: Dice | None = None,
    syncs_commands: bool = True,
    shards: Shards | None = None,
) -> Lootledger:
    """The real bot, unconnected. `dice` replaces the fair dice, and only code can reach it.

    `database` is a path, or a postgresql:// address. Given `shards`, the bot waits to log in
    until no other process runs any of them.
    """
    return Lootledger(locate(database), dice, syncs_commands, shards)
