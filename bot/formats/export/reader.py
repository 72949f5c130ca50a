"""Reading an export of any format, and refusing it as soon as it is larger than a campaign."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import IO, Any

from msgspec import convert
from msgspec.structs import astuple

from bot.formats.export.allowance import Allowance
from bot.formats.export.json_stream import JsonStream, Malformed
from bot.formats.export.schema import COLLECTIONS, FORMAT, Held
from bot.ledger.references import SPEC
from bot.model.campaign import Campaign, Head, Seed
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.state import GameState

_HEADING = {"name": str, "server": int, "head": Head}
_REQUIRED = ("format", *_HEADING, "stash", "characters", "table", "people", "texts")
_DEFINING = {"definitions", "specs"}
_REFERRING = {"stash", "characters", "holders", "table", *COLLECTIONS} - _DEFINING
_AS_HELD = attrgetter("item.definition.name", "item.grade", "quantity")


class Shown(Frozen):
    """A character as stored, with what the file says of it in plain terms."""

    sheet: Character
    figures: dict[str, Any]
    has_true_items: bool


class ExportReader:
    """Reads the file a second time only if definitions stand after what may refer to them."""

    _table: GameState  # the file's `table`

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
        found, put_off = set[str](), set[str]()
        for key, stream in self._sections():
            if key in _REFERRING and not found >= _DEFINING:
                put_off.add(key)
                stream.skip()
            else:
                self._read_section(key, stream)
            found |= {key} & {*_REQUIRED, *_DEFINING}
        if missing := [key for key in _REQUIRED if key not in found]:
            raise Malformed(f"it has no `{missing[0]}`")
        for key, stream in self._sections() if put_off else ():
            if key in put_off:
                self._read_section(key, stream)
            else:
                stream.skip()
        sheets = {each.sheet.id: each.sheet for each in self.shown}
        state = replace(self._table.shared, characters=sheets)
        server, head = self.heading["server"], self.heading["head"]
        return Campaign(0, server, state, Seed(b""), head, revision=0, **self._collections)

    def _sections(self) -> Iterator[tuple[str, JsonStream]]:
        stream = JsonStream(self._file, {SPEC: self._spec})
        for key in stream.members():
            self.key = key
            yield key, stream
        self.key = ""

    def _read_section(self, key: str, stream: JsonStream) -> None:
        if key in ("format", "part"):
            _require_first_part(key, convert(stream.value(), int))
        elif key in _HEADING:
            self.heading[key] = convert(stream.value(), _HEADING[key], strict=False)
        elif key == "specs":
            self._read_specs(stream)
        elif key == "table":
            self._table = convert(stream.value(), GameState, str_keys=True)
            self._allowance.count(self._table)
        elif key == "stash":
            self._read_character(stream)
        elif key in ("characters", "holders"):
            for _ in stream.elements():
                self._read_character(stream)
        elif key in COLLECTIONS:
            self._read_collection(key, stream)
        else:
            stream.skip()

    def _read_specs(self, stream: JsonStream) -> None:
        for reference in stream.members():
            given = stream.value()
            self._referred[reference] = given if type(given) is int else self._defined(given)
            self._allowance.count_reference(reference)

    def _read_character(self, stream: JsonStream) -> None:
        fields = convert(stream.value(), dict[str, Any])
        sheet = convert(fields.pop("sheet", None), Character, str_keys=True)
        items = convert(fields.pop("items", None), list[Held])
        self._allowance.count(sheet)
        self._allowance.count(fields)
        held = map(_AS_HELD, sheet.pack.values())
        self.shown.append(Shown(sheet, fields, _totals(map(astuple, items)) == _totals(held)))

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

    def _spec(self, given: object) -> object:
        """Format 1 has each definition in full, wherever it is used."""
        if not isinstance(given, str):
            # Without a name it is a mapping's member, such as the count of a counter named "spec".
            return self._defined(given) if isinstance(given, dict) and "name" in given else given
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


def _totals(held: Iterable[tuple[Any, ...]]) -> dict[tuple[str, str | None], int]:
    """The quantities by name and grade, however a release piles them."""
    totals: dict[tuple[str, str | None], int] = {}
    for name, grade, quantity in held:
        totals[name, grade] = totals.get((name, grade), 0) + quantity
    return totals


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
