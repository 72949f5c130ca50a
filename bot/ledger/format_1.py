"""What is particular to the entries of release 1.0.0. This describes the past, so never edit it."""

import re
from typing import Any

from bot.ledger.references import extract

_DIE_SIZES = (2, 4, 6, 8, 10, 12, 20, 100)
_DIE_SIZES_BY_KIND = {"search": (2, 10), "licence": (6, 20)}

# Format 1 wrote these out. Later formats leave out a value that is at its default.
_DEFAULTS: dict[str, Any] = {
    "rules/carrying": "none",
    "rules/criticals": "natural",
    "rules/oversight": "open",
    "rules/pool_limit": 7,
    "rules/sell_percent": 50,
    "rules/accessory_slots": 2,
    "clock": 0,
    "market_open": True,
    "battle": False,
    "stash_locked": False,
    "seed": 1,
    "characters/*/role": "hero",
    "characters/*/retired": False,
    "characters/*/fine_warned": False,
    "characters/*/has_rolled_wealth": False,
    "characters/*/feats": [],
    "characters/*/trained": False,
    "characters/*/strapped": False,
    "characters/*/shares": False,
}
_CHARACTER = re.compile(r"^characters/\d+/")


def die_sizes(kind: str) -> tuple[int, ...]:
    return _DIE_SIZES_BY_KIND.get(kind, _DIE_SIZES)


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """What format 1's changes have added up to, as format 2 writes it."""
    return {
        key: extract(value, {})
        for key, value in state.items()
        if value != _DEFAULTS.get(_CHARACTER.sub("characters/*/", key))
    }
