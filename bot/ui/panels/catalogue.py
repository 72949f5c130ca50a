"""Browsing the catalogue."""

from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.items import ItemDefinition
from bot.model.text import name_key
from bot.rules.economies import in_use, prices
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape

PER_PAGE = 15


@view
def browse(ctx: ReadContext, page: int, search: str, homebrew_only: bool) -> Page:
    rules, wanted = ctx.state.rules, name_key(search[:200])
    own = {definition.key for definition in homebrew(ctx.campaign).values()}
    economies = in_use(rules)

    def belongs(definition: ItemDefinition) -> bool:
        if definition.key in own:
            return True
        return not homebrew_only and (
            definition.secret or any(economy.prices(definition) for economy in economies)
        )

    def is_wanted(definition: ItemDefinition) -> bool:
        words = (definition.kind, *definition.tags, *definition.category, *definition.aliases)
        return wanted in definition.key or wanted in map(name_key, words)

    found = [
        definition
        for definition in ctx.catalogue.definitions(secrets=ctx.is_gm)
        if belongs(definition) and is_wanted(definition)
    ]
    count = max(1, -(-len(found) // PER_PAGE))
    page = min(page, count - 1)
    shown = found[page * PER_PAGE :][:PER_PAGE]
    lines = [
        f"**{escape(definition.name)}** · {escape(prices(rules, definition)) or 'no price'}"
        for definition in shown
    ]
    lines += ["", "/item info tells more of each."] if lines else ["No item matches."]
    return Page(
        "Catalogue",
        lines,
        page,
        page + 1 < count,
        count,
        shareable=not any(definition.secret for definition in shown),
    )
