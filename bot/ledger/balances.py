"""What a ledger's changes must add up to."""

from collections.abc import Iterator
from typing import Any

from msgspec import json

from bot.ledger.changes import opening_changes
from bot.ledger.references import Referrer
from bot.model.state import GameState


def balances_of(state: GameState) -> Iterator[tuple[str, Any]]:
    """Each key of the state, with its value as a reader of today's format would decode it."""
    refer = Referrer().refer
    for change in opening_changes(state):
        value = change.after
        yield change.key, value if type(value) is int else json.decode(json.encode(refer(value)))
