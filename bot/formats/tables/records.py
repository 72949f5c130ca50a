"""Finding the lists of records in a JSON or YAML tree, wherever its author put them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.formats.tables.flatten import MAX_DEPTH, Budget, flatten, text_of
from bot.formats.tables.grid import read_grid
from bot.formats.tables.header import Line, heading_text, is_amount
from bot.formats.tables.headings import is_group, topic_of
from bot.formats.tables.sheet import (
    AMOUNT,
    KEY,
    MAX_COLUMNS,
    Document,
    Row,
    Sheet,
    require_few_rows,
)
from bot.formats.tables.trees import Record, Tree
from bot.model.text import quoted

_METADATA = ("meta", "metadata", "info", "license", "licence", "links", "sources")


def read_records(tree: Tree) -> Document:
    finder = _Finder()
    sheets = list(finder.sheets(tree, "", 0))
    return Document(sheets, tuple(finder.passed_over))


class _Finder:
    def __init__(self) -> None:
        self.passed_over: list[str] = []
        self._budget = Budget()
        self._rows = 0

    def sheets(self, node: Tree, title: str, depth: int) -> Iterator[Sheet]:
        self._budget.spend(node)
        if not node or depth > MAX_DEPTH:
            return
        if isinstance(node, list):
            yield from self._listed(node, title, depth)
        elif isinstance(node, Record):
            yield from self._mapped(node, title, depth)

    def _listed(self, members: list[Tree], title: str, depth: int) -> Iterator[Sheet]:
        grid = [member for member in members if isinstance(member, list)]
        if len(grid) < len(members):
            yield from self._records([("", member) for member in members], title, depth)
        elif any(isinstance(cell, Record) for row in grid for cell in row[:1]):
            for member in grid:
                yield from self.sheets(member, title, depth + 1)
        else:
            self._count(len(grid))
            texts = ([text_of(cell, self._budget) for cell in row[:MAX_COLUMNS]] for row in grid)
            lines = [Line(number, cells) for number, cells in enumerate(texts, 1) if any(cells)]
            yield from read_grid(lines, title).sheets

    def _mapped(self, record: Record, title: str, depth: int) -> Iterator[Sheet]:
        members = {key: value for key, value in record.items() if not self._is_metadata(key, value)}
        if _is_record(record) and (depth or _is_flat(record) or _has_coins(record)):
            yield from self._records([("", record)], title, depth)
        elif all(isinstance(value, str) for value in members.values()):
            if any(is_amount(str(value)) for value in members.values()):
                pairs = [
                    ("", Record({"name": key, AMOUNT: value})) for key, value in members.items()
                ]
                yield from self._records(pairs, title, depth)
        else:
            keyed = [(key, value) for key, value in members.items() if _is_record(value)]
            yield from self._records(keyed, title, depth)
            for key, value in members.items():
                if not _is_record(value):
                    yield from self.sheets(value, _subtitle(title, key), depth + 1)

    def _records(
        self, members: Sequence[tuple[str, Tree]], title: str, depth: int
    ) -> Iterator[Sheet]:
        """Where each holds a list of things, as characters and categories do, it is their owner."""
        self._count(len(members))
        are_holders = any(_lists_of(member) for _, member in members) and not any(
            topic_of(key) == "price" for _, member in members for key in _keys(member)
        )
        rows = []
        for number, (key, member) in enumerate(members, 1):
            record = member if isinstance(member, Record) else Record(name=member)
            lists = _lists_of(record) if are_holders else []
            own = Record({name: value for name, value in record.items() if name not in lists})
            cells = ({KEY: key} if key else {}) | flatten(own, self._budget)
            if are_holders:
                cells = _as_holder(cells)
            rows.append(Row(_place(title, number, record), cells, record.fault))
            for name in lists:
                yield from self.sheets(record[name], cells.get("owner", title), depth + 1)
        headings = dict.fromkeys(heading for row in rows for heading in row.cells)
        if rows:
            yield Sheet(title, _most_telling(list(headings)), rows, is_purse=are_holders)

    def _is_metadata(self, key: str, value: Tree) -> bool:
        if isinstance(value, Record | list) and (key.lower() in _METADATA or key[:1] in ("_", "$")):
            self.passed_over.append(f"the key {quoted(key)}")
            return True
        return False

    def _count(self, rows: int) -> None:
        self._rows += rows
        require_few_rows(self._rows)


def _keys(node: Tree) -> list[str]:
    return list(islice(node, MAX_COLUMNS)) if isinstance(node, Record) else []


def _is_record(node: Tree) -> bool:
    """Whether it describes one thing or person, rather than gathering several."""
    if not isinstance(node, Record):
        return False
    topics = {topic_of(key) for key in _keys(node) if not isinstance(node[key], Record | list)}
    nested = {topic_of(key) for key in _keys(node) if isinstance(node[key], Record)}
    if len(node) > 1 and all(topic_of(key) == "coin" for key in node):
        return False  # a purse, whose keys are what it holds
    holds = bool(_lists_of(node))
    return bool(
        topics & {"name", "price", "weight", "quantity"}
        or (topics & {"coin", "text", "owner"} and (holds or len(topics) > 1 or len(node) == 1))
        or nested & {"price"}
    )


def _lists_of(node: Tree) -> list[str]:
    """The keys under which a record lists things."""
    return [
        key
        for key in _keys(node)
        if isinstance(node, Record)
        and isinstance(node[key], list | Record)
        and (
            topic_of(key) == "list" or (key in ("results", "data") and isinstance(node[key], list))
        )
    ]


def _is_flat(record: Record) -> bool:
    """At the top of a file, a name beside lists is the name of the collection."""
    return not _lists_of(record) and not any(
        isinstance(value, Record) or (isinstance(value, list) and any(map(_is_record, value[:1])))
        for value in record.values()
    )


def _has_coins(record: Record) -> bool:
    return any(topic_of(key) in ("coin", "unit", "price") for key in _keys(record))


def _as_holder(cells: dict[str, str]) -> dict[str, str]:
    named = [key for topic in ("name", "owner", "type") for key in cells if topic_of(key) == topic]
    owner = next(iter([*named, KEY]))
    rest = {key: cell for key, cell in cells.items() if key not in (owner, KEY)}
    return rest | {"owner": heading_text(cells.get(owner, ""))}


def _subtitle(title: str, key: str) -> str:
    """Under `Mira`, the list `items` is still Mira's."""
    is_generic = is_group(key) or topic_of(key) is not None
    return title if is_generic and title and not is_group(title) else heading_text(key)


def _place(title: str, number: int, record: Record) -> str:
    place = f"{title}, item {number}" if title else f"Item {number}"
    return f"{place}, line {record.line}" if record.line else place


def _most_telling(headings: list[str]) -> tuple[str, ...]:
    if len(headings) > MAX_COLUMNS:
        headings.sort(key=lambda heading: topic_of(heading) is None)
    return tuple(headings[:MAX_COLUMNS])
