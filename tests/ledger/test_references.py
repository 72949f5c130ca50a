"""Values that refer to their definitions by hash."""

import msgspec
import pytest
from msgspec import json

from bot.ledger.references import Referrer, reference, resolve
from bot.model.character import Boost, Character, Order
from bot.model.items import Item, ItemDefinition, Stack

ROPE, LAMP = (
    ItemDefinition("Rope", about="Fifty feet", tags=("tool",)),
    ItemDefinition("Lamp", about="It burns oil"),
)
FOUND = Item(ROPE, "C", note=4)
SHEET = Character(
    2,
    stats={"coins": 3},
    pack={FOUND.key: Stack(FOUND, 2)},
    boost=Boost("1", ROPE, "general", False, 5, found=FOUND),
    orders={"1": Order(Stack(Item(LAMP), 1), 24)},
)


def test_a_sheet_comes_back_whole_and_holds_no_definition():
    referrer = Referrer()
    stored = json.encode(referrer.refer(SHEET))
    assert referrer.definitions == {reference(ROPE): ROPE, reference(LAMP): LAMP}
    assert b"Fifty" not in stored
    assert b"licences" not in stored
    sheet = resolve(json.decode(stored), Character, referrer.definitions)
    assert sheet == SHEET
    assert sheet.boost.definition is sheet.pack[FOUND.key].item.definition is ROPE


def test_a_sheet_of_format_1_needs_no_definitions():
    assert resolve(json.decode(json.encode(SHEET)), Character, {}) == SHEET


def test_a_missing_definition_is_named():
    stored = json.encode(Referrer().refer(FOUND))
    with pytest.raises(msgspec.ValidationError, match=reference(ROPE)):
        resolve(json.decode(stored), Item, {})
