"""Who is due which Special item."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.text import listed
from bot.queries.party import rewards_owed
from bot.ui.core.paging import Page, paged
from bot.ui.panels.gm.navigation import back
from bot.ui.render.escaping import render_text


@view(rule_set="goods")
def rewards(ctx: ReadContext, page: int) -> Page:
    lines = []
    for owed in rewards_owed(ctx):
        character, level = owed.character, owed.character["level"]
        due = [f"{sort} (level {by})" for by, sort in owed.due]
        coming = [f"next, {sort} by level {by}" for by, sort in owed.coming]
        state = f"**due {listed(due)}**" if due else coming[0] if coming else "has had them all"
        lines.append(f"{render_text(ctx.campaign, character)}, level {level}: {state}")
    advice = "Tease an item first, then hand it over with /gm give. Levels are set with /gm set."
    return paged("Special items by level", [*lines, "", advice], page, [back()])
