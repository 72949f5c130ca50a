"""Databases as release 1.0.0 left them, made from its fixture."""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
ENTRIES = 53
LAST_SEARCH = 53  # by C2, who can still boost it


def released_database(folder):
    return Path(shutil.copy(FIXTURES / "format-1.db", folder))


def lengthen(database, pairs, changes=None):
    """Append entries that make these changes and then take them back, in turn.

    By default they take back and redo the last search's find and Boost, so are of a usual size.
    """
    with closing(sqlite3.connect(database)) as raw, raw:
        raw.executescript("PRAGMA journal_mode = DELETE; PRAGMA synchronous = OFF")
        ((campaign, previous, body),) = raw.execute(
            "SELECT campaign_id, hash, body FROM entries WHERE number = ?", (ENTRIES,)
        )
        changes = changes or _reversed(json.loads(body)["changes"])
        both = [_compact(changes), _compact(_reversed(changes))]
        for number in range(ENTRIES + 1, ENTRIES + 1 + 2 * pairs):
            interaction = 10**18 + number
            body = (
                b'{"number":%d,"previous":"%b","interaction":"%d","person":1,"character":null,'
                b'"seed":2,"outcome":{"kind":"set","headline":"Filler"},"changes":%b}'
            ) % (number, previous.encode(), interaction, both[(number - ENTRIES - 1) % 2])
            previous = sha256(body).hexdigest()
            raw.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ' k:set p1 ', '1/1', ?, ?)",
                (campaign, number, interaction, previous, body),
            )
    return previous


def _reversed(changes):
    return [each | {"before": each["after"], "after": each["before"]} for each in changes]


def _compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()
