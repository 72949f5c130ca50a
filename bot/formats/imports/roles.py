"""What a column can be taken for, in the words that the preview and its menus use."""

from bot.formats.amounts import MONEY, Units
from bot.formats.catalogue.columns import COLUMNS
from bot.formats.imports.columns import IGNORED, UNDECIDED, Use

_PHRASES = {
    IGNORED.role: "left out",
    UNDECIDED.role: "not yet chosen",
    "coins": "price",
    "value": "Value, for Wealth checks",
    "type": "type, kept as a tag",
    "unit": "the coin of the row's figures",
    "owner_down": "owner, also of the blank rows below",
    "list": "a list of items and money",
    "total": "price of them all",
    "price": "price of one",
    "resource": "amount held",
    "gone": "whether it is sold or used",
    "held_by": "an owner, with what they hold below",
    "count_of": "an item, with how many below",
}
_ITEM_ROLES = ("name", "about", "weight", "type", "unit", "value")
_HOLDING_ROLES = ("owner", "owner_down", "item", "quantity", "list", "notes", "weight")
_RARER_HOLDING_ROLES = ("unit", "gone", "held_by", "count_of")


def described(use: Use) -> str:
    phrase = _PHRASES.get(use.role, use.role)
    return f"{phrase}, in {use.unit}" if use.unit else phrase


def item_uses(units: Units) -> list[Use]:
    """The likeliest first."""
    rest = [column for column in COLUMNS if column not in (*_ITEM_ROLES, "coins")]
    return [IGNORED, *_in_each("coins", _coins(units)), *map(Use, (*_ITEM_ROLES, *rest))]


def holding_uses(units: Units) -> list[Use]:
    coins, labels = _coins(units), list(dict.fromkeys(unit.label for unit in units.values()))
    return [
        IGNORED,
        *map(Use, _HOLDING_ROLES),
        *_in_each("price", coins),
        *_in_each("total", coins[:1]),
        *_in_each("resource", labels),
        *map(Use, _RARER_HOLDING_ROLES),
    ]


def _coins(units: Units) -> list[str]:
    return list(dict.fromkeys(unit.label for unit in units.values() if unit.resource == MONEY))


def _in_each(role: str, labels: list[str]) -> list[Use]:
    return [Use(role, label) for label in labels]
