"""Reading a whole list: its lines, their labels, and the entries on each.

list    = line, parted by line breaks
line    = group, parted by semicolons or by a comma before a label
group   = setting | [label ":"] entries ["=" price]
entries = entry ["each"], parted by commas
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from bot.formats.amounts import read_terms
from bot.formats.lists.counts import COUNT
from bot.formats.lists.entries import Amount, Clause, Entry, ParsedList, Setting
from bot.formats.lists.entry_reader import NOTE, is_known, read_entry
from bot.formats.lists.items import read_plain_line
from bot.formats.lists.layout import plain_lines
from bot.formats.lists.quoting import COMMA, masked, split, unquote
from bot.formats.lists.splitting import PLUS, entry_texts
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.numbers import NUMBER
from bot.model.frozen import replace
from bot.model.limits import MAX_NAME_LENGTH
from bot.model.refusals import Refusal

MAX_LIST_LENGTH = 6_000  # the most that an option of a command holds
MAX_ENTRIES = 500

_LABEL = re.compile(rf"(\d+(?:-\d+)?%?|[^\d,:=/][^,:=/]{{0,{MAX_NAME_LENGTH}}}?) ?: ?(.*)")
_SETTING = re.compile(rf"([^\d:=]{{1,40}}?)(?: ?[:=] ?(.*)| ([-+−]?{NUMBER}))")
_ONLY_A_COUNT = re.compile(rf"[-+−]? ?{COUNT}(?: \0+)?(?: //.*)?(?:,\D.*)?")
_BEFORE_LABEL = re.compile(r",(?=([^\d,:][^,:]*+:(?:[^,]|,\d)*+))")
_EACH = re.compile(r"(.+) each", re.IGNORECASE)
_BONUS = re.compile(r"[-+]\d+")


class WrongLines(Refusal):
    def __init__(self, faults: Mapping[int, str]) -> None:
        lines = (f"Line {number}: {fault}" for number, fault in sorted(faults.items()))
        super().__init__("\n".join(["Nothing was changed, and what you typed is kept.", *lines]))
        self.faults = faults


def parse_list(text: str, vocabulary: Vocabulary) -> ParsedList:
    """Every line that can be read, and the fault of each that cannot."""
    return parse_lists([text], vocabulary)[0]


def parse_lists(texts: Iterable[str], vocabulary: Vocabulary) -> list[ParsedList]:
    """A line that stands in several, as in a list and its edited copy, is read once."""

    @cache
    def clauses_of(line: str) -> list[Clause]:
        if items := read_plain_line(line, vocabulary):
            return [Clause(items)]
        return [each for group in _groups(line, vocabulary) for each in _group(group, vocabulary)]

    return [_parsed(text, vocabulary, clauses_of) for text in texts]


def _parsed(
    text: str, vocabulary: Vocabulary, clauses_of: Callable[[str], list[Clause]]
) -> ParsedList:
    _require_within_limits(text)
    parsed, heading = ParsedList([], {}, set()), ""
    for number, line in plain_lines(text):
        label, rest = _labelled(line, vocabulary)
        if not rest:
            heading = label
            parsed.headings.add(label)
            continue
        try:
            clauses = clauses_of(line)
        except Refusal as refusal:
            parsed.faults[number] = refusal.message
            continue
        parsed.clauses.extend(
            replace(clause, label=clause.label or heading, line=number) for clause in clauses
        )
    return parsed


def read_list(text: str, vocabulary: Vocabulary) -> list[Clause]:
    parsed = parse_list(text, vocabulary)
    if parsed.faults:
        raise WrongLines(parsed.faults)
    return parsed.clauses


def read_price(text: str, vocabulary: Vocabulary) -> list[Entry]:
    """What follows `=`, such as `Longsword + 100 gp`. A number alone is money."""
    terms = read_terms(text, vocabulary.units, bare=vocabulary.main_coin)
    if len({term.unit.resource for term in terms}) == 1:
        return [Amount(terms)]
    return [read_entry(piece, vocabulary) for piece in entry_texts(text, vocabulary)]


def _require_within_limits(text: str) -> None:
    if len(text) > MAX_LIST_LENGTH:
        raise Refusal(
            f"A list can have at most {MAX_LIST_LENGTH:,} characters; this has {len(text):,}."
        )
    if len(re.findall(rf"{COMMA}|{PLUS}|[;&]| and |\n+", text)) >= MAX_ENTRIES:
        raise Refusal(f"A list can have at most {MAX_ENTRIES} entries. Send it in parts.")


def _groups(line: str, vocabulary: Vocabulary) -> Iterator[str]:
    """A semicolon ends a group, and so does a comma before a new label."""
    for text in split(line, ";"):
        start, blanked = 0, masked(text)
        is_whole = "=" in blanked or _setting(text, vocabulary)
        for comma in () if is_whole else _BEFORE_LABEL.finditer(blanked):
            label, rest = _labelled(text[comma.end() : comma.end(1)].strip(), vocabulary)
            in_note = "//" in blanked[start : comma.start()]
            if label and rest and (not in_note or is_known(rest, vocabulary)):
                yield text[start : comma.start()]
                start = comma.end()
        yield text[start:].strip()


def _group(text: str, vocabulary: Vocabulary) -> Iterator[Clause]:
    if setting := _setting(text, vocabulary):
        yield Clause(setting)
        return
    label, text = _labelled(text, vocabulary)
    head = split(text, NOTE, limit=1)[0]
    is_priced = "=" in masked(head) and not is_known(head, vocabulary)
    text, price = split(text, "=", limit=1) if is_priced else (text, "")
    pieces = list(entry_texts(text, vocabulary))
    if is_priced and not (pieces and price):
        raise Refusal("An = needs an entry before it and a price after it.")
    for number, piece in enumerate(pieces, 1):
        each = None if vocabulary.item_named(piece) else _EACH.fullmatch(piece)
        entry = read_entry(each[1] if each else piece, vocabulary)
        yield Clause(entry, label, bool(each), price if number == len(pieces) else "")


def _setting(text: str, vocabulary: Vocabulary) -> Setting | None:
    found = _SETTING.fullmatch(text)
    if found is None or '"' in found[1]:
        return None
    label, value = found[1], found[2] or found[3] or ""
    key = vocabulary.match_setting(label)
    is_skill = vocabulary.has_skills and _BONUS.fullmatch(found[2] or "")
    if key is None and is_skill and not is_known(text, vocabulary):
        key = label
    return Setting(key, value) if key else None


def _labelled(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """`Mira: Longsword` has a label, but `Torch: 3` and a listed `Scroll: Fireball` do not."""
    found = _LABEL.fullmatch(masked(text)) if ":" in text else None
    if found is None or _setting(text, vocabulary):
        return "", text
    label, rest = text[: found.end(1)].strip(), text[found.start(2) :]
    name = split(text, COMMA, limit=1)[0]
    if rest and (_ONLY_A_COUNT.fullmatch(found[2]) or is_known(name, vocabulary)):
        return "", text
    return unquote(label) or label, rest
