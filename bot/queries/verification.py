"""Checking the stored ledger: all of it, or one entry."""

import asyncio

from bot.ledger import entry_checks
from bot.ledger.balances import balances_of
from bot.ledger.entry_checks import BadEntry
from bot.ledger.verify import Checker
from bot.ledger.written import Row
from bot.model.campaign import NO_HASH, Campaign
from bot.model.refusals import Refusal
from bot.queries.streaming import visit_each
from bot.store.records import Records
from bot.store.store import Store


async def check_ledger(campaign: Campaign, records: Records) -> Checker:
    """Check every stored entry, and that the game state is what they add up to."""
    checker = Checker(await records.seeds(campaign.id))
    await visit_each(records.lines(campaign.id, campaign.head.number), checker.take)
    checker.require_head(campaign.head)
    await asyncio.to_thread(checker.require_balances, balances_of(campaign.state))
    return checker


async def check_entry(campaign: Campaign, records: Records, number: int) -> None:
    """Check one entry, its links to its neighbours, and its seed. No other entry is read."""

    async def stored(wanted: int, *, outline: bool = True) -> Row:
        row = await records.row(campaign.id, wanted, outline=outline)
        if row is None:
            raise BadEntry(wanted, "is missing")
        return row

    row = await stored(number, outline=False)
    previous = (await stored(number - 1)).hash if number > 1 else NO_HASH
    entry = await asyncio.to_thread(entry_checks.next_in_chain, row, number, previous)
    if number < campaign.head.number:
        await asyncio.to_thread(entry_checks.require_follows, await stored(number + 1), row)
    committed = await records.seed(campaign.id, entry.seed)
    if committed is None or committed.entry > max(1, number - 1):
        raise BadEntry(number, f"names seed {entry.seed}, which was not in force")
    committing = await stored(committed.entry)
    await asyncio.to_thread(entry_checks.check_rolls, entry, committed.seed, committing)


async def campaign_of_receipt(store: Store, guild_id: int, number: int, shown: str) -> Campaign:
    """Found by the hash that it shows, since a log channel may serve several campaigns."""
    hashes = await store.records.index.hashes_on_server(guild_id, number)
    for campaign_id, stated in hashes.items():
        if stated.startswith(shown):
            return await store.load(campaign_id)
    raise Refusal(
        f"No campaign on this server has an entry #{number} with the hash {shown}. Either its "
        "campaign was deleted, or the ledger was restored or altered after the receipt was posted."
    )
