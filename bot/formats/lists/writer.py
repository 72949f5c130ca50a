"""Writing a clause of a list as text that reads back as the same clause."""

from contextlib import suppress

from bot.formats.amounts import MONEY
from bot.formats.lists.entries import (
    Amount,
    Clause,
    Entry,
    GainRoll,
    Items,
    Raise,
    Setting,
    TableRoll,
)
from bot.formats.lists.items import read_plain_line
from bot.formats.lists.quoting import quote
from bot.formats.lists.reader import read_list
from bot.formats.lists.vocabulary import Vocabulary
from bot.model.frozen import replace
from bot.model.refusals import Refusal


def write_clause(clause: Clause, vocabulary: Vocabulary) -> str:
    """Names and notes get quotation marks only where they would be misread without."""
    clause = replace(clause, line=1)
    plain = _clause(clause, vocabulary, quoting=False)
    with suppress(Refusal):
        items = read_plain_line(plain, vocabulary)
        if ([Clause(items, line=1)] if items else read_list(plain, vocabulary)) == [clause]:
            return plain
    return _clause(clause, vocabulary, quoting=True)


def _clause(clause: Clause, vocabulary: Vocabulary, quoting: bool) -> str:
    label = f"{quote(clause.label) if quoting else clause.label}: " if clause.label else ""
    entry = clause.entry
    note = entry.note if isinstance(entry, Items) else ""
    parts = (
        label + _entry(entry, vocabulary, quoting),
        note and f"// {quote(note) if quoting else note}",
        "each" if clause.each else "",
        clause.price and f"= {clause.price}",
    )
    return " ".join(filter(None, parts))


def _entry(entry: Entry, vocabulary: Vocabulary, quoting: bool) -> str:
    match entry:
        case Amount(terms, sign, dice):
            amount = " ".join(term.unit.write(term.amount) for term in terms)
            return f"{sign}{dice} x {amount}" if dice else sign + amount
        case Items(name, count):
            counted = "" if count is None else f"{count} x "
            shown = quote(name) if quoting or entry.exact else name
            return counted + shown + _brackets(entry, vocabulary)
        case Raise(stat, by):
            return f"{by:+} {stat}"
        case GainRoll():
            return "credits"
        case TableRoll(table, times):
            return f"roll {quote(table) if quoting else table} x{times}"
        case Setting(key, text):
            return f"{key}: {text}"


def _brackets(items: Items, vocabulary: Vocabulary) -> str:
    coin = vocabulary.main_coin
    prices = (
        coin.write(price) if coin and column == MONEY else f"{column.title()} {price}"
        for column, price in items.prices.items()
    )
    inside = ", ".join([*items.marks, *prices])
    return inside and f" ({inside})"
