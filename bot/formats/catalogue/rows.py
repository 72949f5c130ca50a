"""A row of a catalogue's cells as an item's definition, and back."""

from collections.abc import Mapping
from itertools import chain, compress
from operator import attrgetter, ne
from typing import Any

from bot.formats.catalogue.columns import COLUMNS, read_coins
from bot.model.items import ItemDefinition
from bot.model.money import Denominations, format_money
from bot.model.refusals import Refusal
from bot.model.text import listed
from bot.rules.games.score.wealth_die import score_for
from bot.rules.rule_set import ECONOMIES, declared_columns

VERBATIM = ("name", "about", "aliases", "test", "passing")  # where a dash is not an empty cell
_BLANKS = ("", "-", "–", "—", "n/a", "null", "~")
# The field of a definition that each column holds.
_FIELDS = {
    name.removesuffix("_text"): name
    for name in ItemDefinition.__struct_fields__
    if name != "declared"
}
_DECLARED = sorted(declared_columns())
WRITTEN_COLUMNS = (*_FIELDS, *declared_columns())  # in a file's order
_values = attrgetter(*_FIELDS.values())
_BLANK = _values(ItemDefinition(""))
_PRICES = [economy.price_column for economy in ECONOMIES.values()]
_UNPRICED = (
    f"It needs a {listed(_PRICES, 'or')}, unless its kind is junk or it is special or hidden."
)


def parse_row(cells: Mapping[str, str], denominations: Denominations = ()) -> ItemDefinition:
    """Raises one Refusal that names everything wrong with the row."""
    fields: dict[str, Any] = {}
    problems = []
    for column, cell in cells.items():
        text = " ".join(cell.split())
        if text and (column in VERBATIM or text.lower() not in _BLANKS):
            try:
                fields[column] = (
                    read_coins(text, denominations)
                    if column == "coins"
                    else COLUMNS[column].read(column, text)
                )
            except Refusal as refusal:
                problems.append(refusal.message)
    if problems:
        raise Refusal(" ".join(problems))
    return definition_from(fields)


def definition_from(read: Mapping[str, Any], *, needs_price: bool = True) -> ItemDefinition:
    """From cells that have been read, none of them empty."""
    fields = dict(read)
    if problems := _contradictions(fields, needs_price):
        raise Refusal(" ".join(problems))
    if "credits" in fields:
        fields["score"] = score_for(fields.pop("credits"))
    if "bulky" in fields.get("tags", ()) and not fields.get("bulk"):
        fields["bulk"] = 1
    declared = [(name, fields.pop(name)) for name in _DECLARED if name in fields]
    own = {_FIELDS[column]: value for column, value in fields.items()}
    return ItemDefinition(**own, declared=tuple(declared))


def _contradictions(fields: Mapping[str, Any], needs_price: bool) -> list[str]:
    priced = any(fields[column] != () for column in fields.keys() & {*_PRICES, "credits"})
    priceless = "special" in fields or fields.get("kind") == "junk"
    tags = set(fields.get("tags", ()))
    rules = {
        "It has no name.": "name" not in fields,
        "It has a target but no category.": "target" in fields and not fields.get("category"),
        _UNPRICED: needs_price
        and not (priced or priceless or fields.get("hidden") or "target" in fields),
        "Junk and Special items have no category or price, so leave those out.": priced
        and priceless,
        "No search finds a service, so leave out its category.": fields.get("kind") == "service"
        and "category" in fields,
        "Give a score or credits, not both.": "score" in fields and "credits" in fields,
        "It cannot be both durable and fragile.": {"durable", "fragile"} <= tags,
        "The daily tag needs a number of uses.": "daily" in tags and "uses" not in fields,
    }
    return [problem for problem, broken in rules.items() if broken]


def filled_columns(definition: ItemDefinition) -> dict[str, Any]:
    """The values from which `definition_from` makes the same definition."""
    values = _values(definition)
    filled = compress(zip(_FIELDS, values, strict=True), map(ne, values, _BLANK))
    return dict(chain(filled, definition.declared))


def to_row(definition: ItemDefinition, denominations: Denominations = ()) -> dict[str, str]:
    """The cells from which `parse_row` makes the same definition."""
    filled = filled_columns(definition).items()
    return {column: cell_text(column, value, denominations) for column, value in filled}


def cell_text(column: str, value: Any, denominations: Denominations) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    if column == "coins" and denominations:
        return format_money(value, denominations)
    return "yes" if value is True else str(value)
