"""Posting the receipt or card of a committed action. Nothing that fails here undoes anything."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.actions.cards.status import card_status
from bot.actions.hauls.status import opened_hauls
from bot.engine.commit import ActionResult
from bot.ledger.entries import Entry, SealedEntry
from bot.model.campaign import Campaign
from bot.model.cards import Card
from bot.model.refusals import Refusal
from bot.store.receipt_messages import Address
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.card_updates import remember, update_cards
from bot.ui.core.deleted_channels import hide_deleted
from bot.ui.core.private_options import has_private_options
from bot.ui.core.receipt_updates import update_receipts
from bot.ui.core.refusals import send_refusal
from bot.ui.core.replies import UNREACHABLE, defer, redraw, reply, retire_controls
from bot.ui.core.sheet_drafts import keep_declined
from bot.ui.core.stale_receipts import update_stale_receipts
from bot.ui.render.any_card import as_private_copy, haul_card_id
from bot.ui.render.cards import card_post, settled
from bot.ui.render.hauls import haul_post
from bot.ui.render.messages import OutgoingMessage
from bot.ui.render.receipts import for_log, receipt

log = logging.getLogger(__name__)

MAX_UNSEEN = 5
_SETTLEMENT = "settlement"

# What else is posted after the receipt of each kind of entry, however its action was started.
AFTER_RECEIPT: dict[str, Callable[[Interaction, Entry], Awaitable[None]]] = {}


async def announce(interaction: Interaction, done: ActionResult) -> None:
    campaign = done.campaign
    closing = None
    mending = await keep_declined(interaction, done)
    if done.closed and _was_pressed(interaction, done.closed[0]):
        closing = settled(campaign, *done.closed)
    if done.sealed:
        if closing:
            await _settle_private_copy(interaction, closing)
        await _post_receipt(interaction, campaign, done.sealed)
        await _post_hauls(interaction, campaign, done.sealed)
    elif done.card:
        await _post_card(interaction, campaign, done.card)
    elif closing:
        await _redraw(interaction, OutgoingMessage(closing, mending))
    if closing and (done.sealed or done.card):
        await retire_controls(interaction, closing)
    if done.sealed and (sequel := AFTER_RECEIPT.get(done.sealed.entry.outcome.kind)):
        with suppress(*UNREACHABLE):
            await sequel(interaction, done.sealed.entry)
    await update_cards(interaction, done, mending)
    if done.sealed:
        await update_stale_receipts(interaction, campaign, done.sealed.entry)


def keep_settlement(interaction: Interaction, done: ActionResult) -> None:
    """Its receipt waits for the answer to the action, which may be a private refusal."""
    interaction.extras[_SETTLEMENT] = done


async def announce_settlement(interaction: Interaction) -> None:
    """It concerns the whole campaign, and a ping would add people to a private thread."""
    done: ActionResult | None = interaction.extras.pop(_SETTLEMENT, None)
    if done and done.sealed:
        caller = caller_of(interaction)
        parent = caller.places[1] if caller.in_private_thread else None
        await _post_receipt(interaction, done.campaign, done.sealed, parent)
        if done.campaign.cards:
            await update_cards(interaction, done, ())


def _was_pressed(interaction: Interaction, card: Card) -> bool:
    return card.id in interaction.extras.get("arguments", ())


async def _settle_private_copy(interaction: Interaction, closing: discord.Embed) -> None:
    """Only the answer to a press can edit a private message, so this goes before the receipt."""
    pressed = interaction.message
    if pressed and pressed.flags.ephemeral and not interaction.response.is_done():
        with suppress(*UNREACHABLE):
            await redraw(interaction, OutgoingMessage(closing))


async def _post_card(interaction: Interaction, campaign: Campaign, card: Card) -> None:
    ctx = interaction.client.runner.reader_of(campaign, caller_of(interaction))
    status, pressed = card_status(ctx, card), interaction.message
    if pressed and _was_pressed(interaction, card):
        post = card_post(campaign, status)
        await _redraw(
            interaction, as_private_copy(ctx, card.id, post) if pressed.flags.ephemeral else post
        )
        message_id = None if pressed.flags.ephemeral else pressed.id
    else:
        post = card_post(hide_deleted(interaction, campaign), status, ping=True)
        message_id = await _publish(interaction, post)
    if message_id:
        await remember(interaction, campaign.id, card.id, message_id, post)


async def _post_hauls(interaction: Interaction, campaign: Campaign, sealed: SealedEntry) -> None:
    for haul in opened_hauls(campaign.state, sealed.entry):
        post = haul_post(campaign, haul)
        if message_id := await _publish(interaction, post):
            await remember(interaction, campaign.id, haul_card_id(haul), message_id, post)


async def _redraw(interaction: Interaction, post: OutgoingMessage) -> None:
    try:
        await redraw(interaction, post)
    except UNREACHABLE:
        await _publish(interaction, post)


async def _publish(interaction: Interaction, post: OutgoingMessage) -> int | None:
    """Reply, or failing that post to the channel. The message's id, or None if both failed."""
    try:
        return await reply(interaction, post, private=False)
    except UNREACHABLE as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, type(error).__name__)
    if message_id := await _send(interaction, interaction.channel_id or 0, post):
        return message_id
    await send_refusal(
        interaction,
        Refusal(
            "That was saved, but Discord would not show it. See /history, or /party for a card."
        ),
    )
    return None


