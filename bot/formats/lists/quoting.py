"""Quotation marks and brackets, inside which separators are plain text."""

import re
from functools import lru_cache

QUOTED = r'(?<![^\s,;:=/])(?:"(?:[^"]|"")++"|“[^“”]++”)'
COMMA = r"(?<!\d),|,(?!\d)"  # any but the one in 1,000
_ENCLOSED = re.compile(rf"{QUOTED}|\([^()]*+\)")


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquote(text: str) -> str | None:
    """What is inside the marks, if the whole text is one quotation."""
    if not re.fullmatch(QUOTED, text):
        return None
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def has_quotation(text: str) -> bool:
    return re.search(QUOTED, text) is not None


@lru_cache(maxsize=64)  # each step of the grammar asks about the same line
def masked(text: str) -> str:
    """The text with whatever is enclosed blanked out, so that a search finds only separators."""
    return _ENCLOSED.sub(lambda found: "\0" * len(found[0]), text)


def split(text: str, separator: str, limit: int = 0) -> list[str]:
    """As `re.split`, passing over whatever is enclosed."""
    cuts = [found.span() for found in re.finditer(separator, masked(text))][: limit or None]
    if not cuts:
        return [text.strip()]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
