"""English plurals and articles, for names that are not known until someone types them."""

import re

from bot.model.text_cache import cache_short_text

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
_UNCOUNTED = re.compile(
    r"gold|silver|copper|platinum|electrum|bronze|brass|iron|steel|tin|mithril|cash|money|scrip"
    r"|pence|yen|yuan|won|gil|zenny|.*s|.{1,2}|[^aeiouy]+"
)
# "Eight", "eleven" and "eighteen" begin with a vowel, and "unique" does not.
_VOWEL_SOUND = re.compile(r"[aeio]|u(?!ni|se|su)|8|1[18]\b", re.IGNORECASE)


@cache_short_text(maxsize=1_024)
def singulars(words: str) -> tuple[str, ...]:
    """The words as typed, then each singular that they could be the plural of."""
    head, of, tail = words.lower().partition(" of ")  # in "eyes of newt", the plural comes first
    return words, *(
        head.removesuffix(ending) + singular + of + tail
        for ending, singular in _ENDINGS
        if head.endswith(ending) and head != "s"
    )


@cache_short_text(maxsize=1_024)
def plural_of(name: str) -> str:
    """Metals, abbreviations, symbols and what is already plural stay as they are."""
    head, of, tail = name.partition(" of ")
    word = head.rpartition(" ")[2]
    if not (word.isascii() and word[-1].islower()) or _UNCOUNTED.fullmatch(word.lower()):
        return name
    if re.search("[^aeiou]y$", word):
        return f"{head[:-1]}ies{of}{tail}"
    return f"{head}{'es' if word.endswith(('x', 'z', 'ch', 'sh')) else 's'}{of}{tail}"


def with_article(phrase: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(phrase) else 'a'} {phrase}"
