"""Limits on a whole campaign's size, which keep it small enough to hold in memory and to move."""

from collections.abc import Iterable, Mapping

from bot.model.campaign import Text
from bot.model.refusals import Refusal
from bot.model.table import Table

MAX_STACKS = 160_000
MAX_TEXTS = 200_000
MAX_TEXT_BYTES = 32 * 2**20
MAX_HOMEBREW = 5_000


def stack_count(table: Table) -> int:
    return sum(len(character.pack) for character in table.characters.values())


def require_room_for_stacks(before: Table, after: Table) -> None:
    count = stack_count(after)
    if count > MAX_STACKS and count > stack_count(before):
        raise Refusal(
            f"This campaign's packs already hold {MAX_STACKS:,} different items between them, the "
            "most there can be. Discard or sell something first."
        )


def text_bytes(texts: Iterable[Text]) -> int:
    """At most what their words take, in memory or in a file."""
    return sum(len(text.words) * (1 if text.words.isascii() else 4) for text in texts)


def text_load(texts: Mapping[int, Text]) -> float:
    """How full the campaign's store of texts is, where 1 is the limit."""
    return max(len(texts) / MAX_TEXTS, text_bytes(texts.values()) / MAX_TEXT_BYTES)


def require_room_for_texts(texts: Mapping[int, Text]) -> None:
    if text_load(texts) > 1:
        raise Refusal(
            f"This campaign already keeps {MAX_TEXTS:,} names, notes and reasons, or "
            f"{MAX_TEXT_BYTES // 2**20} MB of them, the most there can be. A GM can drop those "
            "that are no longer in use, with /campaign export and then /campaign import."
        )
