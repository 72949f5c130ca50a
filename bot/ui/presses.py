"""What the controls on receipts, cards and refusals do."""

from collections.abc import Callable
from functools import partial

from bot.actions import cards, characters, gm, goods, market, wealth
from bot.actions.turn import Action, Intent, intend
from bot.catalogue.columns import COLUMNS
from bot.rules.economies import ECONOMIES
from bot.ui.cards import card_post
from bot.ui.forms import Field, show_form, submitted
from bot.ui.host import Interaction
from bot.ui.play import carry_out, looking, seat_of
from bot.ui.posts import control_id
from bot.ui.replies import reply, retire_controls
from bot.ui.routes import on


def _acts(
    verb: str, action: Action[...], *, once: bool = False, **types: Callable[[str], object]
) -> None:
    """A control whose arguments are simply the action's options. `once` then takes it away."""

    @on(verb)
    async def press(interaction: Interaction, *arguments: str) -> None:
        typed = zip(types.items(), arguments, strict=True)
        await carry_out(
            interaction, Intent(action, {name: read(text) for (name, read), text in typed})
        )
        if once:
            await retire_controls(interaction)


_acts("boost", goods.boost, once=True, who=int, stamp=str, halves=int)
_acts("sale_roll", partial(market.roll_sale, until_paid=False), once=True, who=int, stamp=str)
_acts("sale_until", partial(market.roll_sale, until_paid=True), once=True, who=int, stamp=str)
_acts("sale_quit", market.quit_sale, once=True, who=int, stamp=str)
_acts("join", characters.join)
_acts("advance", gm.advance_to, campaign_id=int, hour=int)
_acts("agree", cards.agree, card_id=str)
_acts("decline", cards.decline, card_id=str)
_acts("withdraw", cards.decline, card_id=str)
_acts("group_join", wealth.join_group, card_id=str)
_acts("group_leave", wealth.leave_group, card_id=str)
_acts("group_add", wealth.add_to_group, card_id=str, character=str)
_acts("group_confirm", wealth.confirm_group, card_id=str, version=int)
_acts("group_cancel", wealth.cancel_group, card_id=str)


@on("sale_more")
async def _ask_what_to_offer(interaction: Interaction, who: str, stamp: str) -> None:
    async with looking(interaction) as seat:
        names = market.could_offer(seat, int(who), stamp)
    fields = [
        # A menu holds 25, so a fuller pack has to be typed from.
        Field("item", "Tier 0 item", choices=names if len(names) <= 25 else (), required=True),
        Field("quantity", "Quantity", "Leave it empty to offer them all"),
    ]
    await show_form(interaction, "Offer more", control_id("sale_offer", who, stamp), fields)


@on("sale_offer")
async def _offer(interaction: Interaction, who: str, stamp: str) -> None:
    await carry_out(
        interaction,
        Intent(market.offer_more, {"who": int(who), "stamp": stamp, **submitted(interaction)}),
    )
    await retire_controls(interaction)


@on("remedy")
async def _remedy(interaction: Interaction, token: str, index: str) -> None:
    await carry_out(interaction, interaction.client.pocket.get(token, once=True)[int(index)].intent)


@on("reopen")
async def _reopen(interaction: Interaction, card_id: str) -> None:
    seat = await seat_of(interaction)
    await reply(
        interaction,
        card_post(seat.campaign, cards.open_card(seat, card_id), ping=False),
        private=True,
    )


@on("price")
async def _ask_price(interaction: Interaction, card_id: str) -> None:
    request = cards.answerable(await seat_of(interaction), card_id)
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
    await carry_out(interaction, intend(cards.price, card_id=card_id, cells=cells, keep=keep))
