"""Checking a database against its own ledgers."""

from bot.ledger.balances import balances_of
from bot.model.stats import declared
from bot.store.packing import unpack
from bot.store.store import open_store
from tests.ledger.second_verifier import Books
from tests.support.raw import sql


async def assert_ledger_adds_up(database):
    """Each chain holds, its changes add up to the stored state, and every number is in range."""
    async with open_store(database) as store:
        for (campaign_id,) in sql(database, "SELECT id FROM campaigns"):
            state = (await store.load(campaign_id)).state
            assert replay(database, campaign_id) == dict(balances_of(state))
            for character in state.characters.values():
                assert all(
                    declared(name).low <= value <= declared(name).high
                    for name, value in character.stats.items()
                )


def replay(database, campaign_id):
    def unpacked(query):
        return [(name, unpack(body)) for name, body in sql(database, query, campaign_id)]

    fragments = dict(unpacked("SELECT reference, body FROM fragments WHERE campaign_id = ?"))
    books = Books(fragments)
    for stated, body in unpacked(
        "SELECT hash, body FROM entries WHERE campaign_id = ? ORDER BY number"
    ):
        books.enter(stated.hex(), body)
    books.move_to(2)
    return books.state
