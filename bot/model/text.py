"""Plain text: cleaning what people type, comparing names, and referring to stored words."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.model.limits import MAX_NAME_LENGTH
from bot.model.refusals import Refusal
from bot.model.text_cache import cache_short_text

# Sentences name people and typed text by number, so that a forget can blank them later.
REFERENCE = re.compile(r"⟦([tp])(\d{1,12})⟧")
_NO_REFERENCES = str.maketrans("⟦⟧", "[]")
_JOINERS = "\u200c\u200d"  # needed inside emoji and some scripts
_OUR = "arm col fav flav glam harb hon hum lab od parl rum savi splend val vap vig"
_RE = "calib cent fib lit met mit sab scept spect theat"
_SPELLINGS = {
    **{f"{stem}our": f"{stem}or" for stem in _OUR.split()},
    **{f"{stem}re": f"{stem}er" for stem in _RE.split()},
    **{f"{stem}ence": f"{stem}ense" for stem in ("def", "lic", "off")},
    "aether": "ether",
    "axe": "ax",
    "draught": "draft",
    "grey": "gray",
    "ise": "ize",
    "jewellery": "jewelry",
    "jewell": "jewel",
    "mould": "mold",
    "plough": "plow",
    "sulph": "sulf",
    "travell": "travel",
}
_BRITISH_1 = re.compile("|".join(_SPELLINGS))
_BRITISH = re.compile(_BRITISH_1.pattern.replace("axe", "axe(?!l)"))
# Each opens with the mark and then looks behind it, so that a search can skip ahead.
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")
_BARE_POINT = re.compile(r"\.(?<![\w.]\.)(?=\d)")  # as in .5
_BETWEEN_DIGITS = re.compile(r"([-.,/: ](?<=\d.)[-.,/: ]*)(?=\d)")
_SEPARATORS = {".": ".", ",": ".", "/": "/"}  # any other is a dash
# Punctuation, spaces, accents, emoji styling, and the marks that get typed as quotes.
_IGNORED = re.compile(r"[\0\s!-#%-*,-/:;?@\[-\]_`{}\u00b4\u02bc\u0300-\u036f\ufe0f]")


def text_reference(text_id: int) -> str:
    return f"⟦t{text_id}⟧"


def person_reference(person: int) -> str:
    return f"⟦p{person}⟧"


def one_line(typed: str) -> str:
    """The same words on one line, without control or direction characters."""
    return unicodedata.normalize("NFC", _printable(typed))


def is_one_line(text: str) -> bool:
    """True of all that `one_line` has ever given, and of any later change to its letters' case."""
    return _printable(text) == text


def _printable(typed: str) -> str:
    spaced = " ".join(typed.split())
    if not spaced.isprintable():
        kept = (
            c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
        spaced = " ".join("".join(kept).split())
    return spaced if spaced.isascii() else spaced.translate(_NO_REFERENCES)


def clean_text(typed: str, what: str, limit: int) -> str:
    text = one_line(typed) if len(typed) <= 5 * limit else typed  # normalising can be quadratic
    if len(text) > limit:
        raise Refusal(f"{what} can have at most {limit} characters; this has {len(text):,}.")
    return text


def clean_name(typed: str, what: str = "A name", limit: int = MAX_NAME_LENGTH) -> str:
    name = clean_text(typed, what, limit)
    if not name_key(name):
        raise Refusal(f"{what} needs at least one letter or digit.")
    return name


@cache_short_text(maxsize=20_000)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, accents, punctuation or US/UK spelling.

    Punctuation between digits counts, as 1.5, 1/5 and 15 are different numbers.
    """
    numbered = _BARE_POINT.sub("0.", _THOUSANDS.sub("", name[: 5 * MAX_NAME_LENGTH]))
    parts = _BETWEEN_DIGITS.split(numbered)
    parts[::2] = map(_bare, parts[::2])
    parts[1::2] = (_SEPARATORS.get(each, "-") for each in parts[1::2])
    return _BRITISH.sub(_american, "".join(parts))


@cache_short_text(maxsize=20_000)
def format_1_key(name: str) -> str:
    """The coarser key under which format 1 stored waits, supply and topics."""
    return _BRITISH_1.sub(_american, _bare(name[: 5 * MAX_NAME_LENGTH]))


def _bare(text: str) -> str:
    bare = _IGNORED.sub("", text.casefold())
    if bare.isascii():
        return bare
    parts = _IGNORED.sub("", unicodedata.normalize("NFKD", bare).casefold())
    return "".join(c for c in parts if unicodedata.category(c)[0] in "LMNS")


def _american(british: re.Match[str]) -> str:
    return _SPELLINGS[british[0]]


def quoted(typed: str) -> str:
    return f"“{shorten(one_line(typed[: 5 * MAX_NAME_LENGTH]), MAX_NAME_LENGTH)}”"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def titled(choice: str) -> str:
    """`highly_restricted` as people read it."""
    return choice.replace("_", " ").title()


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *rest, last = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def listed_first(words: Sequence[object], most: int) -> str:
    """`A, B and 3 more`"""
    rest = [f"{len(words) - most:,} more"] if len(words) > most else []
    return listed([*words[:most], *rest])


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def times(quantity: int, name: str) -> str:
    return name if quantity == 1 else f"{name} ×{quantity:,}"


def duration(hours: int) -> str:
    days, rest = divmod(hours, 24)
    parts = [plural(count, unit) for count, unit in ((days, "day"), (rest, "hour")) if count]
    return " ".join(parts) or "0 hours"


def moment(clock: int) -> str:
    return f"day {clock // 24:,}, {clock % 24:02}:00"
