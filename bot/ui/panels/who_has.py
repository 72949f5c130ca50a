"""/party item: who has it."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.campaign import Campaign
from bot.model.text import quoted
from bot.queries import holdings
from bot.queries.holdings import Held
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape
from bot.ui.render.movements import holder_name, runs
from bot.ui.render.receipts import paragraphs


@view
def who_has(ctx: ReadContext, page: int, item: str) -> Page:
    found = holdings.who_has(ctx, item)
    total = sum(each.quantity for each in found)
    here = [line for each in found if each.is_here for line in _lines(ctx.campaign, each)]
    away = [line for each in found if not each.is_here for line in _lines(ctx.campaign, each)]
    lines = paragraphs(
        [f"{total:,} in all" if found else "Nobody has that. `/history item` shows where it went."],
        here,
        ["**Not in the party**", *away] if away else [],
    )
    return paged(escape(f"Who has {quoted(item)}"), lines, page)


def _lines(campaign: Campaign, held: Held) -> Iterator[str]:
    day = campaign.state.day_of(held.holder.id)
    described = [campaign.resolve_references(pile.described(day)) for pile in held.piles]
    more = [f"and {held.left_out:,} more"] if held.left_out else []
    return runs([*described, *more], f"**{escape(holder_name(campaign, held.holder.id))}** · ")
