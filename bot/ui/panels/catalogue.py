"""Browsing the catalogue."""

from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.queries.catalogue import no_match_advice, search_catalogue
from bot.rules.buying.economies import prices
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of
from bot.ui.panels.item import item_card
from bot.ui.panels.player.pickers import find_link
from bot.ui.render.escaping import escape

PER_PAGE = 15


@view
def browse(ctx: ReadContext, page: int, search: str = "", homebrew_only: bool = False) -> Page:
    rules, found = ctx.state.rules, search_catalogue(ctx, search, homebrew_only)
    shown, page, count = page_of(found, page, PER_PAGE)
    lines = [
        f"**{escape(definition.name)}** · {escape(prices(rules, definition)) or 'no price'}"
        for definition in (each.definition for each in shown)
    ]
    lines += [] if lines else [escape(no_match_advice(ctx, search, homebrew_only))]
    names = (each.definition.name for each in shown)
    controls: list[Control] = [
        find_link(ViewCall(browse, {"homebrew_only": homebrew_only})),
        LinkMenu(
            "Open an item…", [Link(name, ViewCall(item_card, {"item": name})) for name in names]
        ),
    ]
    return Page(
        "Catalogue",
        lines,
        page,
        page + 1 < count,
        count,
        controls,
        shareable=all(each.is_name_public for each in shown),
    )
