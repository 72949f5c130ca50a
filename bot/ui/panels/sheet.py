"""One character's sheet. For whoever may act for them, it is the home panel."""

from collections.abc import Iterator, Sequence

from bot.catalogue.piles import Pile
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.state import GameState
from bot.queries.sheets import Sheet, sheet_of
from bot.rules.games.tiers import project
from bot.ui.core.links import Control
from bot.ui.core.paging import Page, paged
from bot.ui.panels.hauls import waiting_hauls
from bot.ui.panels.player.home import home_controls
from bot.ui.panels.player.loot import hauls_for
from bot.ui.panels.player.market import has_market
from bot.ui.panels.player.pack import pack_menu
from bot.ui.panels.player.player import player_for
from bot.ui.panels.player.stash import stash_controls
from bot.ui.panels.waiting import waiting
from bot.ui.render.characters import UNCLAIMED_ADVICE, number_lines, standing
from bot.ui.render.escaping import render_text
from bot.ui.render.figures import value_lines
from bot.ui.render.receipts import paragraphs

MAX_HAULS = 3  # the newest; Claim loot lists them all
MARKET_CLOSED = "🔒 The market is closed."


@view
def sheet(ctx: ReadContext, page: int, character: str | None = None) -> Page:
    campaign, found = ctx.campaign, sheet_of(ctx, character)
    shown, inventory = found.summary.character, found.inventory
    waits, menus = waiting(campaign, found.cards)
    pack = [render_text(campaign, pile.described(inventory.day)) for pile in inventory.piles]
    lines = paragraphs(
        [render_text(campaign, standing(ctx.state, shown))],
        UNCLAIMED_ADVICE if shown.unclaimed else (),
        [*_notices(ctx, found), *waits],
        list(number_lines(found.summary)),
        list(value_lines(found.skills)),
        [render_text(campaign, line) for line in found.awaited],
        ["**Pack**", *(pack or ["Nothing yet."])],
    )
    drawn = paged(render_text(campaign, _title(ctx.state, shown)), lines, page)
    listed = set(drawn.lines)
    on_page = [pile for pile, line in zip(inventory.piles, pack, strict=True) if line in listed]
    return replace(drawn, controls=_controls(ctx, found, drawn, on_page, menus))


def _notices(ctx: ReadContext, found: Sheet) -> Iterator[str]:
    shown = found.summary.character
    if player := player_for(ctx, shown):
        if not has_market(player):
            yield "⚔️ In battle: there is no market." if ctx.state.place.battle else MARKET_CLOSED
        yield from waiting_hauls(ctx.campaign, hauls_for(player)[-MAX_HAULS:])[0]
    if found.is_selling:
        yield f"⏳ A sale is under way. {project.standing(shown)}."


def _controls(
    ctx: ReadContext, found: Sheet, page: Page, on_page: list[Pile], menus: Sequence[Control]
) -> Sequence[Control]:
    shown, piles = found.summary.character, found.inventory.piles
    if player := player_for(ctx, shown):
        pack = [pack_menu(player, piles, on_page)] if piles else []
        return home_controls(player, [*pack, *menus], page_buttons=1 if page.count == 1 else 3)
    if not shown.is_person and (player := player_for(ctx, ctx.active_character())):
        return list(stash_controls(player, on_page))
    return menus


def _title(state: GameState, holder: Character) -> str:
    if holder.is_person:
        return str(holder)
    return f"The stash of {state.expedition}" if state.expedition else "The party stash"
