"""How an item reads on its page."""

from collections.abc import Iterator

from bot.catalogue.piles import Pile, resale
from bot.model.campaign import Campaign
from bot.model.items import GRADE_NAMES
from bot.model.outcome import sentences
from bot.model.text import titled
from bot.queries.items import ItemInfo
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs


def item_lines(campaign: Campaign, info: ItemInfo) -> list[str]:
    definition = info.visible.definition
    owned = [render_text(campaign, line) for line in _holdings(info)]
    if info.visible.is_withheld:
        return paragraphs(owned, ["Only its holder and the GMs know what it does."])
    sorts = ", ".join(map(titled, (definition.kind, *definition.tags)))
    return paragraphs(
        [escape(line) for line in sentences(definition.about, sorts)],
        owned,
        [escape(line) for line in info.facts],
        [
            f"**{grade}, {GRADE_NAMES[grade]}:** {escape(effect)}" if grade else escape(effect)
            for grade, effect in info.effects.items()
        ],
        [f"**{escape(tag)}:** {escape(meaning)}" for tag, meaning in info.tags.items()],
        ["**To get one**", *(render_text(campaign, line) for line in info.sources)]
        if info.sources
        else [],
        [f"**Secret:** {escape(definition.secret_text)}"] if definition.secret_text else [],
    )


def _holdings(info: ItemInfo) -> Iterator[str]:
    if inventory := info.inventory:
        for pile in info.held:
            yield f"{inventory.holder} has {pile.described(inventory.day)}; {_resale(pile)}."


def _resale(pile: Pile) -> str:
    parts = pile.by_resale()
    if len(parts) == 1:
        return resale(pile.item)
    return "; ".join(f"{part.quantity:,} {resale(part.item)}" for part in parts)
