"""Reading one entry, of whatever kind."""

import re

from bot.formats.amounts import (
    MONEY,
    find_unit,
    money_units,
    read_terms,
    split_sign,
    split_terms,
)
from bot.formats.lists.counts import DICE, TIMES, read_dice
from bot.formats.lists.entries import Amount, Entry, GainRoll, Items, Raise, TableRoll
from bot.formats.lists.items import read_items
from bot.formats.lists.quoting import has_quotation, masked, split, unquote
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.numbers import NUMBER, fold, read_whole
from bot.model import limits
from bot.model.frozen import replace
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.plurals import singulars
from bot.model.refusals import Refusal, within
from bot.model.stats import CATEGORIES
from bot.model.text import clean_name, clean_text, listed, name_key, quoted

MAX_ENTRY_LENGTH = 200  # without its note. It bounds what the patterns can cost
MAX_TABLE_ROLLS = 100
NOTE = r"(?:^| )//"

_ROLL = re.compile(rf"roll (?!of )(?:on )?(.+?)(?: {TIMES} ?(\d+))?", re.IGNORECASE)
_DICE_FIRST = re.compile(rf"\(?({DICE})\)?(?: ?{TIMES} ?(?=\d|{NUMBER})| ?(?=[^\d\s]))(.+)")
_UNIT_FIRST = re.compile(rf"([^\d:]+?)(?: ?: ?| [x×]?)([-+]?) ?({NUMBER})")
# Words that count something in other campaigns, and so are never taken for an item.
_FOREIGN = {*money_units(GOLD_SILVER_COPPER), *map(name_key, CATEGORIES)} | {
    "currency",
    "treasure",
    "wealth",
    "xp",
}


def read_entry(typed: str, vocabulary: Vocabulary) -> Entry:
    text, *noted = split(typed, NOTE, limit=1)
    text = clean_text(text, "An entry", MAX_ENTRY_LENGTH)
    text = text if has_quotation(text) else fold(text)
    entry = _read(text, vocabulary)
    if not any(noted):
        return entry
    if not isinstance(entry, Items):
        raise Refusal(f"Only an item can have a note, and {quoted(text)} is not one.")
    note = " · ".join(filter(None, (entry.note, unquote(noted[0]) or noted[0])))
    return replace(entry, note=clean_text(note, "A note", limits.MAX_NOTE_LENGTH))


def is_known(typed: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is an entry that brings in no new name."""
    try:
        entry = read_entry(typed, vocabulary)
    except Refusal:
        return False
    if not isinstance(entry, Items):
        return True
    is_one_name = entry.exact or not has_quotation(entry.name)  # unlike `"Water": "Bottle"`
    return is_one_name and bool(vocabulary.item_named(entry.name))


def _read(text: str, vocabulary: Vocabulary) -> Entry:
    if not vocabulary.item_named(text):
        if "," not in masked(text) and (roll := _ROLL.fullmatch(text)):
            times = within("The number of rolls", int(roll[2] or 1), 1, MAX_TABLE_ROLLS)
            return TableRoll(clean_name(unquote(roll[1]) or roll[1], "A table's name"), times)
        if not has_quotation(text) and (entry := _read_numbered(text, vocabulary)):
            return entry
    return read_items(text, vocabulary)


def _read_numbered(text: str, vocabulary: Vocabulary) -> Entry | None:
    """A resource, a stat or credits, with the number before it or after."""
    if turned := _UNIT_FIRST.fullmatch(text):
        text = f"{turned[2]}{turned[3]} {turned[1]}"
    sign, text = split_sign(text)
    dice = None
    if rolled := _DICE_FIRST.fullmatch(text):
        dice, text = rolled[1], rolled[2] if split_terms(rolled[2]) else f"1 {rolled[2]}"
    text = re.sub(rf"^({NUMBER}) ?[x×] ", r"\1 ", text)
    if terms := read_terms(text, vocabulary.units):
        if len({term.unit.resource for term in terms}) > 1:
            raise Refusal(f"{quoted(text)} counts different things. Put a comma between them.")
        return Amount(terms, sign, read_dice(dice) if dice else None)
    if name_key(text) == "credits":
        return GainRoll()
    pairs = split_terms(text)
    if pairs and not vocabulary.item_named(pairs[0][1]):
        return _read_stat(*pairs[0], sign, vocabulary, is_plain=len(pairs) == 1 and not dice)
    return None


def _read_stat(
    number: str, word: str, sign: str, vocabulary: Vocabulary, is_plain: bool
) -> Entry | None:
    keys = [name_key(singular) for singular in singulars(word)]
    if "credit" in keys:
        return GainRoll()
    if stat := next(filter(None, map(vocabulary.stats.get, keys)), None):
        if not is_plain:
            raise Refusal(f"Write one whole number for {quoted(word)}, such as +1 {word}.")
        return Raise(stat, read_whole(sign + number, quoted(word)))
    first = word.partition(" ")[0]
    unit = find_unit(first, vocabulary.units)
    if unit and unit.resource == MONEY and unit.label == first.lower():
        raise Refusal(
            f"What follows {number} {first} is not an amount. Put a comma after it, or give an "
            f"item its price in brackets: Ruby ({number} {first})."
        )
    if _FOREIGN.intersection(keys) and not find_unit(word, vocabulary.units):
        labels = dict.fromkeys(unit.label for unit in vocabulary.units.values())
        counted = f" It counts {listed(labels)}." if labels else ""
        raise Refusal(f"This campaign has no {quoted(word)}.{counted}")
    return None
