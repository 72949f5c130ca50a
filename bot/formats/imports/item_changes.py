"""What one row asks of one item, and the definition that results."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from bot.formats.catalogue.columns import COLUMNS, MAX_IN_A_LIST, MAX_TAG_LENGTH
from bot.formats.catalogue.rows import definition_from, filled_columns
from bot.formats.tables.headings import words_of
from bot.model.frozen import Frozen
from bot.model.items import ItemDefinition, Kind
from bot.model.refusals import Refusal
from bot.model.text import name_key

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("weapon", "weapons"), "weapon"),
    **dict.fromkeys(("armor", "armors", "armour", "armours"), "armour"),
    **dict.fromkeys(("gem", "gems", "gemstone", "gemstones", "valuables"), "valuable"),
}


class ItemChange(Frozen):
    label: str
    fields: dict[str, Any]  # by catalogue column. None empties one
    types: tuple[str, ...] = ()  # the file's own words for its kind, such as `Martial Weapons`

    @property
    def key(self) -> str:
        return name_key(self.fields["name"])


def changed(old: ItemDefinition | None, change: ItemChange) -> ItemDefinition:
    """A column that the row lacks keeps what it had."""
    fields = filled_columns(old) if old else _kind_from(change.types)
    if change.fields.get("credits") is not None:
        fields.pop("score", None)
    fields = {column: cell for column, cell in (fields | change.fields).items() if cell is not None}
    tags = dict.fromkeys([*fields.get("tags", ()), *_tags_from(change.types)])
    return definition_from(fields | {"tags": tuple(tags)[:MAX_IN_A_LIST]}, needs_price=False)


def _kind_from(types: tuple[str, ...]) -> dict[str, Any]:
    last_words = (word for text in types for word in words_of(text)[-1:])
    return next(({"kind": _KINDS[word]} for word in last_words if word in _KINDS), {})


@lru_cache(maxsize=1_024)
def _tags_from(types: tuple[str, ...]) -> tuple[str, ...]:
    """So that browsing and shops can pick items out by the file's own groups."""
    tags: list[str] = []
    for text in types:
        words = list(words_of(text))
        while len(words) > 1 and len(" ".join(words)) > MAX_TAG_LENGTH:
            words.pop()
        with suppress(Refusal):  # the text makes no tag
            tags += COLUMNS["tags"].read("tags", " ".join(words))
    return tuple(tags)
