"""What an entry's name and brackets mean in a campaign: a listed item, or a new one."""

from typing import Any

from bot.engine.read_context import ReadContext
from bot.formats.amounts import MONEY
from bot.formats.catalogue.columns import COLUMNS
from bot.formats.lists.entries import MARKS, Items
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition
from bot.model.plurals import singulars
from bot.model.state import GameState
from bot.model.text import listed
from bot.rules.buying import economies
from bot.rules.items import loot


class FoundItems(Items, kw_only=True):
    definition: ItemDefinition
    is_new: bool = False  # the catalogue lacks it, at least on these terms
    is_repriced: bool = False  # it is listed, and new only in its terms
    near_misses: tuple[str, ...] = ()

    @property
    def fields(self) -> dict[str, Any]:
        """Those of the unit that its marks set."""
        return {field: value for mark in self.marks for field, value in MARKS[mark].items()}

    def unit(self, state: GameState) -> Item:
        """As a GM would hand it out, less its note."""
        return replace(loot.gift(state, self.definition), **self.fields)

    def newness(self, state: GameState) -> str:
        """What to say of a new item before it is written."""
        price = economies.prices(state.rules, self.definition)
        kind = "a valuable worth " if self.definition.kind == "valuable" else ""
        near = f". Did you mean {listed(self.near_misses, 'or')}?" if self.near_misses else ""
        if self.is_repriced:
            return f"listed, but not as {kind + price}"
        return f"new, {kind + price if price else 'with no price'}{near}"


def listed_item(ctx: ReadContext, typed: str, secrets: bool) -> ItemDefinition | None:
    found = (ctx.catalogue.find(name, secrets) for name in singulars(typed))
    return next(filter(None, found), None)


def find_items(ctx: ReadContext, items: Items, secrets: bool) -> FoundItems:
    known = listed_item(ctx, items.name, secrets)
    definition = _on_typed_terms(ctx, known or ItemDefinition(items.name), items)
    near = () if known or items.exact else ctx.catalogue.near_misses(items.name, secrets)
    return FoundItems(
        *(getattr(items, field) for field in Items.__struct_fields__),
        definition=definition,
        is_new=definition != known,
        is_repriced=known not in (None, definition),
        near_misses=tuple(each.name for each in near),
    )


def _on_typed_terms(ctx: ReadContext, definition: ItemDefinition, items: Items) -> ItemDefinition:
    """Brackets can price an item. Plain gear that is given a worth in money is a valuable."""
    terms: dict[str, Any] = {}
    for column, price in items.prices.items():
        ctx.state.rules.require("tiers" if column == "tier" else column)
        if price != getattr(definition, column):
            terms[column] = COLUMNS[column].read(column, str(price))
    for mark in items.marks:
        if "category" in MARKS[mark] and mark not in definition.category:
            ctx.state.rules.require("goods")
            terms["category"] = (mark,)
    if terms and definition.kind in ("gear", "junk"):
        terms["kind"] = "valuable" if MONEY in terms else "gear"
    return replace(definition, **terms)
