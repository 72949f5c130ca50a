"""The operator's settings, from the environment or from `.env`."""

import os
import re
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.formats.encoding import decode
from bot.model import limits
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal, within
from bot.store.address import Location, locate
from bot.store.shards import ALL_SERVERS, MAX_SHARDS, Shards

ENV_FILE = Path(".env")
TOKEN = "DISCORD_TOKEN"
DATABASE = "LOOTLEDGER_DATABASE"
SHARDS = "LOOTLEDGER_SHARDS"
BACKUP_DAYS = "LOOTLEDGER_BACKUP_DAYS"
MAX_COMMANDS_PER_MINUTE = "LOOTLEDGER_COMMANDS_PER_MINUTE"
_SPAN = r"\d{1,9}(?:-\d{1,9})?"
_SHARDS = re.compile(rf"(?P<spans>{_SPAN}(?:,{_SPAN})*)/(?P<count>\d{{1,9}})")


class Settings(Frozen):
    token: str
    database: Location
    backup_days: int
    commands_per_minute: int
    shards: Shards = ALL_SERVERS

    def __repr__(self) -> str:
        return f"Settings(database={self.database})"


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """A variable that is set in the environment wins over the file."""
    values = _read(env_file) | {name: value for name, value in os.environ.items() if value.strip()}
    database = locate(values.get(DATABASE, "").strip(_PADDING) or "lootledger.db")
    shards = _shards(values.get(SHARDS, "").strip(_PADDING))
    if isinstance(database, Path) and len(shards.ids) < shards.count:
        raise Refusal(
            f"Running only some shards needs PostgreSQL. Set {DATABASE} to a postgresql:// "
            f"address, or leave {SHARDS} empty to run them all."
        )
    return Settings(
        token=clean_token(values.get(TOKEN, "")),
        database=database,
        shards=shards,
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


def _shards(typed: str) -> Shards:
    if not typed:
        return ALL_SERVERS
    if found := _SHARDS.fullmatch("".join(typed.split())):
        count = int(found["count"])
        spans = [[int(end) for end in span.split("-")] for span in found["spans"].split(",")]
        if all(span[0] <= span[-1] < count <= MAX_SHARDS for span in spans):
            ids = {each for span in spans for each in range(span[0], span[-1] + 1)}
            return Shards(tuple(sorted(ids)), count)
    raise Refusal(
        f"{SHARDS} must name some shards and how many there are, such as 0-3/8 or 0,2/4. Shards "
        f"are numbered from 0, and there can be at most {MAX_SHARDS:,}."
    )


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
