"""The operator's settings, from the environment or from `.env`."""

import os
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.formats.encoding import decode
from bot.model import limits
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal, within

ENV_FILE = Path(".env")
TOKEN = "DISCORD_TOKEN"
DATABASE = "LOOTLEDGER_DATABASE"
BACKUP_DAYS = "LOOTLEDGER_BACKUP_DAYS"
MAX_COMMANDS_PER_MINUTE = "LOOTLEDGER_COMMANDS_PER_MINUTE"
HAS_FILE_MODES = os.name == "posix"  # on Windows, chmod cannot keep other users out


class Settings(Frozen):
    token: str
    database: Path
    backup_days: int
    commands_per_minute: int

    def __repr__(self) -> str:
        return f"Settings(database={self.database})"


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """A variable that is set in the environment wins over the file."""
    values = _read(env_file) | {name: value for name, value in os.environ.items() if value.strip()}
    return Settings(
        token=clean_token(values.get(TOKEN, "")),
        database=Path(values.get(DATABASE, "").strip(_PADDING) or "lootledger.db").expanduser(),
        backup_days=_number(values, BACKUP_DAYS, 14, 0, 3_650),
        commands_per_minute=_number(
            values, MAX_COMMANDS_PER_MINUTE, limits.MAX_COMMANDS_PER_MINUTE, 1, 1_000_000
        ),
    )


_PADDING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"


def clean_token(pasted: str) -> str:
    token = pasted.strip(_PADDING).removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise Refusal(
            f"{TOKEN} holds a space or another character that no token has. Copy it again."
        )
    return token


def save_token(token: str, env_file: Path = ENV_FILE) -> None:
    """Replace the token's line, keep the others, and make the file private where chmod can."""
    lines = parse_stream(StringIO(_text(env_file)))
    kept = "".join(line.original.string for line in lines if (line.key or "").upper() != TOKEN)
    env_file.touch(0o600)
    env_file.chmod(0o600)
    env_file.write_text(f"{kept.rstrip()}\n{TOKEN}={token}\n".lstrip(), "utf-8")


def _number(values: dict[str, str], name: str, default: int, low: int, high: int) -> int:
    typed = values.get(name, "").strip(_PADDING) or str(default)
    return within(name, int(typed) if typed.isdecimal() else low - 1, low, high)


def _text(env_file: Path) -> str:
    try:
        return "\n".join(decode(env_file.read_bytes()).splitlines()) if env_file.exists() else ""
    except (Refusal, OSError) as problem:
        raise Refusal(f"{env_file} cannot be read. {problem}") from None


def _read(env_file: Path) -> dict[str, str]:
    values = {}
    for line in parse_stream(StringIO(_text(env_file))):
        if line.error or (line.key and line.value is None):
            # Its text is left out, since it may hold the token.
            text = line.original.string
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise Refusal(f"Line {number} of {env_file} is not in the form NAME=value.")
        if line.key:
            values[line.key.upper()] = line.value or ""
    return values
