"""Counting an import as it is read, against the limits that play keeps a campaign within."""

from collections import Counter

from bot.formats.export.json_stream import MB, TooLarge
from bot.ledger.references import Referrer
from bot.model import size
from bot.model.campaign import Person, Text
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.rules.invariants import MAX_SHEETS

HEADROOM = 1.1  # an action that is let in just under a limit may end a little over it
MAX_ITEM_BYTES = 64 * MB
MAX_OTHER_BYTES = 16 * MB
MADE_UP_BYTES = 100  # the definition of an item that is in no catalogue

LIMITS = {
    "characters": MAX_SHEETS,
    "people": size.MAX_PEOPLE,
    "different items in its packs": size.MAX_STACKS,
    "bytes of items and orders": MAX_ITEM_BYTES,
    "texts and definitions": size.MAX_WORDINGS + size.MAX_STACKS,
    "bytes of texts and definitions": size.MAX_WORDING_BYTES + MADE_UP_BYTES * size.MAX_STACKS,
    "bytes of other records": MAX_OTHER_BYTES,
}


class Allowance:
    def __init__(self) -> None:
        self._used: Counter[str] = Counter()
        self._referrer = Referrer()

    def count(self, value: object) -> None:
        match value:
            case Text() | ItemDefinition():
                self._use("texts and definitions", 1)
                self._use("bytes of texts and definitions", size.wording_bytes(value))
                return
            case Person():
                self._use("people", 1)
            case Character(pack=pack):
                self._use("characters", 1)
                self._use("different items in its packs", len(pack))
                held = self._referrer.refer((pack, value.orders))
                self._use("bytes of items and orders", size.json_bytes(held))
                value = replace(value, pack={}, orders={})
        self._use("bytes of other records", size.json_bytes(value))

    def count_reference(self, key: str) -> None:
        self._use("bytes of other records", size.json_bytes(key))

    def _use(self, what: str, amount: int) -> None:
        self._used[what] += amount
        if self._used[what] > HEADROOM * LIMITS[what]:
            raise TooLarge(f"{LIMITS[what]:,} {what}")
