"""Taking the layout off a pasted list: bullets, emphasis, comments and tables."""

import re
from collections.abc import Iterator

from bot.formats.lists.quoting import quote
from bot.formats.numbers import NUMBER, fold
from bot.model.text import name_key, one_line

_BULLET = re.compile(r"^(?:> |[-*+–] |[•◦▪·] ?|\[[ xX]\] |\d{1,3}[.)] (?![xX×] ))+")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)([^\s*_`][^*_`]*)(?<! )\1(?![\w*])")
_RULE = re.compile(r"[-=_*|:+` ]*")
_COUNT_CELL = re.compile(rf"[-+x×]? ?{NUMBER}|\d*d\d+")
_NAME_HEADINGS = {"item", "items", "name", "itemname", "gear", "equipment"}
_COUNT_HEADINGS = {"qty", "quantity", "count", "amount", "number", "no", ""}


def plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number, and what it says. A blank line or a comment says nothing."""
    headings: list[str] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = _plain(raw)
        cells = _cells(raw)
        if line.startswith("#") or _RULE.fullmatch(line):
            headings = headings if line else []
            yield number, ""
        elif not cells:
            yield number, line
        elif _NAME_HEADINGS.intersection(keys := [name_key(cell) for cell in cells]):
            headings = keys
        else:
            yield number, _row(cells, headings if len(headings) == len(cells) else [])


def _plain(raw: str) -> str:
    """Notes and quoted names are people's own words, so they stay as typed."""
    head, *rest = re.split(r'(//|["“])', one_line(raw), maxsplit=1)
    space = " " if head.endswith(" ") else ""
    return (_EMPHASIS.sub(r"\2", _BULLET.sub("", fold(head) + space)) + "".join(rest)).strip()


def _cells(raw: str) -> list[str]:
    """The cells of a markdown table's row, or of one pasted from a spreadsheet."""
    row = raw.strip()
    if row.startswith("|"):
        return [_plain(cell) for cell in row.strip("|").split("|")]
    cells = [_plain(cell) for cell in row.split("\t")] if "\t" in row else []
    is_row = cells and not _RULE.fullmatch(cells[0]) and not cells[0].endswith(":")
    return cells if is_row else []


def _row(cells: list[str], headings: list[str]) -> str:
    """The row as `name: count // its other cells`."""
    numbers = [at for at, cell in enumerate(cells) if _COUNT_CELL.fullmatch(cell)]
    counts = [at for at in numbers if not headings or headings[at] in _COUNT_HEADINGS][:1]
    names = [at for at, heading in enumerate(headings) if heading in _NAME_HEADINGS]
    named = next(iter(names or [at for at in range(len(cells)) if at not in numbers]), 0)
    name = quote(cells[named]) if re.search("[,;]", cells[named]) else cells[named]
    count = "".join(f": {cells[at].lstrip('x× ')}" for at in counts if at != named)
    rest = [cell for at, cell in enumerate(cells) if cell and at not in (named, *counts)]
    return name + count + (f" // {quote(' · '.join(rest))}" if rest else "")
