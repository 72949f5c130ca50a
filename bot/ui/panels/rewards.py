"""Who is due which Special item."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.text import listed
from bot.rules.goods.rewards import outstanding
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import render_text


@view(rule_set="goods")
def rewards(ctx: ReadContext, page: int) -> Page:
    ctx.require_gm()
    lines = []
    for character in ctx.state.party:
        level, owed = character["level"], outstanding(character)
        due = [f"{sort} (level {by})" for by, sort in owed if by <= level]
        coming = [f"next, {sort} by level {by}" for by, sort in owed if by > level]
        state = f"**due {listed(due)}**" if due else coming[0] if coming else "has had them all"
        lines.append(f"{render_text(ctx.campaign, character)}, level {level}: {state}")
    advice = "Tease an item first, then hand it over with /gm give. Levels are set with /gm set."
    return paged("Special items by level", [*lines, "", advice], page)
