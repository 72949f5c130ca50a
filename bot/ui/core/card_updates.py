"""Keeping the public message of each card up to date as the state changes."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from bot.actions.cards.status import affected
from bot.actions.hauls.status import changed_hauls
from bot.engine.commit import ActionResult
from bot.engine.read_context import ReadContext
from bot.model.frozen import fingerprint, replace
from bot.model.refusals import Refusal
from bot.store.card_messages import CardMessage
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import BaseBot, Interaction, caller_of
from bot.ui.core.replies import edit_message
from bot.ui.render.any_card import card_exists, draw_card, haul_card_id
from bot.ui.render.cards import SETTLED, settled
from bot.ui.render.controls import Button
from bot.ui.render.messages import OutgoingMessage, embed

# The cards still to be looked at, for each campaign whose cards are being redrawn.
_backlog: dict[tuple[BaseBot, int], set[str]] = {}


async def remember(
    interaction: Interaction, campaign_id: int, card_id: str, message_id: int, post: OutgoingMessage
) -> None:
    """Note that this public message shows the card."""
    message = CardMessage(interaction.channel_id or 0, message_id, _drawn(post))
    with suppress(NotSaved):
        await interaction.client.runner.store.card_messages.put(campaign_id, card_id, message)


async def update_cards(
    interaction: Interaction, done: ActionResult, buttons: Sequence[Button]
) -> None:
    """Redraw whichever cards this commit may have made stale. A closed one gets the buttons."""
    campaign, sealed = done.campaign, done.sealed
    if done.closed:
        await _close(
            interaction,
            done,
            done.closed[0].id,
            OutgoingMessage(settled(campaign, *done.closed), buttons),
        )
    stale = [done.card.id] if done.card else []
    if sealed:
        stale += affected(campaign, sealed.entry)
        stale += map(haul_card_id, changed_hauls(campaign.state, sealed.entry))
    if stale := [*stale, *done.dropped]:
        await redraw_cards(interaction, campaign.id, stale)


async def redraw_cards(interaction: Interaction, campaign_id: int, ids: Iterable[str]) -> None:
    """One task at a time redraws a campaign's cards, so an older edit never overwrites a newer."""
    key = interaction.client, campaign_id
    if key in _backlog:
        _backlog[key].update(ids)
        return
    waiting = _backlog[key] = set(ids)
    try:
        with suppress(Refusal):  # the campaign has gone, or nothing can be saved
            while waiting:
                batch = waiting.copy()
                waiting.clear()
                await _redraw(interaction, campaign_id, batch)
    finally:
        del _backlog[key]


async def _redraw(interaction: Interaction, campaign_id: int, ids: set[str]) -> None:
    runner = interaction.client.runner
    messages = await runner.store.card_messages.of(campaign_id)
    ctx = await runner.read_context(caller_of(interaction))
    if ctx.campaign.id != campaign_id:
        return
    for card_id, message in messages.items():
        if not card_exists(ctx, card_id):
            await _mark_gone(interaction.client, campaign_id, card_id, message)
        elif card_id in ids:
            await _redraw_one(interaction.client, ctx, card_id, message)
            await asyncio.sleep(0)  # there may be hundreds


async def mark_cards_gone(bot: BaseBot, campaign_id: int, ids: Collection[str]) -> None:
    """For cards that were closed from outside their campaign."""
    with suppress(Refusal):
        messages = await bot.runner.store.card_messages.of(campaign_id)
        for card_id in messages.keys() & ids:
            await _mark_gone(bot, campaign_id, card_id, messages[card_id])


async def _mark_gone(bot: BaseBot, campaign_id: int, card_id: str, message: CardMessage) -> None:
    gone = OutgoingMessage(embed(None, ["This card is no longer open."], SETTLED))
    await _edit(bot, message, gone)
    await bot.runner.store.card_messages.remove(campaign_id, card_id)


async def _redraw_one(bot: BaseBot, ctx: ReadContext, card_id: str, message: CardMessage) -> None:
    campaign, messages = ctx.campaign, bot.runner.store.card_messages
    post = draw_card(ctx, card_id)
    if _drawn(post) == message.drawn:
        return
    if await _edit(bot, message, post):
        await messages.put(campaign.id, card_id, replace(message, drawn=_drawn(post)))
    else:  # Discord blocks a bot that keeps being refused; a press will find the message again
        await messages.remove(campaign.id, card_id)


async def _close(
    interaction: Interaction, done: ActionResult, card_id: str, post: OutgoingMessage
) -> None:
    messages = interaction.client.runner.store.card_messages
    message = (await messages.of(done.campaign.id)).get(card_id)
    if message is None:
        return
    with suppress(NotSaved):
        await messages.remove(done.campaign.id, card_id)
    if interaction.message is None or interaction.message.id != message.message_id:
        await _edit(interaction.client, message, post)


async def _edit(bot: BaseBot, message: CardMessage, post: OutgoingMessage) -> bool:
    return await edit_message(bot, message.channel_id, message.message_id, post)


def _drawn(post: OutgoingMessage) -> str:
    files = [upload.data for upload in post.files]
    return fingerprint((post.embed.to_dict(), post.controls, files))
