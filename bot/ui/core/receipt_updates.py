"""Editing the receipts of entries that an undo has voided or restored."""

from bot.ledger.entries import Entry
from bot.ledger.undo import voided
from bot.ui.core.base_bot import BaseBot
from bot.ui.core.replies import edit_message
from bot.ui.render.receipts import for_log, restored_receipt, void_receipt


async def update_receipts(bot: BaseBot, campaign_id: int, undo: Entry) -> None:
    for number in (*undo.outcome.undoes, *undo.outcome.restores):
        drawn = None
        # Another undo may commit while Discord is answering, and its edit may land first.
        while (latest := await _latest_undo(bot, campaign_id, number)) != drawn:
            await _redraw(bot, campaign_id, number, *latest)
            drawn = latest


async def _latest_undo(bot: BaseBot, campaign_id: int, number: int) -> tuple[int, bool]:
    """The newest entry that voided or restored this one, and whether it is now void."""
    undos = [
        each.sealed.entry for each in await bot.runner.store.records.undos(campaign_id, number)
    ]
    about = (each for each in undos if number in (*each.outcome.undoes, *each.outcome.restores))
    return next((each.number for each in about), 0), number in voided(undos)


async def _redraw(bot: BaseBot, campaign_id: int, number: int, by: int, is_void: bool) -> None:
    store = bot.runner.store
    record = await store.records.entry(campaign_id, number)
    if record is None:  # the campaign has been purged
        return
    campaign = await store.load(campaign_id)
    post = (void_receipt if is_void else restored_receipt)(campaign, record.sealed, by)
    if original := await store.receipt_messages.original(campaign_id, number):
        await edit_message(bot, *original, post)
    if copy := await store.receipt_messages.log_copy(campaign_id, number):
        await edit_message(bot, *copy, for_log(campaign, post))
