"""The chances of an action, with the buttons that take them."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.queries.forecasts import Question
from bot.queries.odds import odds_of
from bot.ui.core.paging import Page, paged
from bot.ui.panels.player.deal_links import buttons_for_odds
from bot.ui.panels.player.player import player_for
from bot.ui.render.escaping import escape
from bot.ui.render.forecasts import forecast_lines


@view
async def odds(
    ctx: ReadContext, page: int, question: Question, character: str | None = None
) -> Page:
    campaign, found = ctx.campaign, await odds_of(ctx, question, character)
    item = f": {found.definition.name}" if found.definition else ""
    title = f"Odds for {campaign.words(found.character.id)}{item}"
    player = player_for(ctx, found.character)
    controls = buttons_for_odds(player, question, found) if player else []
    return paged(escape(title), forecast_lines(campaign, found.forecasts), page, controls)
