"""Redrawing the earlier receipts whose controls an entry has put out of date.

A Boost's are left until they are pressed: most searches end one, and each would cost an edit.
"""

from bot.ledger import topics
from bot.ledger.entries import Entry
from bot.model.campaign import Campaign
from bot.model.character import Project
from bot.rules.expeditions.starting import STARTED
from bot.store.records import Record
from bot.store.searches import NEWEST, Search
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.replies import edit_message
from bot.ui.render.receipts import redrawn_receipt


async def update_stale_receipts(interaction: Interaction, campaign: Campaign, entry: Entry) -> None:
    bot, pressed = interaction.client, interaction.message.id if interaction.message else None
    for expedition in _rosters_changed(campaign, entry):
        search = Search(topics=(topics.kind(STARTED), topics.expedition(expedition)))
        await _redraw(bot, campaign.id, await bot.runner.store.records.find(campaign.id, search, 1))
    for change in () if entry.outcome.undoes else entry.changes:
        if isinstance(change.before, Project):
            sale = await _start_of(bot, campaign, change.before)
            await _redraw(bot, campaign.id, sale, unless=pressed)


def _rosters_changed(campaign: Campaign, entry: Entry) -> set[int]:
    """An undo that takes an expedition away has already marked its first receipt void."""
    if entry.number == 1 or entry.outcome.kind == STARTED:
        return set()
    moves = (change for change in entry.changes if change.key.endswith("/expedition"))
    changed = {each for move in moves for each in (move.before, move.after) if each}
    return changed & campaign.state.expeditions.keys() if entry.outcome.undoes else changed


async def _start_of(bot: BaseBot, campaign: Campaign, sale: Project) -> list[Record]:
    """Nothing for a sale that came in an import, whose stamp may be any 20 digits."""
    records = bot.runner.store.records
    number = await records.index.of_interaction(campaign.id, min(int(sale.stamp), NEWEST))
    record = await records.entry(campaign.id, number) if number else None
    return [record] if record else []


async def _redraw(
    bot: BaseBot, campaign_id: int, records: list[Record], unless: int | None = None
) -> None:
    store = bot.runner.store
    for record in records:
        address = await store.receipt_messages.original(campaign_id, record.sealed.entry.number)
        if address and address.message_id != unless:
            post = redrawn_receipt(await store.load(campaign_id), record.sealed)
            await edit_message(bot, *address, post)
