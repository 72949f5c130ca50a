"""The controls on a sheet whose character the reader may act for."""

from collections.abc import Iterator, Sequence

from bot.actions.characters import creation
from bot.actions.expeditions import rosters
from bot.actions.shops import shelves
from bot.engine.calls import ViewCall, view_named
from bot.model.frozen import replace
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.panel_controls import workable
from bot.ui.panels.home_link import home_link
from bot.ui.panels.player.barter import barter_link
from bot.ui.panels.player.deal_pages import deal_link
from bot.ui.panels.player.declarations import controls_on, deals_on
from bot.ui.panels.player.exchanges import money_links, trade
from bot.ui.panels.player.fields import companions
from bot.ui.panels.player.loot import loot_buttons
from bot.ui.panels.player.market import has_market
from bot.ui.panels.player.player import Player, leading
from bot.ui.panels.shops import visit_shop
from bot.ui.render.controls import MAX_OPTIONS, Button

ROWS, BUTTONS_PER_ROW = 5, 5
MAX_SHOPS = 6  # in the More menu; the Shops page has them all
MAX_OTHER_CHARACTERS = 4


def home_controls(player: Player, menus: Sequence[Control], page_buttons: int) -> list[Control]:
    """Buttons for as many as fit beside the sheet's own. The rest go in the More menu."""
    buttons = [*_under_way(player), *_main(player)]
    room = (ROWS - len(menus) - 1) * BUTTONS_PER_ROW - page_buttons
    left_over = [each for each in buttons[room:] if isinstance(each, Link)]
    more = LinkMenu("More…", [*left_over, *_minor(player)][:MAX_OPTIONS])
    return [*buttons[:room], *menus, more]


def _under_way(player: Player) -> Iterator[Link | Button]:
    """Plain buttons come first, as only links can move to the More menu."""
    ctx = player.ctx
    declared = [link for each in controls_on(ctx.state.rules) for link in each.under_way(player)]
    yield from sorted([*declared, *loot_buttons(player)], key=lambda each: isinstance(each, Link))
    if ctx.state.expedition and not player.character.expedition:
        joining = player.does("Join the expedition", rosters.join_expedition)
        yield from workable(ctx, [leading(joining)])


def _main(player: Player) -> Iterator[Link]:
    yield from _deals(player, are_minor=False)
    yield from barter_link(player)
    if has_market(player) and (shops := shelves.shops_here(player.ctx)):
        call = ViewCall(visit_shop, {"character": str(player.character)})
        yield Link("Shop" if len(shops) == 1 else "Shops", call)
    if companions(player):
        yield Link("Trade", player.page(trade))


def _deals(player: Player, *, are_minor: bool) -> Iterator[Link]:
    deals = deals_on(player.ctx.state.rules).values()
    for deal in sorted(deals, key=lambda deal: not deal.comes_first):
        if deal.is_minor == are_minor and deal.is_open(player):
            yield deal_link(player, deal)


def _minor(player: Player) -> Iterator[Link]:
    ctx = player.ctx
    yield from _each_shop(player)
    if player.is_active:
        yield Link("Stash", view_named("sheet", {"character": "stash"}))
    yield from money_links(player)
    yield from _deals(player, are_minor=True)
    for each in controls_on(ctx.state.rules):
        yield from workable(ctx, each.minor(player))
    yield Link("Party", view_named("party", {}))
    yield from workable(ctx, _own_characters(player))


def _each_shop(player: Player) -> Iterator[Link]:
    shops = shelves.shops_here(player.ctx) if has_market(player) else []
    for shop in shops[:MAX_SHOPS] if len(shops) > 1 else ():
        call = ViewCall(visit_shop, {"name": str(shop), "character": str(player.character)})
        yield Link(f"Shop: {shelves.name_of(player.ctx, shop)}", call)


def _own_characters(player: Player) -> Iterator[Link]:
    ctx, character = player.ctx, player.character
    name = ctx.name_of(character)
    field = Field("name", "Name", text=name, required=True)
    yield player.does("Rename", creation.rename, Form("Rename", [field], sample={"name": name}))
    if character.owner == ctx.person and not player.is_active:
        yield player.does(f"Make {name} your active character", creation.switch)
    others = [each for each in ctx.played_characters() if each is not character]
    for other in others[:MAX_OTHER_CHARACTERS]:
        yield replace(home_link(other), label=f"Play {ctx.name_of(other)}")
