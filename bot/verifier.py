"""`lootledger verify`: checking published ledger files, with no token and no database."""

import gzip
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count, takewhile
from pathlib import Path
from typing import Any, TextIO

from bot.ledger import verify_format
from bot.ledger.entry_checks import BadEntry, out_of_place, require_hash
from bot.ledger.verify import Checker
from bot.ledger.verify_format import Closing, Line, Malformed, Revealed, Signature
from bot.ledger.written import Fragment, Row
from bot.model.campaign import Head, Seed
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal

PROGRESS_EVERY = 10_000


class Part(Frozen):
    """One file, without its entries."""

    path: Path
    format: int
    head: Head
    seeds: list[Revealed]
    closing: list[Closing]
    fragments: list[Fragment]
    first: int | None  # the number of its first entry, if it has any


def verify_files(paths: Sequence[Path]) -> None:
    """The files may come in any order, and may overlap."""
    checker = check_parts([_survey(path) for path in dict.fromkeys(map(_first_piece, paths))])
    print(
        "The ledger holds: every commitment, die, hash and balance checks out.",
        f"Entries: {checker.head.number:,}",
        f"Dice recomputed: {sum(checker.dice.values()):,}",
        f"Seeds revealed: {len(checker.dice) - 1:,}",
        f"Secret items, whose definitions are withheld: {len(checker.fragments.withheld):,}",
        f"Head hash: {checker.head.hash}",
        f"Compare it with the hash on receipt #{checker.head.number} in the channel.",
        sep="\n",
    )


def check_parts(parts: Sequence[Part]) -> Checker:
    newest = max((part.head for part in parts), key=lambda head: head.number)
    ending_at: defaultdict[int, list[Part]] = defaultdict(list)
    for part in parts:
        ending_at[part.head.number].append(part)
    seeds = _seeds(parts)
    checker = Checker(seeds, _fragments(parts))
    for row in _merged(parts):
        if row.number > newest.number:
            raise BadEntry(row.number, f"was added: the ledger ends at {newest.number}")
        entry = checker.check(row)
        if ending := ending_at.get(row.number):
            _check_ending(checker, entry.seed, ending, is_newest=row.number == newest.number)
        if row.number % PROGRESS_EVERY == 0:
            print(f"Checked {row.number:,} of {newest.number:,} entries", file=sys.stderr)
    checker.require_head(newest)
    if strays := seeds.keys() - checker.dice.keys():
        raise Refusal(f"Seed {min(strays)} is given, but no entry commits to it.")
    return checker


def _check_ending(checker: Checker, seed: int, parts: Sequence[Part], *, is_newest: bool) -> None:
    """The parts of one reveal, whose last entry was just checked and named this seed."""
    for part in parts:
        checker.require_head(part.head)
    if checker.seed == seed:
        raise BadEntry(checker.head.number + 1, "is missing: a ledger file ends with its reveal")
    closing: dict[str, Any] = {}
    for line in (line for part in parts for line in part.closing):
        for key, value in line.balances.items():
            if closing.setdefault(key, value) != value:
                raise Refusal(f"The files give two closing balances for {key!r}.")
    if not is_newest:  # some parts of an earlier reveal may have been left out
        closing = checker.state | closing
    if not closing:
        raise Refusal("The closing balances are missing. They are in the newest first part.")
    checker.require_balances(closing.items(), parts[0].format)


def _fragments(parts: Sequence[Part]) -> dict[str, bytes]:
    fragments: dict[str, bytes] = {}
    for part in parts:
        for each in part.fragments:
            if fragments.setdefault(each.reference, each.body) != each.body:
                raise Refusal(f"{part.path} gives a second value for fragment {each.reference}.")
    return fragments


def _seeds(parts: Sequence[Part]) -> dict[int, Seed]:
    seeds: dict[int, Seed] = {}
    for part in parts:
        for revealed in part.seeds:
            if seeds.setdefault(revealed.number, revealed.seed) != revealed.seed:
                raise Refusal(
                    f"{part.path} gives a second value for seed {revealed.number}. It was edited, "
                    "or the files come from different campaigns."
                )
    return seeds


def _merged(parts: Sequence[Part]) -> Iterator[Row]:
    """Each entry once, in order. Where files overlap, they must agree."""
    hashes: list[str] = []
    starts = [(part.first, part.path) for part in parts if part.first]
    for first, path in sorted(starts, key=lambda start: start[0]):
        if first > len(hashes) + 1:
            raise BadEntry(
                len(hashes) + 1,
                f"is missing or was moved: {path} starts at {first}. "
                "If the ledger came in parts, name them all",
            )
        rows = (line for line in _lines(path) if isinstance(line, Row))
        for number, row in enumerate(rows, first):
            if row.number != number:
                raise out_of_place(number, row.number)
            if number > len(hashes):
                hashes.append(row.hash)
                yield row
            else:
                require_hash(number, row.hash, row.body)
                if row.hash != hashes[number - 1]:
                    raise BadEntry(number, f"in {path} differs from another file's")


def _survey(path: Path) -> Part:
    first = None
    by_kind: defaultdict[type, list[Any]] = defaultdict(list)
    for line in _lines(path):
        if isinstance(line, Row):
            first = first or line.number
        else:
            by_kind[type(line)].append(line)
    if len(by_kind[Head]) != 1:
        raise Refusal(f"{path} is not a valid ledger file: it must have one head line.")
    (signature,), (head,) = by_kind[Signature], by_kind[Head]
    return Part(
        path, signature.format, head, by_kind[Revealed], by_kind[Closing], by_kind[Fragment], first
    )


def _first_piece(path: Path) -> Path:
    """A gzip file that was too big to upload comes in pieces, and the first stands for them all."""
    return path.with_suffix(".001") if path.match("*.gz.[0-9][0-9][0-9]") else path


def _open(path: Path) -> TextIO:
    if path.match("*.gz.001"):
        numbered = (path.with_suffix(f".{number:03}") for number in count(2))
        pieces = (piece.read_bytes() for piece in (path, *takewhile(Path.exists, numbered)))
        return gzip.open(BytesIO(b"".join(pieces)), "rt", encoding="utf-8-sig")
    if path.suffix == ".gz":
        return gzip.open(path, "rt", encoding="utf-8-sig")
    return path.open(encoding="utf-8-sig")


def _lines(path: Path) -> Iterator[Line]:
    try:
        with _open(path) as text:
            yield from verify_format.read(text)
    except Malformed as problem:
        raise Refusal(f"{path} is not a valid ledger file: {problem.message}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Use the file as it was downloaded.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"{path} cannot be read: {error}.") from None
