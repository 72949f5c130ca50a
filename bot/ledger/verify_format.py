"""The lines of a published ledger file, in both directions. See docs/checking-rolls.md."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import DecodeError, json

from bot.ledger.balances import balances_of
from bot.ledger.written import FORMAT, Fragment, Row
from bot.model.campaign import Head, Seed
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.state import GameState

SIGNATURE = "lootledger ledger"
BALANCES_PER_LINE = 500

_SIGNED = re.compile(rf"{SIGNATURE} ([1-9][0-9]{{0,3}})")
_NUMBERED = re.compile(r"(head|seed|entry) ([1-9][0-9]{0,17}) ([0-9a-f]{64})(?: (.+))?")
_FRAGMENT = re.compile(r"fragment ([0-9a-f]{32}) (.+)")


class Signature(Frozen):
    format: int


class Revealed(Frozen):
    number: int
    seed: Seed


class Closing(Frozen):
    balances: dict[str, Any]


Line = Signature | Head | Revealed | Closing | Row | Fragment


class Malformed(Refusal):
    """Its message does not name the file, which only the caller knows."""


def heading(head: Head) -> bytes:
    return f"{SIGNATURE} {FORMAT}\nhead {head.number} {head.hash}\n".encode()


def evidence(seeds: Mapping[int, Seed], state: GameState) -> Iterator[bytes]:
    """The lines that give these seeds, and the state's closing balances."""
    for number in sorted(seeds):
        yield f"seed {number} {seeds[number].secret.hex()}\n".encode()
    balances = balances_of(state)
    while some := dict(islice(balances, BALANCES_PER_LINE)):
        yield b"balances %b\n" % json.encode(some)


def line(written: Row | Fragment) -> bytes:
    if isinstance(written, Fragment):
        return b"fragment %b %b\n" % (written.reference.encode(), written.body)
    return b"entry %d %b %b\n" % (written.number, written.hash.encode(), written.body)


def read(text: Iterable[str]) -> Iterator[Line]:
    lines = ((place, each) for place, raw in enumerate(text, 1) if (each := raw.strip()))
    yield _signature(next(lines, (0, ""))[1])
    last: Row | None = None
    for place, each in lines:
        parsed = _parse(each)
        if parsed is None:
            where = f"where entry {last.number + 1} would be" if last else "before any entry"
            raise Malformed(f"line {place}, {where}, cannot be read")
        if isinstance(parsed, Row):
            last = parsed
        yield parsed


def _signature(first: str) -> Signature:
    signed = _SIGNED.fullmatch(first)
    if not signed:
        raise Malformed(f"it does not start with “{SIGNATURE}”, as a file from /audit reveal does")
    if int(signed[1]) > FORMAT:
        raise Malformed(f"it has format {signed[1]}, which needs a newer Lootledger")
    return Signature(int(signed[1]))


def _parse(text: str) -> Line | None:
    if text.startswith("balances "):
        try:
            return Closing(json.decode(text.removeprefix("balances "), type=dict[str, Any]))
        except (DecodeError, RecursionError):
            return None
    if fragment := _FRAGMENT.fullmatch(text):
        return Fragment(fragment[1], fragment[2].encode())
    found = _NUMBERED.fullmatch(text)
    match found.groups() if found else None:
        case "entry", number, stated, str(body):
            return Row(int(number), stated, body.encode())
        case "head", number, stated, None:
            return Head(int(number), stated)
        case "seed", number, secret, None:
            return Revealed(int(number), Seed(bytes.fromhex(secret)))
    return None
