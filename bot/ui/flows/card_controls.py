"""What the controls on cards do."""

from contextlib import suppress

import discord

from bot.actions.cards import answers, trades
from bot.actions.cards.answers import Roles
from bot.actions.cards.status import card_status
from bot.actions.economies import group_purchases
from bot.engine.action_context import Action, ActionCall
from bot.formats.catalogue.columns import COLUMNS
from bot.model.cards import Request
from bot.model.refusals import Refusal
from bot.rules.rule_set import ECONOMIES
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import Interaction
from bot.ui.core.card_updates import redraw_cards, remember
from bot.ui.core.dispatch import perform_and_announce, read_context, reading
from bot.ui.core.forms import Field, show_form, submitted
from bot.ui.core.members import fetch_member
from bot.ui.core.refusals import send_refusal
from bot.ui.core.replies import UNREACHABLE, can_edit, redraw, reply
from bot.ui.core.routes import on
from bot.ui.render.any_card import as_private_copy, card_exists, draw_card
from bot.ui.render.cards import card_post
from bot.ui.render.controls import Menu, control_id
from bot.ui.render.messages import OutgoingMessage, embed

UNKNOWN_MEMBER = 10_007


@on("agree")
async def _agree(interaction: Interaction, card_id: str, shown: str = "") -> None:
    roles = await _opener_roles(interaction, card_id)
    await _press(interaction, answers.agree, card_id, shown=shown, opener_roles=roles)


@on("accept_open")
async def _accept_open_offer(interaction: Interaction, card_id: str, shown: str) -> None:
    roles = await _opener_roles(interaction, card_id)
    await _press(interaction, trades.accept_open_offer, card_id, shown=shown, opener_roles=roles)


@on("black_market")
async def _black_market(interaction: Interaction, card_id: str) -> None:
    roles = await _opener_roles(interaction, card_id)
    await _press(interaction, answers.agree_on_black_market, card_id, opener_roles=roles)


@on("decline")
@on("withdraw")
async def _decline(interaction: Interaction, card_id: str) -> None:
    await _press(interaction, answers.decline, card_id)


@on("group_join")
async def _join(interaction: Interaction, card_id: str) -> None:
    await _press(interaction, group_purchases.join_group, card_id)


@on("group_leave")
async def _leave(interaction: Interaction, card_id: str) -> None:
    await _press(interaction, group_purchases.leave_group, card_id)


@on("group_add")
async def _add(interaction: Interaction, card_id: str, character: str) -> None:
    await _press(interaction, group_purchases.add_to_group, card_id, character=character)


@on("group_members")
async def _ask_whom_to_remove(interaction: Interaction, card_id: str) -> None:
    async with reading(interaction) as ctx:
        members = [
            (ctx.campaign.words(who), str(who)) for who in group_purchases.removable(ctx, card_id)
        ]
    menu = Menu("Choose a member", control_id("group_remove", card_id), members)
    await reply(
        interaction,
        OutgoingMessage(embed(None, ["Who leaves the purchase?"]), [menu]),
        private=True,
    )


@on("group_remove")
async def _remove(interaction: Interaction, card_id: str, who: str) -> None:
    await _press(interaction, group_purchases.remove_from_group, card_id, who=int(who))


@on("group_confirm")
async def _confirm(interaction: Interaction, card_id: str, version: str) -> None:
    await _press(interaction, group_purchases.confirm_group, card_id, version=int(version))


@on("group_cancel")
async def _cancel(interaction: Interaction, card_id: str) -> None:
    await _press(interaction, group_purchases.cancel_group, card_id)


@on("reopen")
async def _reopen(interaction: Interaction, card_id: str) -> None:
    ctx = await read_context(interaction)
    post = card_post(ctx.campaign, card_status(ctx, ctx.open_card(card_id)))
    await reply(interaction, as_private_copy(ctx, card_id, post), private=True)


@on("price")
async def _ask_price(interaction: Interaction, card_id: str) -> None:
    async with reading(interaction) as ctx:
        request = answers.answerable(ctx, card_id)
    columns = ECONOMIES[request.need.economy or ""].price_columns
    fields = [
        Field(
            name,
            name.title(),
            COLUMNS[name].help,
            COLUMNS[name].choices,
            str(request.options.get(name, "")) if name == "category" else "",
        )
        for name in columns
    ]
    if request.options.get("treasure"):
        fields.append(
            Field("quantity", "Quantity", "With Treasure it may come in quantity, instead of fancy")
        )
    fields.append(
        Field(
            "keep", "Keep it in the catalogue?", "Then nobody has to ask again", ("yes", "no"), "no"
        )
    )
    await show_form(interaction, request.need.item or "", control_id("priced", card_id), fields)


@on("priced")
async def _price(interaction: Interaction, card_id: str) -> None:
    cells = submitted(interaction)
    keep = cells.pop("keep", "") == "yes"
    roles = await _opener_roles(interaction, card_id)
    await _press(interaction, answers.price, card_id, cells=cells, keep=keep, opener_roles=roles)


async def _press(
    interaction: Interaction, action: Action[...], card_id: str, **options: object
) -> None:
    await press_card(interaction, ActionCall(action, {"card_id": card_id, **options}), card_id)


async def press_card(interaction: Interaction, call: ActionCall, card_id: str) -> None:
    try:
        await perform_and_announce(interaction, call)
    except NotSaved:
        raise
    except Refusal as refusal:
        await _refuse_and_redraw(interaction, refusal, card_id)


async def _refuse_and_redraw(interaction: Interaction, refusal: Refusal, card_id: str) -> None:
    """A refused press may mean that the message is out of date."""
    ctx, message = await read_context(interaction), interaction.message
    if message is None or not card_exists(ctx, card_id):
        raise refusal
    post = draw_card(ctx, card_id)
    if can_edit(interaction):
        await send_refusal(interaction, refusal)
        if card_id not in await interaction.client.runner.store.card_messages.of(ctx.campaign.id):
            await remember(
                interaction, ctx.campaign.id, card_id, message.id, OutgoingMessage(embed(None, []))
            )
        await redraw_cards(interaction, ctx.campaign.id, [card_id])
        return
    if not message.embeds or message.embeds[0].description != post.embed.description:
        with suppress(*UNREACHABLE):  # only the answer to a press can edit this message
            is_private = message.flags.ephemeral
            await redraw(interaction, as_private_copy(ctx, card_id, post) if is_private else post)
    raise refusal


async def _opener_roles(interaction: Interaction, card_id: str) -> Roles:
    """Someone who asked as a GM by role may have lost it since, and Discord sends no word."""
    ctx = await read_context(interaction)
    card = ctx.campaign.cards.get(card_id)
    if not isinstance(card, Request) or not card.roles or card.opener in ctx.state.gms:
        return ()
    user_id = ctx.campaign.people[card.opener].user_id or 0
    try:
        member = await fetch_member(interaction, user_id)
    except UNREACHABLE as error:
        has_left = isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER
        return () if has_left else None
    return ctx.campaign.guild_id, *map(int, member["roles"])  # the server's id is @everyone
