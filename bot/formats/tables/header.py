"""Telling a header from the titles above it and the rows below it."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.formats.amounts import split_terms
from bot.formats.tables.headings import Match, is_group, meaning_of
from bot.model.frozen import Frozen
from bot.model.text import one_line, shorten

HEADER_WITHIN = 30
MAX_HEADING_LENGTH = 60


class Line(Frozen, gc=False):
    """One row of a grid, before it is known what it is."""

    number: int
    cells: list[str]
    fault: str = ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def is_amount(cell: str) -> bool:
    return bool(split_terms(cell[:40]))


def known_headings(line: Line) -> int:
    """How many cells read as headings. `Weapon` does so only beside another."""
    filled = line.filled
    meanings = [meaning_of(cell) for cell in filled if not is_amount(cell)]
    known = sum(bool(meaning and meaning.match < Match.PARTLY) for meaning in meanings)
    return known + bool(known and is_group(filled[0]) and not meaning_of(filled[0]))


def header_index(lines: Sequence[Line]) -> int | None:
    """None if the rows begin without one."""
    early = lines[:HEADER_WITHIN]
    width = max(len(line.filled) for line in early)
    wordy = [
        (at, line)
        for at, line in enumerate(early)
        if known_headings(line) > sum(map(is_amount, line.filled))
        or not any(map(is_amount, line.filled))
    ]
    wide = [(at, line) for at, line in wordy if len(line.filled) >= min(2, width)]
    data_begins = next(
        (at for at, line in enumerate(early) if (at, line) not in wordy and len(line.filled) > 1),
        len(early),
    )
    candidates = (
        *(at for at, line in wide if known_headings(line) > 1),
        *(at for at, line in wide if known_headings(line)),
        *(at for at, line in wordy if known_headings(line) and at == data_begins - 1),
        *(at for at, line in wide if 2 * len(line.filled) > width and at < data_begins),
    )
    found = next(iter(candidates), None)
    # A single column with no known heading is a plain list.
    return None if found is None or (width == 1 and not known_headings(early[found])) else found


def is_later_header(lines: Sequence[Line], at: int, first: int) -> bool:
    filled = lines[at].filled
    if filled == lines[first].filled:
        return True
    if len(filled) < 2 or any(cell[0].isdigit() for cell in filled):
        return False
    return 2 * known_headings(lines[at]) >= max(4, len(filled))


def name_columns(header: Sequence[str], offset: int = 0) -> list[str]:
    """A different heading for each column. A blank one is named by its letter."""
    headings: list[str] = []
    for at, cell in enumerate(header, offset):
        letters = ["", *ascii_uppercase][at // 26 % 27] + ascii_uppercase[at % 26]
        heading = heading_text(cell) or f"Column {letters}"
        headings.append(f"{heading} (column {letters})" if heading in headings else heading)
    return headings


def heading_text(cell: str) -> str:
    return shorten(one_line(cell[: 5 * MAX_HEADING_LENGTH]), MAX_HEADING_LENGTH)
