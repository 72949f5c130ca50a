"""Reading an entry that names items: its count, its name and its brackets."""

import re

from bot.formats.amounts import MONEY, read_terms
from bot.formats.lists.counts import COUNT, TIMES, read_count
from bot.formats.lists.entries import MARKS, Items
from bot.formats.lists.quoting import COMMA, has_quotation, masked, split, unquote
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.numbers import read_whole
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES
from bot.model.refusals import Refusal
from bot.model.text import clean_name, name_key, quoted

_MARK_WORDS = {name_key(mark): mark for mark in MARKS} | {
    name_key(GRADE_NAMES[grade]): grade for grade in GRADES[:4]
}
# In `4xChalk` the x is a sign, and in `4 xylophones` a letter.
_COUNT_FIRST = re.compile(
    rf"(?:(?P<count>{COUNT})(?: ?[×*] ?| ?[xX] |x(?=\D)| x(?=[A-Z]))"
    r"|[x×](?P<after>\d+) )(?P<name>.+)"
)
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: [xX*]| ?[×:]|(?<=\))x) ?(?P<count>{COUNT})")
_COUNT_THEN_SIGN = re.compile(rf"(?P<name>.+?) (?P<count>{COUNT}) ?[x×]")
_BARE_FIRST = re.compile(rf"(?P<count>{COUNT}) (?P<name>.+)")
_BARE_LAST = re.compile(r"(?P<name>.+?)(?: [-–—])? (?P<count>\d+)")
_BRACKET = re.compile(r"(?P<rest>.+?) ?\((?P<inside>[^()]*)\)")
_COUNT_ALONE = re.compile(rf"{TIMES}? ?(?P<count>(?![-+−]){COUNT}) ?{TIMES}?")
_PRICE = re.compile(r"(value|score|tier) (\d+)", re.IGNORECASE)
_MEASURE = re.compile(
    r"(?:foot|feet|ft|inch|inches|in|yards?|met(?:re|er)s?|m|lbs?|pounds?|kg|oz|gal|gallons?"
    r"|pints?|days?|man|person)\b",
    re.IGNORECASE,
)
# A plain line has nothing that could part entries, or begin a label, a note or a price.
_WORD = r"(?!(?:and|each)\b)[a-z0-9'-]+"
_PLAIN_LINE = re.compile(
    rf"([1-9][0-9]{{0,5}}) x ((?=[a-z]){_WORD}(?: {_WORD})*(?: \([a-z]+(?:, [a-z]+)*\))?)",
    re.IGNORECASE | re.ASCII,
)


def read_plain_line(line: str, vocabulary: Vocabulary) -> Items | None:
    """A line such as `2 x Rope (C)`, as most of a sheet is, without trying the other rules."""
    found = _PLAIN_LINE.fullmatch(line)
    if found is None or not vocabulary.item_named(found[2]) or vocabulary.item_named(line):
        return None
    is_amount = read_terms(f"{found[1]} {found[2]}", vocabulary.units)
    return None if is_amount else Items(found[2], int(found[1]))


def read_items(typed: str, vocabulary: Vocabulary) -> Items:
    """Takes counts and brackets off the name, until what is left is known or has no more."""
    items = Items(typed)
    while not _is_name(items.name, vocabulary):
        shorter = (
            _without_count(items)
            or _without_bracket(items, vocabulary)
            or _without_bare_count(items, vocabulary)
        )
        if shorter is None:
            _require_no_stray_count(items.name)
            break
        items = shorter
    exact = unquote(items.name)
    name = exact or items.name
    if not vocabulary.item_named(name):  # with its marks, a pile's name can be over the limit
        name = clean_name(name, "An item's name")
    return replace(items, name=name, exact=bool(exact))


def _is_name(text: str, vocabulary: Vocabulary) -> bool:
    return bool(unquote(text) or (not has_quotation(text) and vocabulary.item_named(text)))


def _counted(items: Items, name: str, count: str) -> Items:
    if items.count is not None:
        raise Refusal(f"{quoted(name)} has two counts. Put its name in quotation marks.")
    return replace(items, name=name.strip(), count=read_count(count))


def _without_count(items: Items) -> Items | None:
    for pattern in (_COUNT_FIRST, _COUNT_LAST, _COUNT_THEN_SIGN):
        if items.count is None and (found := pattern.fullmatch(items.name)):
            return _counted(items, found["name"], found["count"] or found["after"])
    return None


def _without_bare_count(items: Items, vocabulary: Vocabulary) -> Items | None:
    """With no x, the number may be part of the name, as in `10 foot pole` and `Room Key 12`."""
    first = _BARE_FIRST.fullmatch(items.name)
    found = first or _BARE_LAST.fullmatch(items.name)
    if found is None or items.count is not None:
        return None
    name, count = found["name"], found["count"]
    if count.startswith("+") and not _is_name(name, vocabulary):
        return None
    is_sure = _is_name(name, vocabulary) or (first and not _MEASURE.match(name))
    if not is_sure or count.startswith("+"):
        many, one = quoted(f"{count.lstrip('+')} x {name}"), quoted(f"1 x {items.name}")
        raise Refusal(f"Is {count} how many there are? Write {many} or {one}.")
    return _counted(items, name, count)


def _without_bracket(items: Items, vocabulary: Vocabulary) -> Items | None:
    found = _BRACKET.fullmatch(items.name)
    if found is None:
        return None
    rest, inside = found["rest"], found["inside"].strip()
    if (bare := _BARE_FIRST.fullmatch(items.name)) and _is_name(bare["name"], vocabulary):
        return None  # `2 Rope (50 ft)`
    detailed: Items | None = replace(items, name=rest)
    for part in split(inside, COMMA):
        detailed = detailed and _with_detail(detailed, part, vocabulary)
    is_remark = (
        _is_name(rest, vocabulary) or _COUNT_LAST.fullmatch(rest) or _BRACKET.fullmatch(rest)
    )
    if detailed is None and is_remark and not inside[:1].isdigit() and inside[:1] != "+":
        return replace(items, name=rest, note=" · ".join(filter(None, (inside, items.note))))
    return detailed


def _with_detail(items: Items, part: str, vocabulary: Vocabulary) -> Items | None:
    """The items with one part of their brackets applied, if it is a mark, a count or a price."""
    if mark := _MARK_WORDS.get(name_key(part)):
        for other in items.marks:
            if MARKS[other].keys() & MARKS[mark].keys() and other != mark:
                raise Refusal(f"{quoted(items.name)} cannot be both {other} and {mark}.")
        return replace(items, marks=tuple(each for each in MARKS if each in (mark, *items.marks)))
    if count := _COUNT_ALONE.fullmatch(part):
        is_damage = "d" in part.lower()  # `Dagger (1d4)`
        return None if is_damage else _counted(items, items.name, count["count"])
    if price := _PRICE.fullmatch(part):
        figure = read_whole(price[2], price[1])
        return replace(items, prices=items.prices | {price[1].lower(): figure})
    terms = read_terms(part.removeprefix("worth ").removesuffix(" each"), vocabulary.units)
    if terms and all(term.unit.resource == MONEY for term in terms):
        return replace(items, prices=items.prices | {MONEY: sum(term.amount for term in terms)})
    return None


def _require_no_stray_count(name: str) -> None:
    if re.fullmatch(COUNT, name):
        raise Refusal(f"{quoted(name)} does not say of what. Add a name or a unit.")
    if re.search(r"(?:^| )[x×]\d|\d[x×](?: |$)", masked(name)):
        raise Refusal(
            f"{quoted(name)} has a count inside it. Part entries with a comma and a space, or "
            "put the name in quotation marks."
        )
