"""Limits on a whole campaign's size, which keep it small enough to hold in memory and to move."""

from collections.abc import Collection
from threading import Lock

from cachetools import LRUCache, cached
from msgspec import json

from bot.model import limits
from bot.model.campaign import Campaign, Text
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.state import GameState

MAX_PEOPLE = 20_000
MAX_STACKS = 160_000
# Texts and catalogue definitions are kept for the ledger's sake, even once nothing uses them.
MAX_WORDINGS = 200_000
MAX_WORDING_BYTES = 48 * 2**20

_MAX_TEXT_BYTES = 4 * limits.MAX_NOTE_LENGTH
_MAX_DEFINITION_BYTES = 40_000
_RUN_LENGTH = 250


def stack_count(state: GameState) -> int:
    return sum([len(holder.pack) for holder in state.characters.values()])


def require_room_for_stacks(before: GameState, after: GameState) -> None:
    count = stack_count(after)
    if count > MAX_STACKS and count > stack_count(before):
        raise Refusal(
            f"This campaign's packs already hold {MAX_STACKS:,} different items between them, the "
            "most there can be. Discard or sell something first."
        )


def json_bytes(value: object) -> int:
    """One emoji makes every character of its string take four bytes in memory."""
    written = json.encode(value)
    return len(written) * (4 if b"\xf0" in written else 1)


def wording_bytes(wording: Text | ItemDefinition) -> int:
    """About what it takes, in memory or in a file."""
    if isinstance(wording, ItemDefinition):
        return json_bytes(wording)
    return len(wording.words) * (1 if wording.words.isascii() else 4)


def is_fuller_than(share: float, campaign: Campaign, more: Collection[ItemDefinition] = ()) -> bool:
    """Whether its texts and definitions, with these added, take over this share of their limits."""
    texts, definitions = len(campaign.texts), len(campaign.definitions) + len(more)
    if texts + definitions > share * MAX_WORDINGS:
        return True
    room = share * MAX_WORDING_BYTES
    if texts * _MAX_TEXT_BYTES + definitions * _MAX_DEFINITION_BYTES <= room:
        return False  # so an ordinary campaign is never added up
    stored = (*campaign.definitions.values(), *more)
    runs = (stored[at : at + _RUN_LENGTH] for at in range(0, definitions, _RUN_LENGTH))
    return sum(map(_run_bytes, runs)) + sum(map(wording_bytes, campaign.texts.values())) > room


@cached(LRUCache(1_000), key=hash, lock=Lock())
def _run_bytes(definitions: tuple[ItemDefinition, ...]) -> int:
    """Definitions are only ever added, so only the last run is new. The key keeps none alive."""
    return sum(map(wording_bytes, definitions))


def require_room_for_wordings(campaign: Campaign, more: Collection[ItemDefinition] = ()) -> None:
    if is_fuller_than(1, campaign, more):
        raise Refusal(
            f"A campaign keeps at most {MAX_WORDINGS:,} names, notes, reasons and versions of its "
            f"own items, or {MAX_WORDING_BYTES // 2**20} MB of them. A GM can drop those that are "
            "no longer in use, with /campaign export and then /campaign import."
        )


def require_room_for_person(campaign: Campaign) -> None:
    if len(campaign.people) >= MAX_PEOPLE:
        raise Refusal(
            f"{MAX_PEOPLE:,} people have taken part in this campaign, the most there can be. "
            "Start another with /campaign create."
        )
