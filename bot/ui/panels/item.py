"""One item's page."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.frozen import replace
from bot.queries.items import ItemInfo, item_info
from bot.ui.core.links import Control, LinkMenu
from bot.ui.core.paging import Page, paged
from bot.ui.panels.player.deal_links import buttons_for_listing
from bot.ui.panels.player.pack import PACK_PROMPT, pile_link
from bot.ui.panels.player.player import Player, player_for
from bot.ui.render.controls import MAX_OPTIONS
from bot.ui.render.escaping import escape
from bot.ui.render.items import item_lines


@view
def item_card(ctx: ReadContext, page: int, item: str, character: str | None = None) -> Page:
    info = item_info(ctx, item, character)
    player = info.inventory and player_for(ctx, info.inventory.holder)
    controls = list(_controls(player, info)) if player else []
    title, lines = escape(info.visible.definition.name), item_lines(ctx.campaign, info)
    return replace(paged(title, lines, page, controls), shareable=info.visible.is_public)


def _controls(player: Player, info: ItemInfo) -> Iterator[Control]:
    listing = player.ctx.catalogue.find(info.visible.definition.name, secrets=False)
    if listing:
        yield from buttons_for_listing(player, listing)
    yield player.home
    if info.held:
        yield LinkMenu(PACK_PROMPT, [pile_link(player, pile) for pile in info.held[:MAX_OPTIONS]])
