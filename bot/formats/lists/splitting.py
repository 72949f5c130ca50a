"""Finding where one entry of a line ends and the next begins."""

import re
from collections.abc import Iterator

from bot.formats.lists.entries import Items
from bot.formats.lists.entry_reader import NOTE, is_known, read_entry
from bot.formats.lists.quoting import COMMA, masked, split
from bot.formats.lists.vocabulary import Vocabulary
from bot.model.refusals import Refusal

MAX_COMMAS_IN_A_NAME = 3

PLUS = r" \+ (?!\d+(?: ?[x×*] |$))"  # but not in `Longsword + 1` or `2d6 + 3 x 10 gp`


def entry_texts(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The text of each entry. A known name keeps its commas, and so does a note."""
    parts, at = split(text, COMMA), 0
    while at < len(parts):
        end = _end_of_name(parts, at, vocabulary)
        if re.search(NOTE, masked(parts[end - 1])):
            while end < len(parts) and not _ends_a_note(parts[end], vocabulary):
                end += 1
        if piece := ", ".join(parts[at:end]):
            yield from _joined(piece.removeprefix("and ") if at else piece, vocabulary)
        at = end


def _ends_a_note(part: str, vocabulary: Vocabulary) -> bool:
    """A new name does so only in an entry's own notation, since `3 charges` is just words."""
    if is_known(_without_each(part), vocabulary):
        return True
    try:
        entry = read_entry(_without_each(part), vocabulary)
    except Refusal:
        return False
    has_sign = re.search(r"(?:^| )[x×] ?\d|\d ?[x×] ", part)
    return isinstance(entry, Items) and bool(entry.marks or entry.prices or has_sign)


def _without_each(piece: str) -> str:
    return piece.removesuffix(" each")


def _end_of_name(parts: list[str], at: int, vocabulary: Vocabulary) -> int:
    for end in range(min(at + 1 + MAX_COMMAS_IN_A_NAME, len(parts)), at + 1, -1):
        head = split(", ".join(parts[at:end]), NOTE, limit=1)[0]
        if len(split(head, COMMA)) == end - at and is_known(_without_each(head), vocabulary):
            return end
    return at + 1


def _joined(piece: str, vocabulary: Vocabulary) -> list[str]:
    """`+` parts entries. So does `and`, but only between known ones: `Ball and Chain` is one."""
    if not re.search(r" (?:\+|and|&) ", piece) or re.search(NOTE, masked(piece)):
        return [piece]
    if is_known(_without_each(piece), vocabulary):
        return [piece]
    parts = split(piece, f"{PLUS}| and | & ")
    if all(is_known(_without_each(part), vocabulary) for part in parts):
        return parts
    return split(piece, PLUS)
