"""The columns of a catalogue, and how each one's cell is read."""

import re
from collections.abc import Callable
from typing import Any, get_args, get_type_hints

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.formats.amounts import read_money, read_weight
from bot.formats.numbers import read_whole
from bot.model.frozen import Frozen
from bot.model.items import MAX_WEIGHT, Feat, ItemDefinition, Kind, LicenceKind, stored_weight
from bot.model.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from bot.model.money import Denominations, format_money
from bot.model.refusals import Refusal, within
from bot.model.stats import CATEGORIES, MAX_COINS
from bot.model.text import clean_name, clean_text, listed, name_key, quoted
from bot.rules.rule_set import declared_columns

MAX_IN_A_LIST = 10
MAX_TAG_LENGTH = 20
_YES = {"true": True, "yes": True, "y": True, "1": True, "x": True, "on": True}
_NO = dict.fromkeys(("false", "no", "n", "0", "off"), False)


class Column(Frozen):
    help: str
    read: Callable[[str, str], Any]  # (column name, cell) → value
    choices: tuple[str, ...] = ()


def whole_number(column: str, cell: str) -> int:
    return read_whole(cell.strip("¤$€£ "), column)


def read_coins(cell: str, denominations: Denominations) -> int:
    price = read_money(cell, denominations)
    if not 0 <= price <= MAX_COINS:
        raise Refusal(f"coins must be from 0 to {format_money(MAX_COINS, denominations)}.")
    return price


def _weight(column: str, cell: str) -> int | float:
    weight = read_weight(cell)
    if weight > MAX_WEIGHT:
        raise Refusal(f"{column} must be from 0 to {MAX_WEIGHT:,}.")
    return stored_weight(weight)


def _number(help_text: str, low: int, high: int) -> Column:
    def read(column: str, cell: str) -> int:
        return within(column, whole_number(column, cell), low, high)

    return Column(f"{help_text}, {low:,} to {high:,}", read)


def _text(help_text: str, limit: int = MAX_NOTE_LENGTH) -> Column:
    return Column(help_text, lambda column, cell: clean_text(cell, column, limit))


def _choice(help_text: str, choices: tuple[str, ...]) -> Column:
    by_key = {name_key(choice): choice for choice in choices}

    def read(column: str, cell: str) -> str:
        if name_key(cell) not in by_key:
            raise Refusal(f"{column} must be {listed(choices, 'or')}, not {quoted(cell)}.")
        return by_key[name_key(cell)]

    return Column(help_text, read, choices)


def _several(one: Column, separators: str = "[,;|/]") -> Column:
    def read(column: str, cell: str) -> tuple[str, ...]:
        parts = [part.strip() for part in re.split(separators, cell) if part.strip()]
        if len(parts) > MAX_IN_A_LIST:
            raise Refusal(f"{column} can list at most {MAX_IN_A_LIST}.")
        return tuple(dict.fromkeys(one.read(column, part) for part in parts))

    return Column(one.help, read, one.choices)


def yes_or_no(column: str, cell: str) -> bool:
    answer = (_YES | _NO).get(cell.lower())
    if answer is None:
        raise Refusal(f"{column} must be yes or no, not {quoted(cell)}.")
    return answer


def _tag(column: str, cell: str) -> str:
    lower = cell.lower().replace("i\u0307", "i")  # İ is the one letter that would become two
    return re.sub("[ _]", "-", clean_name(lower, "A tag", MAX_TAG_LENGTH))


def _name(column: str, cell: str) -> str:
    return clean_name(cell, column, MAX_NAME_LENGTH)


def _effect(column: str, cell: str) -> str:
    return "no item" if name_key(cell) == "noitem" else clean_text(cell, column, MAX_NOTE_LENGTH)


def _secret(column: str, cell: str) -> str:
    if cell.lower() in _YES | _NO:  # or an item that was meant to be hidden would be listed
        raise Refusal(f"{column} takes text. For an item that only GMs can see, use hidden.")
    return clean_text(cell, column, MAX_NOTE_LENGTH)


COLUMNS: dict[str, Column] = {
    "name": Column("What it is called", _name),
    "about": _text("What it is or does"),
    "aliases": _several(Column("Other names for it", _name), "[,;|]"),
    "kind": _choice("What sort of thing it is", get_args(Kind)),
    "tags": _several(Column("Such as consumed, wield or jealous", _tag)),
    "hidden": Column("Whether only GMs can see it", yes_or_no),
    "secret": Column("Text that only GMs see, until /gm identify", _secret),
    "special": _choice("Its grade, if it is a Special item", ("SS", "SSS")),
    "category": _several(_choice("The Goods that a search spends", CATEGORIES)),
    "short": _choice("What a search that falls short finds", ("flawed", "nothing")),
    "flawed": Column("What it does at grade F", _effect),
    "common": Column("What it does at grade C", _effect),
    "awesome": Column("What it does at grade A", _effect),
    "superior": Column("What it does at grade S", _effect),
    "test": _text("The skill that using it tests", 30),
    "passing": _text("What a Passing Score adds"),
    "feat": _choice("The feat that its user needs", get_args(Feat)),
    "licence": _choice("The licence that it needs, if any", get_args(LicenceKind)),
    "weapon": _choice("Its class as a weapon", ("simple", "military")),
    "credits": Column("Its price in credits, in place of a score", whole_number),
    **{
        name: _number(*hint.__metadata__[0])
        for name, hint in get_type_hints(ItemDefinition, include_extras=True).items()
        if hasattr(hint, "__metadata__")
    },
    **{name: _number(*column) for name, column in declared_columns().items()},
    "coins": Column(
        "Its price in money; a bare number counts the largest coin",
        lambda _, cell: read_coins(cell, ()),
    ),
    "weight": Column(f"Its weight, 0 to {MAX_WEIGHT:,}; it can be a fraction", _weight),
}


def column_like(heading: str) -> str | None:
    """The column that is one slip of the keyboard away."""
    near = process.extractOne(name_key(heading), list(COLUMNS), scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else None


def named_cells(typed: str) -> dict[str, str]:
    """Cells typed on one line, as in `aliases: Cord; common: It holds a horse`."""
    cells = {}
    for part in filter(str.strip, typed.split(";")):
        heading, colon, cell = part.partition(":")
        column = name_key(heading)
        if not colon or column not in COLUMNS:
            advice = f" Did you mean {near}?" if (near := column_like(heading)) else ""
            raise Refusal(
                f"{quoted(part)} is not a column and its value, as in aliases: Cord.{advice}"
            )
        if column in cells:
            raise Refusal(f"{column} is given twice.")
        cells[column] = cell
    return cells
