"""The lines of a published ledger file, in both directions. See docs/checking-rolls.md."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import DecodeError, json

from bot.ledger.verify import Balances
from bot.model.campaign import Head, Seed
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal

SIGNATURE = "lootledger ledger 1"

_NUMBERED = re.compile(r"(head|seed|entry) ([1-9][0-9]{0,17}) ([0-9a-f]{64})(?: (.+))?")


class Revealed(Frozen):
    number: int
    seed: Seed


class Closing(Frozen):
    balances: dict[str, Any]


class Row(Frozen):
    number: int
    hash: str
    body: bytes


Line = Head | Revealed | Closing | Row


class Malformed(Refusal):
    """Its message does not name the file, which only the caller knows."""


def heading(head: Head) -> bytes:
    return f"{SIGNATURE}\nhead {head.number} {head.hash}\n".encode()


def evidence(seeds: Mapping[int, Seed], closing: Balances) -> bytes:
    """What the first part has after its heading."""
    revealed = "".join(f"seed {number} {seeds[number].secret.hex()}\n" for number in sorted(seeds))
    return b"%bbalances %b\n" % (revealed.encode(), json.encode(closing))


def row(number: int, stated: str, body: bytes) -> bytes:
    return b"entry %d %b %b\n" % (number, stated.encode(), body)


def read(text: Iterable[str]) -> Iterator[Line]:
    lines = ((place, line) for place, raw in enumerate(text, 1) if (line := raw.strip()))
    if next(lines, (0, ""))[1] != SIGNATURE:
        raise Malformed(f"it does not start with “{SIGNATURE}”, as a file from /audit reveal does")
    last: Row | None = None
    for place, line in lines:
        parsed = _parse(line)
        if isinstance(parsed, Row):
            last = parsed
        elif parsed is None or last:
            where = f"where entry {last.number + 1} would be" if last else "before any entry"
            raise Malformed(f"line {place}, {where}, cannot be read")
        yield parsed


def _parse(line: str) -> Line | None:
    if line.startswith("balances "):
        try:
            return Closing(json.decode(line.removeprefix("balances "), type=dict[str, Any]))
        except (DecodeError, RecursionError):
            return None
    found = _NUMBERED.fullmatch(line)
    match found.groups() if found else None:
        case "entry", number, stated, str(body):
            return Row(int(number), stated, body.encode())
        case "head", number, stated, None:
            return Head(int(number), stated)
        case "seed", number, secret, None:
            return Revealed(int(number), Seed(bytes.fromhex(secret)))
    return None
