"""Picking something from the pack, and the page that offers what fits it."""

from collections.abc import Sequence

from bot.catalogue.piles import Pile
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.frozen import replace
from bot.model.text import name_key, quoted, times
from bot.queries.inventory import inventory_of
from bot.queries.items import held_info
from bot.ui.core.links import Link, LinkMenu
from bot.ui.core.paging import Page, paged
from bot.ui.panels.player.pickers import find_link, picker
from bot.ui.panels.player.pile_links import pile_links
from bot.ui.panels.player.player import Player, leading, player_at
from bot.ui.render.controls import MAX_OPTIONS
from bot.ui.render.escaping import escape
from bot.ui.render.items import item_lines

PACK_PROMPT = "Use, equip, give, stash…"


def pile_link(player: Player, pile: Pile) -> Link:
    call = player.page(held, key=pile.item.appearance.key)
    return Link(times(pile.quantity, pile.typed_name), call)


def pack_menu(player: Player, piles: Sequence[Pile], on_page: Sequence[Pile]) -> LinkMenu:
    """All of a small pack. Of a large one, ways to find the rest, then what the page shows."""
    if len(piles) <= MAX_OPTIONS:
        return LinkMenu(PACK_PROMPT, [pile_link(player, pile) for pile in piles])
    whole = player.page(pack)
    ways = [find_link(whole, "🔎 Find an item…"), Link("🎒 The whole pack…", whole)]
    shown = on_page[: MAX_OPTIONS - len(ways)]
    return LinkMenu(PACK_PROMPT, [*ways, *(pile_link(player, pile) for pile in shown)])


@view(name="pack")
def pack(ctx: ReadContext, page: int, who: int, search: str = "") -> Page:
    player, wanted = player_at(ctx, who), name_key(search)
    found = [pile for pile in ctx.piles(who) if _is_like(pile, wanted)]
    found = [pile for pile in found if pile.item.definition.key == wanted] or found
    if search and len(found) == 1:
        return _pile_page(player, found[0], page)
    advice = "Pick an item." if found else f"Nothing in the pack is like {escape(quoted(search))}."
    buttons = [leading(find_link(player.page(pack))), player.home]
    return picker("Pack", [advice], buttons, found, lambda pile: pile_link(player, pile), page)


@view(name="held")
def held(ctx: ReadContext, page: int, who: int, key: str) -> Page:
    player = player_at(ctx, who)
    for pile in ctx.piles(who):
        if pile.item.appearance.key == key:
            return _pile_page(player, pile, page)
    gone = ["That item has changed, or has left the pack."]
    return Page("Pack", gone, controls=[leading(player.home)], shareable=False)


def _is_like(pile: Pile, wanted: str) -> bool:
    definition = pile.item.definition
    return wanted in name_key(pile.typed_name) or wanted in (definition.kind, *definition.tags)


def _pile_page(player: Player, pile: Pile, page: int) -> Page:
    ctx = player.ctx
    info = held_info(ctx, inventory_of(ctx, player.character), [pile])
    effects = {grade: text for grade, text in info.effects.items() if grade == pile.item.grade}
    lines = item_lines(ctx.campaign, replace(info, effects=effects or info.effects, sources=[]))
    controls = [*pile_links(player, pile), player.home]
    return replace(paged(escape(pile.typed_name), lines, page, controls), shareable=False)
