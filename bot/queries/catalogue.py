"""Finding items in the catalogue."""

from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.model.items import ItemDefinition
from bot.model.text import name_key
from bot.queries.visibility import Visible, listings
from bot.rules.economies import in_use


def search_catalogue(ctx: ReadContext, search: str, homebrew_only: bool) -> list[Visible]:
    """Shipped items that these rules do not price are left out."""
    wanted, economies = name_key(search[:200]), in_use(ctx.state.rules)
    own = {definition.key for definition in homebrew(ctx.campaign).values()}

    def belongs(definition: ItemDefinition) -> bool:
        if definition.key in own:
            return True
        return not homebrew_only and (
            definition.secret or any(economy.prices(definition) for economy in economies)
        )

    def is_wanted(definition: ItemDefinition) -> bool:
        return not wanted or wanted in definition.key or wanted in map(name_key, _words(definition))

    return [
        each for each in listings(ctx) if belongs(each.definition) and is_wanted(each.definition)
    ]


def _words(definition: ItemDefinition) -> tuple[str, ...]:
    return definition.kind, *definition.tags, *definition.category, *definition.aliases
