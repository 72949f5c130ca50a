"""Reading what a party sheet's cells say is held, with the grammar of typed lists."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from bot.formats.amounts import MONEY
from bot.formats.imports.cells import without_remark
from bot.formats.imports.columns import is_blank, is_number, unit_named
from bot.formats.lists.entries import Amount, DiceCount, Entry, Items
from bot.formats.lists.entry_reader import read_entry
from bot.formats.lists.quoting import split
from bot.formats.lists.reader import read_list
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.numbers import read_whole
from bot.formats.tables.headings import topic_of
from bot.model import limits
from bot.model.frozen import replace
from bot.model.refusals import Refusal, within
from bot.model.text import clean_name, quoted

Thing = Amount | Items

# In a typed list such a number might be a count, and is asked about. In a cell it is the name.
_NUMBER_IN_NAME = re.compile(
    r"[^\d\-−]"
    r"|\d+[ -]?(?:['’\"]|(?:st|nd|rd|th|inch|ft|foot|feet|m|lbs?|oz|gal|days?|man|person)\b)",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?:[x×] ?)?(.+?)(?: ?[x×]| (?:pcs?|pieces?|ea|each|units?)\.?)?", re.I)


def resource_in(name: str, vocabulary: Vocabulary) -> str:
    """The unit that an item cell such as `Gold` or `Coins (from the inn)` names, if any."""
    for text in () if vocabulary.item_named(name) else (name, without_remark(name)):
        if unit_named(text, vocabulary.units) or _counts_elsewhere(text, vocabulary):
            return "" if text != name and any(map(str.isdigit, name)) else text
    return ""


def _counts_elsewhere(word: str, vocabulary: Vocabulary) -> bool:
    """`XP` and `gp` are no items, even in a campaign that does not count them."""
    if not word.isalpha() or vocabulary.item_named(word):
        return False
    try:
        read_entry(f"1 x {word}", vocabulary)
    except Refusal:
        return True
    return topic_of(word) == "coin"


def read_amount(cell: str, unit: str, vocabulary: Vocabulary) -> Thing:
    """A number under the heading `gp`, or a sum that names its own coins."""
    found = unit_named(unit, vocabulary.units)
    if found is None and vocabulary.main_coin and unit.lower() in ("purse", "cash", "funds"):
        found = vocabulary.main_coin
    typed = f"{cell} {found.label if found else unit}" if is_number(cell) else cell
    entry = read_entry(typed, vocabulary)
    if not isinstance(entry, Amount) or entry.dice:
        raise Refusal(f"{quoted(typed)} is not an amount that this campaign counts.")
    return entry


def read_thing(name: str, quantity: str, vocabulary: Vocabulary) -> Thing:
    """An item cell, and the quantity cell beside it."""
    thing = _entry(name, vocabulary)
    if is_blank(quantity):
        return thing
    count = read_whole(found[1] if (found := _COUNT.fullmatch(quantity[:40])) else "", "A quantity")
    within("A quantity", abs(count), 0, limits.MAX_STACK_SIZE)
    if isinstance(thing, Amount):
        terms = tuple(replace(term, amount=term.amount * count) for term in thing.terms)
        return replace(thing, terms=terms)
    if thing.count is None or thing.count == count:
        return replace(thing, count=count)
    # One `Arrows (20)` is twenty arrows, but two of them are two bundles.
    return thing if count == 1 else Items(clean_name(name, "An item's name"), count)


def read_things(cell: str, vocabulary: Vocabulary) -> Iterator[Callable[[], Thing]]:
    """A way to read each entry of a list, so that one that is refused does not lose the others."""
    for line in cell.splitlines():
        try:
            clauses = read_list(line, vocabulary)
        except Refusal:
            pieces = filter(None, split(line, ";|, "))
            yield from (partial(_entry, piece, vocabulary) for piece in pieces)
        else:
            yield from (partial(_held, clause.entry) for clause in clauses)


def _entry(text: str, vocabulary: Vocabulary) -> Thing:
    try:
        entry = read_entry(text, vocabulary)
    except Refusal:
        if not _NUMBER_IN_NAME.match(text) or topic_of(text) == "coin":
            raise
        return Items(clean_name(text, "An item's name"))
    return _held(entry)


def _held(entry: Entry) -> Thing:
    if isinstance(entry, Amount) and not entry.dice:
        return entry
    if isinstance(entry, Items) and not isinstance(entry.count, DiceCount):
        return entry
    raise Refusal("Only items and amounts can be brought in, and no dice are rolled for them.")


def with_price(items: Items, price: int | None) -> Items:
    return items if not price else replace(items, prices={MONEY: price} | items.prices)
