"""`lootledger verify`: checking published ledger files, with no token and no database."""

import gzip
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.ledger import verify_format
from bot.ledger.verify import BadEntry, Balances, Checker, out_of_place, require_hash
from bot.ledger.verify_format import Closing, Line, Malformed, Revealed, Row
from bot.model.campaign import Head, Seed
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal

PROGRESS_EVERY = 10_000


class Part(Frozen):
    """One file, as far as its first entry."""

    path: Path
    head: Head
    seeds: list[Revealed]
    closing: list[Balances]
    first: int


def verify_files(paths: Sequence[Path]) -> None:
    """The files may come in any order, and may overlap."""
    checker = check_parts([_survey(path) for path in paths])
    print(
        "The ledger holds: every commitment, die, hash and balance checks out.",
        f"Entries: {checker.head.number:,}",
        f"Dice recomputed: {sum(checker.dice.values()):,}",
        f"Seeds revealed: {len(checker.dice) - 1:,}",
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
    checker = Checker(seeds)
    for row in _merged(parts):
        if row.number > newest.number:
            raise BadEntry(row.number, f"was added: the ledger ends at {newest.number}")
        entry = checker.check(row.hash, row.body)
        for part in ending_at.get(row.number, ()):
            checker.require_head(part.head)
            if checker.state["seed"] == entry.seed:
                raise BadEntry(row.number + 1, "is missing: a ledger file ends with its reveal")
            for closing in part.closing:
                checker.require_balances(closing)
        if row.number % PROGRESS_EVERY == 0:
            print(f"Checked {row.number:,} of {newest.number:,} entries", file=sys.stderr)
    checker.require_head(newest)
    if not any(part.closing for part in ending_at[newest.number]):
        raise Refusal("The closing balances are missing. They are in the newest first part.")
    if strays := seeds.keys() - checker.dice.keys():
        raise Refusal(f"Seed {min(strays)} is given, but no entry commits to it.")
    return checker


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
    for part in sorted(parts, key=lambda part: part.first):
        if part.first > len(hashes) + 1:
            raise BadEntry(
                len(hashes) + 1,
                f"is missing or was moved: {part.path} starts at {part.first}. "
                "If the ledger came in parts, name them all",
            )
        rows = (line for line in _lines(part.path) if isinstance(line, Row))
        for number, row in enumerate(rows, part.first):
            if row.number != number:
                raise out_of_place(number, row.number)
            if number > len(hashes):
                hashes.append(row.hash)
                yield row
            else:
                require_hash(number, row.hash, row.body)
                if row.hash != hashes[number - 1]:
                    raise BadEntry(number, f"in {part.path} differs from another file's")


def _survey(path: Path) -> Part:
    heads, seeds, first = [], [], 1
    closing: list[Balances] = []
    for line in _lines(path):
        match line:
            case Head():
                heads.append(line)
            case Revealed():
                seeds.append(line)
            case Closing():
                closing.append(line.balances)
            case Row():
                first = line.number
                break
    if len(heads) != 1:
        raise Refusal(f"{path} is not a valid ledger file: it must have one head line.")
    return Part(path, heads[0], seeds, closing, first)


def _lines(path: Path) -> Iterator[Line]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as text:
            yield from verify_format.read(text)
    except Malformed as problem:
        raise Refusal(f"{path} is not a valid ledger file: {problem.message}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Use the file as it was downloaded.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"{path} cannot be read: {error}.") from None
