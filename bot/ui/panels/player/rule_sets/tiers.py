"""The controls of the `tiers` rules: trade-ins, bartering and a sale that is under way."""

from collections.abc import Iterator

from bot.queries.forecasts import Question
from bot.ui.core.forms import Form
from bot.ui.core.links import Link
from bot.ui.panels.player.declarations import PanelControls, declare
from bot.ui.panels.player.fields import one_of
from bot.ui.panels.player.market import buy_link
from bot.ui.panels.player.player import Player
from bot.ui.render.controls import Button
from bot.ui.render.receipt_buttons import project_buttons


def _trading_in(player: Player, asked: Question) -> Iterator[Link]:
    listing = player.ctx.catalogue.find(asked.item or "", secrets=False)
    if asked.pay_with or not (listing and listing.tier):
        return
    piles = player.ctx.piles(player.character.id)
    alike = {
        pile.exact_name: pile.typed_name
        for pile in piles
        if pile.item.at_hand and pile.item.definition.tier == listing.tier
    }
    if alike:
        sample = {"pay_with": next(iter(alike))}
        form = Form("Trade in", [one_of("pay_with", "Pay with", alike)], sample=sample)
        yield buy_link(player, asked, "Trade in", form)


def _sale_under_way(player: Player) -> Iterator[Button]:
    if player.character.project:
        yield from project_buttons(player.ctx.state, player.character)


declare(
    "tiers",
    PanelControls(
        more_ways={"buy": _trading_in},
        barters=[("currency", "treasure"), ("treasure", "currency")],
        under_way=_sale_under_way,
    ),
)
