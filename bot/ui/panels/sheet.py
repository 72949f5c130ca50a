"""One character's sheet, showing only what the campaign has on."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.state import GameState
from bot.queries.sheets import sheet_of
from bot.rules.tiers import project
from bot.ui.core.paging import Page, paged
from bot.ui.panels.waiting import waiting
from bot.ui.render.characters import UNCLAIMED_ADVICE, number_lines, standing
from bot.ui.render.escaping import render_text
from bot.ui.render.figures import value_lines
from bot.ui.render.receipt_buttons import project_buttons
from bot.ui.render.receipts import paragraphs


@view
def sheet(ctx: ReadContext, page: int, character: str | None = None) -> Page:
    campaign, state, found = ctx.campaign, ctx.state, sheet_of(ctx, character)
    shown, inventory = found.summary.character, found.inventory
    waits, menus = waiting(campaign, found.cards)
    if found.is_selling:
        waits.append(f"⏳ A sale is under way. {project.standing(shown)}.")
    buttons = project_buttons(state, shown) if found.is_selling and found.may_act else ()
    pack = [render_text(campaign, pile.described(inventory.day)) for pile in inventory.piles]
    lines = paragraphs(
        [render_text(campaign, standing(state, shown))],
        UNCLAIMED_ADVICE if shown.unclaimed else (),
        waits,
        list(number_lines(found.summary)),
        list(value_lines(found.skills)),
        [render_text(campaign, line) for line in found.awaited],
        ["**Pack**", *(pack or ["Nothing yet."])],
    )
    return paged(render_text(campaign, _title(state, shown)), lines, page, [*buttons, *menus])


def _title(state: GameState, holder: Character) -> str:
    if holder.is_person:
        return str(holder)
    return f"The stash of {state.expedition}" if state.expedition else "The party stash"
