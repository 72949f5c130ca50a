"""One item's page."""

from collections.abc import Iterator

from bot.catalogue.piles import Pile, resale
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES
from bot.model.outcome import sentences
from bot.model.text import titled
from bot.queries.items import ItemInfo, item_info
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs


@view
def item_card(ctx: ReadContext, page: int, item: str, character: str | None = None) -> Page:
    info = item_info(ctx, item, character)
    definition = info.visible.definition
    owned = [render_text(ctx.campaign, line) for line in _holdings(info)]
    if info.visible.is_withheld:
        lines = paragraphs(owned, ["Only its holder and the GMs know what it does."])
    else:
        sorts = ", ".join(map(titled, (definition.kind, *definition.tags)))
        lines = paragraphs(
            [escape(line) for line in sentences(definition.about, sorts)],
            owned,
            [escape(line) for line in info.facts],
            [
                f"**{grade}, {GRADE_NAMES[grade]}:** {escape(effect)}" if grade else escape(effect)
                for grade, effect in info.effects.items()
            ],
            [f"**Secret:** {escape(definition.secret_text)}"] if definition.secret_text else [],
        )
    return replace(paged(escape(definition.name), lines, page), shareable=info.visible.is_public)


def _holdings(info: ItemInfo) -> Iterator[str]:
    if inventory := info.inventory:
        for pile in info.held:
            yield f"{inventory.holder} has {pile.described(inventory.day)}; {_resale(pile)}."


def _resale(pile: Pile) -> str:
    parts = pile.by_resale()
    if len(parts) == 1:
        return resale(pile.item)
    return "; ".join(f"{part.quantity:,} {resale(part.item)}" for part in parts)
