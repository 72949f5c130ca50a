"""JSON and YAML as trees in which every value is text, so that `No` and `1e3` are names."""

import json
import re
from collections.abc import Iterator
from itertools import islice

import yaml

from bot.formats.tables.sheet import MAX_COLUMNS, number_text
from bot.model.refusals import Refusal
from bot.model.text import quoted

MAX_YAML_DEPTH = 10
MAX_ALIASES = 10_000
_SPACE = re.compile(r"\s*")


class Record(dict[str, "Tree"]):
    line = 0  # known only in YAML
    fault = ""

    def add(self, key: str, value: "Tree") -> None:
        if key in self:
            self.fault = f"{quoted(key)} is given twice."
        self[key] = value


Tree = str | bool | list["Tree"] | Record | None


def json_tree(text: str) -> Tree:
    """Several values, one to a line, make a list."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_record,
        parse_int=str,
        parse_float=lambda digits: number_text(float(digits)),
        parse_constant=lambda _: None,
        strict=False,
    )
    values: list[Tree] = []
    at = 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is broken on line {error.lineno}, at character {error.colno}: {error.msg}. "
            "Check its commas, brackets and quotes."
        ) from None
    except RecursionError:
        raise Refusal("The JSON is nested far too deeply to be a list of items.") from None
    return values[0] if len(values) == 1 else values


def yaml_tree(text: str) -> Tree:
    text = text.replace("\u00a0", " ")  # pasted from a web page or a chat
    try:
        documents = list(_YamlBuilder(yaml.parse(text, yaml.CBaseLoader)).documents())
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(part for part in (error.context, error.problem) if part)
        raise Refusal(
            f"The YAML is broken{line}: {cause}. Check its indents (spaces, not tabs) and quotes."
        ) from None
    except yaml.YAMLError:
        raise Refusal("The file holds a control character that YAML does not allow.") from None
    return documents[0] if len(documents) == 1 else documents


def _record(pairs: list[tuple[str, Tree]]) -> Record:
    record = Record()
    for key, value in pairs:
        record.add(key, value)
    return record


class _YamlBuilder:
    """Builds from events. The library's own composer has no limits, and holds the GIL."""

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str | None, Tree] = {}
        self._aliases = 0

    def documents(self) -> Iterator[Tree]:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (document := self._node(event, 1)):
                yield document

    def _node(self, event: yaml.NodeEvent, depth: int) -> Tree:
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(event.anchor)
        if isinstance(event, yaml.ScalarEvent):
            node: Tree = event.value
        elif depth > MAX_YAML_DEPTH:
            raise Refusal(f"The YAML is nested more than {MAX_YAML_DEPTH} levels deep.")
        elif isinstance(event, yaml.SequenceStartEvent):
            node = list(self._members(depth))
        else:
            node = self._mapping(event, depth)
        self._anchors[event.anchor] = node
        return node

    def _members(self, depth: int) -> Iterator[Tree]:
        while isinstance(event := next(self._events), yaml.NodeEvent):
            yield self._node(event, depth + 1)

    def _mapping(self, event: yaml.NodeEvent, depth: int) -> Record:
        members = self._members(depth)
        record = _record([(key if isinstance(key, str) else "", next(members)) for key in members])
        record.line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(merged := record.pop("<<", None), Record):
            for key in islice(merged, MAX_COLUMNS):
                record.setdefault(key, merged[key])
        return record

    def _aliased(self, anchor: str | None) -> Tree:
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise Refusal(f"The YAML has more than {MAX_ALIASES:,} aliases.")
        if anchor not in self._anchors:
            raise Refusal(
                f"The YAML has *{anchor} with no &{anchor} before it. If that is text, put it in "
                "quotation marks."
            )
        return self._anchors[anchor]
