"""English plurals, so that `3 knives` and `2 pennies` find their singular names."""

from collections.abc import Iterator

_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "fe"),
    ("ves", "f"),
    ("men", "man"),
    ("teeth", "tooth"),
    ("pence", "penny"),
)


def singulars(words: str) -> Iterator[str]:
    """The words as typed, then each singular that they could be the plural of."""
    yield words
    head, of, tail = words.lower().partition(" of ")  # in "eyes of newt", the plural comes first
    for ending, singular in _ENDINGS:
        if head.endswith(ending) and head != "s":
            yield head.removesuffix(ending) + singular + of + tail
