"""Redrawing the earlier receipts whose controls an entry has put out of date.

A Boost's are left until they are pressed: most searches end one, and each would cost an edit.
"""

from bot.ledger import topics
from bot.ledger.entries import Entry
from bot.model.campaign import Campaign
from bot.model.character import Project
from bot.rules.expeditions.starting import STARTED
from bot.store.records import Record
from bot.store.searches import Search
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.replies import edit_message
from bot.ui.render.receipts import redrawn_receipt

SALES_SEARCHED = 25  # other things may have been sold while a sale was under way


async def update_stale_receipts(interaction: Interaction, campaign: Campaign, entry: Entry) -> None:
    bot, pressed = interaction.client, interaction.message.id if interaction.message else None
    for expedition in _rosters_changed(campaign, entry):
        search = Search(topics=(topics.kind(STARTED), topics.expedition(expedition)))
        await _redraw(bot, campaign.id, await bot.runner.store.records.find(campaign.id, search, 1))
    for change in () if entry.outcome.undoes else entry.changes:
        if isinstance(change.before, Project):
            sale = await _sale(bot, campaign, change.character or 0, change.before.stamp)
            await _redraw(bot, campaign.id, sale, unless=pressed)


def _rosters_changed(campaign: Campaign, entry: Entry) -> set[int]:
    """An undo that takes an expedition away has already marked its first receipt void."""
    if entry.number == 1 or entry.outcome.kind == STARTED:
        return set()
    moves = (change for change in entry.changes if change.key.endswith("/expedition"))
    changed = {each for move in moves for each in (move.before, move.after) if each}
    return changed & campaign.state.expeditions.keys() if entry.outcome.undoes else changed


async def _sale(bot: BaseBot, campaign: Campaign, who: int, stamp: str) -> list[Record]:
    search = Search(topics=(topics.kind("sell"), topics.character(who)))
    sales = await bot.runner.store.records.find(campaign.id, search, SALES_SEARCHED)
    return [each for each in sales if each.sealed.entry.interaction == stamp]


async def _redraw(
    bot: BaseBot, campaign_id: int, records: list[Record], unless: int | None = None
) -> None:
    store = bot.runner.store
    for record in records:
        address = await store.receipt_messages.original(campaign_id, record.sealed.entry.number)
        if address and address.message_id != unless:
            post = redrawn_receipt(await store.load(campaign_id), record.sealed)
            await edit_message(bot, *address, post)
