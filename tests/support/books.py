"""Checking a database against its own ledgers."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

from bot.ledger.changes import changes_between
from bot.model.stats import STATS
from bot.store.store import open_store


async def assert_books_balance(database):
    """Each chain holds, its changes add up to the stored state, and every number is in range."""
    with closing(sqlite3.connect(database)) as raw:
        campaign_ids = [row[0] for row in raw.execute("SELECT id FROM campaigns")]
        ledgers = {
            campaign_id: [
                row[0]
                for row in raw.execute(
                    "SELECT body FROM entries WHERE campaign_id = ? ORDER BY number", (campaign_id,)
                )
            ]
            for campaign_id in campaign_ids
        }
    async with open_store(database) as store:
        for campaign_id, bodies in ledgers.items():
            table = (await store.load(campaign_id)).table
            assert replay(bodies) == {
                change.key: change.after for change in changes_between(None, table)
            }
            for character in table.characters.values():
                assert all(
                    STATS[name].low <= value <= STATS[name].high
                    for name, value in character.stats.items()
                )


def replay(bodies):
    state, previous = {}, "0" * 64
    for number, body in enumerate(bodies, 1):
        entry = json.loads(body)
        assert (entry["number"], entry["previous"]) == (number, previous)
        previous = sha256(body).hexdigest()
        for change in entry["changes"]:
            assert state.pop(change["key"], None) == change["before"]
            if change["after"] is not None:
                state[change["key"]] = change["after"]
    return state