async def _send(interaction: Interaction, channel_id: int, post: OutgoingMessage) -> int | None:
    channel = interaction.client.get_partial_messageable(channel_id)
    with suppress(*UNREACHABLE):
        return (await channel.send(**post.fields())).id
    return None


async def _post_receipt(
    interaction: Interaction, campaign: Campaign, sealed: SealedEntry, elsewhere: int | None = None
) -> None:
    """As the reply, unless `elsewhere` names a channel."""
    store = interaction.client.runner.store
    unseen = [number for number in store.take_unseen(campaign.id) if number != sealed.entry.number]
    store.mark_unseen(campaign.id, unseen[MAX_UNSEEN:])
    records = [await store.records.entry(campaign.id, number) for number in unseen[:MAX_UNSEEN]]
    missed = [record.sealed.entry for record in records if record and not record.receipt]
    numbers = [entry.number for entry in (sealed.entry, *missed)]

    if sealed.is_large:
        post = await asyncio.to_thread(receipt, campaign, sealed, missed)
    else:
        post = receipt(campaign, sealed, missed)
    await _hide_options(interaction, sealed)
    message_id = await (
        _send(interaction, elsewhere, post) if elsewhere else _publish(interaction, post)
    )
    channel_id = elsewhere or interaction.channel_id
    if message_id is None:
        store.mark_unseen(campaign.id, numbers)
    else:
        store.note_receipt(campaign.id, numbers, f"{channel_id}/{message_id}")
    if campaign.state.log_channel:
        await _copy_to_log(interaction, campaign, sealed.entry.number, for_log(campaign, post))
    if sealed.entry.outcome.undoes:
        await update_receipts(interaction.client, campaign.id, sealed.entry)


async def _hide_options(interaction: Interaction, sealed: SealedEntry) -> None:
    """Anyone can read a command's options from its public reply, and these hold a secret."""
    is_secret = sealed.entry.outcome.has_secret_options or has_private_options(interaction)
    if is_secret and interaction.command and not interaction.response.is_done():
        with suppress(*UNREACHABLE):
            await defer(interaction, private=True)


async def _copy_to_log(
    interaction: Interaction, campaign: Campaign, number: int, post: OutgoingMessage
) -> None:
    bot, channel_id = interaction.client, int(campaign.state.log_channel or 0)
    if channel_id == interaction.channel_id or channel_id in bot.paused_log_channels:
        return
    try:
        copy = await bot.get_partial_messageable(channel_id).send(**post.fields())
    except (discord.Forbidden, discord.NotFound):
        bot.paused_log_channels[channel_id] = True
        problem = (
            "That stands, but it was not copied to the log channel. The bot needs View Channel, "
            "Send Messages and Embed Links there; a GM can choose another with /campaign channel."
        )
        await send_refusal(interaction, Refusal(problem))
    except UNREACHABLE as error:
        log.warning("Could not post to log channel %s: %s", channel_id, type(error).__name__)
    else:
        with suppress(NotSaved):
            address = Address(channel_id, copy.id)
            await bot.runner.store.receipt_messages.put_log_copy(campaign.id, number, address)
