"""Reading a catalogue's rows from YAML. Every value stays text, so `No` and `1e3` are names."""

from collections.abc import Iterator

import yaml

from bot.formats.catalogue.columns import COLUMNS
from bot.formats.catalogue.rows import Row, column_named, unknown_column
from bot.model.refusals import Refusal
from bot.model.text import quoted

MAX_DEPTH = 10
MAX_ALIASES = 10_000
MAX_CELL_LENGTH = 1_000  # with the next, bounds the work that aliases can multiply
MAX_MEMBERS = 20


def yaml_rows(text: str) -> Iterator[Row]:
    text = text.replace("\u00a0", " ")  # pasted from a web page or a chat
    try:
        _require_modest(text)
        root = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(part for part in (error.context, error.problem) if part)
        raise Refusal(
            f"The YAML is broken{line}: {cause}. Check its indents (spaces, not tabs) and quotes."
        ) from None
    except yaml.YAMLError:
        raise Refusal("The file holds a control character that YAML does not allow.") from None
    if isinstance(root, yaml.MappingNode) and [key.value for key, _ in root.value] == ["items"]:
        root = root.value[0][1]
    if root is None:
        return
    if not isinstance(root, yaml.SequenceNode):
        raise Refusal("A YAML catalogue is a list of items, each starting with “- name:”.")
    for number, node in enumerate(root.value, 1):
        place = f"Item {number}, line {node.start_mark.line + 1}"
        cells: dict[str, str] = {}
        try:
            _read_item(node, cells)
        except Refusal as refusal:
            yield Row(place, cells, refusal.message)
        else:
            yield Row(place, cells)


def _require_modest(text: str) -> None:
    """Walk the events first: building a deeply nested tree would exhaust the stack."""
    depth = aliases = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            raise Refusal(f"The YAML is nested more than {MAX_DEPTH} levels deep.")
        if aliases > MAX_ALIASES:
            raise Refusal(f"The YAML has more than {MAX_ALIASES:,} aliases.")


def _read_item(node: yaml.Node, cells: dict[str, str], may_merge: bool = True) -> None:
    if not isinstance(node, yaml.MappingNode) or len(node.value) > 2 * len(COLUMNS):
        raise Refusal("An item is a few “column: value” lines, starting with its name.")
    inherited: dict[str, str] = {}
    for key, value in node.value:
        typed = _cell("A column name", key)
        if typed == "<<" and may_merge:
            _read_item(value, inherited, may_merge=False)
            continue
        column = column_named(typed)
        if column is None:
            raise Refusal(unknown_column(typed))
        if column in cells:
            raise Refusal(f"{quoted(typed)} is given twice.")
        cells[column] = _cell(column, value)
    cells.update(inherited | cells)


def _cell(column: str, node: yaml.Node) -> str:
    members = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if len(members) > MAX_MEMBERS or not all(isinstance(one, yaml.ScalarNode) for one in members):
        raise Refusal(f"{column} must be one value or a short list, with nothing nested in it.")
    if sum(len(one.value) for one in members) > MAX_CELL_LENGTH:
        raise Refusal(f"{column} is far too long.")
    return ", ".join(one.value for one in members)
