"""The checks of `doctor --online`, which read the application's settings from Discord."""

import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.app import PERMISSIONS, SPARE_IDENTIFIES, Lootledger, create_bot
from bot.hosting.doctor import report
from bot.hosting.login import explained_failures
from bot.model.refusals import Refusal
from bot.model.text import listed, plural, titled
from bot.ui.core.syncing import unsynced

Check = Callable[[Lootledger, discord.AppInfo], Awaitable[str]]


async def examine_application(token: str) -> int:
    """Print a line for each check, and return how many failed. It only reads from Discord."""
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # its warnings repeat the checks
    with TemporaryDirectory() as scratch:
        async with create_bot(Path(scratch, "unused.db"), syncs_commands=False) as bot:
            if not await report("Token", _log_in(bot, token)):
                return 1
            passed = [await report(name, _run(check, bot)) for name, check in CHECKS.items()]
    return passed.count(False)


async def _log_in(bot: Lootledger, token: str) -> str:
    with explained_failures():
        await bot.login(token)
    return f"Discord accepts it, for {bot.user}"


async def _run(check: Check, bot: Lootledger) -> str:
    assert bot.application
    with explained_failures():
        return await check(bot, bot.application)


async def _installation(bot: Lootledger, application: discord.AppInfo) -> str:
    if application.bot_require_code_grant:
        raise Refusal("No invite link works. On the Bot page, turn off Requires OAuth2 Code Grant.")
    config = application.guild_integration_config
    if config is None and application.user_integration_config:
        raise Refusal("No server can add the bot. On the Installation page, tick Guild Install.")
    defaults = (config and config.oauth2_install_params) or application.install_params
    if defaults is None:
        return f"there are no default settings, so invite it with {bot.invite_link()}"
    missing = [] if "bot" in defaults.scopes else ["the bot scope"]
    if not defaults.permissions.administrator:
        missing += [titled(name) for name, lacks in PERMISSIONS & ~defaults.permissions if lacks]
    if missing:
        raise Refusal(
            f"Discord's install link lacks {listed(missing)}. On the Installation page, add "
            "what is missing under Guild Install."
        )
    return "Discord's install link has the bot scope and every permission"


async def _public_bot(_: Lootledger, application: discord.AppInfo) -> str:
    if application.bot_public:
        return "on, so anyone can add it to a server and keep campaigns on this host"
    return "off, so only you can add it to a server"


async def _endpoint(_: Lootledger, application: discord.AppInfo) -> str:
    if application.interactions_endpoint_url:
        raise Refusal(
            "Discord sends every command to a web address, and none to the bot. On General "
            "Information, clear Interactions Endpoint URL."
        )
    return "none is set, so commands come to the bot"


async def _privacy_policy(_: Lootledger, application: discord.AppInfo) -> str:
    if application.privacy_policy_url:
        return application.privacy_policy_url
    if application.bot_public:
        raise Refusal(
            "A public bot needs one. Publish docs/privacy-policy.md, and put its address in "
            "Privacy Policy URL on General Information."
        )
    return "none is linked; link one before you make the bot public"


async def _commands(bot: Lootledger, _: discord.AppInfo) -> str:
    if names := await unsynced(bot.tree):
        raise Refusal(
            f"Discord's list differs from this release's in {plural(len(names), 'command')}, "
            f"such as {names[0]}. Start or restart the bot to sync them."
        )
    return f"all {len(bot.tree.get_commands())} are synced"


async def _connections(bot: Lootledger, _: discord.AppInfo) -> str:
    limit = await bot.fetch_session_start_limits()
    left = f"{limit.remaining:,} of today's {limit.total:,} are left"
    if limit.remaining <= SPARE_IDENTIFIES:
        raise Refusal(
            f"Only {left}, so the bot will wait before it connects. Its log shows why it keeps "
            "restarting."
        )
    return left


CHECKS: dict[str, Check] = {
    "Installation": _installation,
    "Public Bot": _public_bot,
    "Interactions endpoint": _endpoint,
    "Privacy policy": _privacy_policy,
    "Commands": _commands,
    "Connections": _connections,
}
