"""The `lootledger` command. Only the commands that need discord.py import it."""

import argparse
import asyncio
import getpass
import logging
import signal
import sys
from collections.abc import Coroutine, Sequence
from contextlib import nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bot.hosting.backup import back_up
from bot.hosting.doctor import examine
from bot.hosting.forget import forget_user
from bot.hosting.lock import sole_use
from bot.hosting.logs import start_logging
from bot.hosting.restore import restore
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.model.state import PRESETS, Preset
from bot.model.text import plural
from bot.settings import ENV_FILE, TOKEN, clean_token, load_settings, save_token
from bot.store.address import locate
from bot.store.sqlite.database import HAS_FILE_MODES
from bot.verifier import verify_files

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
    start_logging()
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
        "--database", help="keep the game in this file or at this address, to continue it later"
    )
    demo.add_argument("--port", type=int, help="the port on this machine (default: any free one)")
    demo.set_defaults(run=lambda given: _run_demo(given.preset, given.database, given.port))

    verify = commands.add_parser("verify", help="check the files from /audit reveal, offline")
    verify.add_argument("files", type=Path, nargs="+", metavar="FILE", help="every part")
    verify.set_defaults(run=lambda given: verify_files(given.files))

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", help="a new file (default: in backups/)")
    backup.set_defaults(run=lambda given: _back_up(given.file))

    restoring = commands.add_parser("restore", help="go back to a backup, with the bot stopped")
    restoring.add_argument("file", type=Path, help="the backup")
    restoring.set_defaults(run=lambda given: _restore(given.file))

    forget = commands.add_parser(
        "forget", help="erase a person's data (on SQLite, with the bot stopped)"
    )
    forget.add_argument("user_id", type=int, metavar="USER_ID", help="their Discord user id")
    forget.set_defaults(run=lambda given: _forget(given.user_id))

    doctor = commands.add_parser("doctor", help="check the settings, the database and its ledgers")
    doctor.add_argument(
        "--online", action="store_true", help="also read the application's settings from Discord"
    )
    doctor.set_defaults(run=lambda given: _doctor(given.online))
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
        readers = "Only you" if HAS_FILE_MODES else "Anyone who can open that folder"
        print(f"Saved to {ENV_FILE.absolute()}. {readers} can read it.")
    from bot.hosting.service import serve

    _until_stopped(serve(replace(settings, token=token)))


def _back_up(target: Path | None) -> None:
    print(f"Backed up to {asyncio.run(back_up(load_settings().database, target))}")


def _restore(backup: Path) -> None:
    restored = asyncio.run(restore(backup, load_settings().database))
    print(f"Restored {plural(restored.campaigns, 'campaign')}, each with a new seed.")
    if restored.replaced:
        print(f"The database that was there is kept as {restored.replaced}")


def _forget(user_id: int) -> None:
    print(asyncio.run(forget_user(load_settings().database, user_id)))


def _doctor(online: bool) -> None:
    settings = load_settings()
    failed = asyncio.run(examine(settings))
    if online and settings.token:
        from bot.hosting.online import examine_application

        failed += asyncio.run(examine_application(settings.token))
    if failed:
        raise Refusal(f"{plural(failed, 'check')} failed.")


def _run_demo(preset: Preset, kept_at: str | None, port: int | None) -> None:
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it"))):
        raise Refusal(
            'The demo needs the `demo` extra. In a clone of Lootledger, run: pip install ".[demo]"'
        )
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # SimCord's own idle client warns
    from bot.demo import serve

    database = locate(kept_at) if kept_at else None
    with sole_use(database) if database else nullcontext():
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
