"""One nested record as a flat row of cells."""

from collections.abc import Iterator

from bot.formats.tables.header import heading_text
from bot.formats.tables.headings import topic_of
from bot.formats.tables.trees import Record, Tree
from bot.model.refusals import Refusal

MAX_DEPTH = 10
MAX_VALUES = 1_500_000  # more than a file can spell out, so only YAML's aliases reach these two
MAX_CHARACTERS = 20_000_000
_AMOUNT_KEYS = ("quantity", "amount", "value")
_UNIT_KEYS = ("unit", "units", "currency", "denomination", "coin")


class Budget:
    """Bounds the work that aliases can multiply."""

    def __init__(self) -> None:
        self._values = self._characters = 0

    def spend(self, node: Tree) -> None:
        self._values += 1 + (len(node) if isinstance(node, Record) else 0)
        self._characters += len(node) if isinstance(node, str) else 0
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            raise Refusal("The file's aliases repeat too much. Write its items out in full.")


def flatten(record: Record, budget: Budget) -> dict[str, str]:
    """`{"armor": {"base": 11}}` has the heading `armor.base`."""
    return dict(_cells(record, "", budget, 0))


def text_of(node: Tree, budget: Budget, depth: int = 0, is_prose: bool = False) -> str:
    budget.spend(node)
    if isinstance(node, bool):
        return "yes" if node else "no"
    if isinstance(node, str):
        return node.strip()
    if node is None or depth > MAX_DEPTH:
        return ""
    if isinstance(node, Record):
        return " ".join(text_of(node[key], budget, depth + 1) for key in _summary_keys(node))
    members = list(filter(None, (text_of(member, budget, depth + 1) for member in node)))
    are_sentences = is_prose and any(member.endswith((".", ":")) for member in members)
    return (" " if are_sentences else ", ").join(members)


def _cells(record: Record, prefix: str, budget: Budget, depth: int) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, Record) and not _summary_keys(value) and depth < MAX_DEPTH:
            budget.spend(value)
            yield from _cells(value, f"{prefix}{key[:60]}.", budget, depth + 1)
        else:
            text = text_of(value, budget, is_prose=topic_of(key) == "text")
            yield heading_text(prefix + key) or "(blank)", text


def _summary_keys(record: Record) -> list[str]:
    """Those that say all of a small record: an amount and its unit, or a reference's name."""
    amount = [key for key in _AMOUNT_KEYS if key in record][:1]
    unit = [key for key in _UNIT_KEYS if key in record][:1]
    if len(record) > 4:
        return []
    if amount and unit:
        return amount + unit
    if "value" in record and not isinstance(record["value"], Record):
        return ["value"]
    is_reference = "name" in record and sum(bool(topic_of(key)) for key in record) == 1
    return ["name"] if is_reference else []
