"""Reading an export of any format, and refusing it as soon as it is larger than a campaign."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

from msgspec import convert

from bot.formats.export.allowance import Allowance
from bot.formats.export.json_stream import JsonStream, Malformed
from bot.formats.export.schema import COLLECTIONS, FORMAT
from bot.ledger.references import SPEC
from bot.model.campaign import Campaign, Head, Seed
from bot.model.character import Character
from bot.model.frozen import Frozen, fingerprint, replace
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.state import GameState

_HEADING = {"name": str, "server": int, "head": Head}
_REQUIRED = ("format", *_HEADING, "stash", "characters", "table", "people", "texts")


class Shown(Frozen):
    """A character as stored, with what the file says of it in plain terms."""

    sheet: Character
    figures: dict[str, Any]
    items: str  # from `items_digest`


class _Item(Frozen, forbid_unknown_fields=False):
    name: str
    grade: str | None
    quantity: int


def items_digest(items: Iterable[tuple[str, str | None, int]]) -> str:
    """The same for the same quantities by name and grade, however a release piles them."""
    totals: Counter[tuple[str, str]] = Counter()
    for name, grade, quantity in items:
        totals[name, grade or ""] += quantity
    return fingerprint(sorted(totals.items()))


class ExportReader:
    """Reads the file twice, since definitions may stand after what refers to them."""

    def __init__(self, file: IO[bytes]) -> None:
        self.heading: dict[str, Any] = {}
        self.shown: list[Shown] = []
        self.definitions: dict[ItemDefinition, ItemDefinition] = {}  # one copy of each
        self.key = ""  # the part of the file that is being read
        self._file = file
        self._referred: dict[str, ItemDefinition | int] = {}
        self._collections: defaultdict[str, dict[Any, Any]] = defaultdict(dict)
        self._allowance = Allowance()

    def read(self) -> Campaign:
        """The campaign, unchecked, and with no id or seed."""
        self._read_definitions(JsonStream(self._file, {}))
        state = self._read_state(JsonStream(self._file, {SPEC: self._spec}))
        state = replace(state.shared, characters={each.sheet.id: each.sheet for each in self.shown})
        server, head = self.heading["server"], self.heading["head"]
        return Campaign(0, server, state, Seed(b""), head, revision=0, **self._collections)

    def _sections(self, stream: JsonStream) -> Iterator[str]:
        for key in stream.members():
            self.key = key
            yield key
        self.key = ""

    def _read_definitions(self, stream: JsonStream) -> None:
        found = set()
        for key in self._sections(stream):
            found |= {key} & {*_REQUIRED}
            if key in ("format", "part"):
                _require_first_part(key, convert(stream.value(), int))
            elif key in _HEADING:
                self.heading[key] = convert(stream.value(), _HEADING[key], strict=False)
            elif key == "definitions":
                self._read_collection(key, stream)
            elif key == "specs":
                self._read_specs(stream)
            else:
                stream.skip()
        if missing := [key for key in _REQUIRED if key not in found]:
            raise Malformed(f"it has no `{missing[0]}`")

    def _read_specs(self, stream: JsonStream) -> None:
        for reference in stream.members():
            given = stream.value()
            self._referred[reference] = given if type(given) is int else self._defined(given)
            self._allowance.count_reference(reference)

    def _read_state(self, stream: JsonStream) -> GameState:
        for key in self._sections(stream):
            if key == "table":
                state = convert(stream.value(), GameState, str_keys=True)
                self._allowance.count(state)
            elif key == "stash":
                self._read_character(stream)
            elif key in ("characters", "holders"):
                for _ in stream.elements():
                    self._read_character(stream)
            elif key in COLLECTIONS and key != "definitions":
                self._read_collection(key, stream)
            else:
                stream.skip()
        return state

    def _read_character(self, stream: JsonStream) -> None:
        fields = convert(stream.value(), dict[str, Any])
        sheet = convert(fields.pop("sheet", None), Character, str_keys=True)
        items = convert(fields.pop("items", None), list[_Item])
        self._allowance.count(sheet)
        self._allowance.count(fields)
        digest = items_digest((item.name, item.grade, item.quantity) for item in items)
        self.shown.append(Shown(sheet, fields, digest))

    def _read_collection(self, name: str, stream: JsonStream) -> None:
        key_type, kind = COLLECTIONS[name]
        for key in stream.members():
            data = stream.value()
            if kind is ItemDefinition:
                member = self._defined(data)
                self._allowance.count_reference(key)
            else:
                member = convert(data, kind, str_keys=True)
                self._allowance.count(member)
            self._collections[name][convert(key, key_type, strict=False)] = member

    def _spec(self, given: object) -> ItemDefinition:
        """Format 1 has each definition in full, wherever it is used."""
        if not isinstance(given, str):
            return self._defined(given)
        found = self._referred.get(given)
        definition = self._collections["definitions"].get(found) if type(found) is int else found
        if not isinstance(definition, ItemDefinition):
            raise Malformed("an item refers to a definition that is not given")
        return definition

    def _defined(self, data: object) -> ItemDefinition:
        definition = convert(data, ItemDefinition)
        if definition not in self.definitions:
            self.definitions[definition] = definition
            self._allowance.count(definition)
        return self.definitions[definition]


def _require_first_part(key: str, number: int) -> None:
    if key == "format" and number > FORMAT:
        raise Refusal(
            f"This export has format {number}, from a newer Lootledger. This one reads up to "
            f"format {FORMAT}."
        )
    if key == "part" and number != 1:
        raise Refusal(
            f"This is part {number}, which holds only old ledger entries. Send the first part."
        )
