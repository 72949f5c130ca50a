"""The `lootledger` command."""

import argparse
import asyncio
import getpass
import logging
import signal
import sys
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.app import create_bot
from bot.catalogue.shipped import shipped_catalogue
from bot.model.refusals import Refusal
from bot.model.table import PRESETS, Preset
from bot.settings import ENV_FILE, TOKEN, clean_token, load_settings, save_token
from bot.store.connection import prepare

NO_TOKEN = (
    f"Set {TOKEN} in the environment or in .env, or try the bot without Discord by running "
    "`lootledger demo`."
)
WHERE_TO_GET_ONE = f"""Lootledger needs a bot token ({TOKEN}).
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
Paste it here (it will not show), or just press Enter to try the demo instead."""


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    # Never DEBUG: at that level the libraries log interaction tokens and SQL parameters.
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        arguments.run(arguments)
    except Refusal as refusal:
        sys.exit(refusal.message)
    except (KeyboardInterrupt, EOFError):
        print()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lootledger", description="With no command, runs the bot."
    )
    parser.set_defaults(run=lambda _: _run_bot())
    commands = parser.add_subparsers(title="commands")

    demo = commands.add_parser("demo", help="play in a browser, with no Discord account")
    demo.add_argument("--preset", choices=list(PRESETS), default="mixed", help="the rules to play")
    demo.add_argument(
        "--database", type=Path, help="keep the game in this file, to continue it later"
    )
    demo.add_argument("--port", type=int, help="the port on this machine (default: any free one)")
    demo.set_defaults(run=lambda given: _run_demo(given.preset, given.database, given.port))
    return parser


def _run_bot() -> None:
    settings = load_settings()
    token = settings.token
    if not token:
        if not sys.stdin.isatty():
            raise Refusal(NO_TOKEN)
        print(WHERE_TO_GET_ONE)
        token = clean_token(getpass.getpass("Token: "))
        if not token:
            _run_demo("mixed", None, None)
            return
        save_token(token)
        print(f"Saved to {ENV_FILE.absolute()}, which only you can read.")
    logging.getLogger("bot").setLevel(logging.INFO)
    _until_stopped(_connect(token, settings.database))


async def _connect(token: str, database: Path) -> None:
    # Checked before connecting, since Discord resets the token of a bot that keeps restarting.
    shipped_catalogue()
    await prepare(database)
    async with create_bot(database) as bot:
        try:
            await bot.login(token)
            print(f"Invite the bot to a server: {bot.invite_link()}", flush=True)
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


def _run_demo(preset: Preset, database: Path | None, port: int | None) -> None:
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it"))):
        raise Refusal(
            'The demo needs the `demo` extra. In a clone of Lootledger, run: pip install ".[demo]"'
        )
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # SimCord's own idle client warns
    from bot.demo import serve

    _until_stopped(serve(preset, database, port))


def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run it, treating SIGTERM like Ctrl-C: it is cancelled, and closes what it opened."""

    async def run() -> None:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(run())
