"""One item's card: as someone owns it, or as the catalogue lists it."""

from collections.abc import Iterator

from bot.catalogue.piles import Pile, matches, piles
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, Item, ItemDefinition
from bot.model.outcome import sentences
from bot.model.state import GameState
from bot.model.text import plural, titled
from bot.rules.economies import in_use
from bot.rules.rule_set import rule_sets_on
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs


@view
def item_card(ctx: ReadContext, page: int, item: str, character: str | None) -> Page:
    state = ctx.state
    holder = (
        ctx.active_character()
        if character is None
        else ctx.find_character(character, stash=True, retired=True)
    )
    held = _namesakes(holder, item) if holder else []
    definition = held[0].item.definition if held else ctx.definition(item, secrets=ctx.is_gm)
    day = state.day_of(holder.id) if holder else 0
    owned = [
        render_text(ctx.campaign, f"{holder} has {pile.described(day)}; {_resale(pile.item)}.")
        for pile in held
    ]
    if definition.hidden and not (ctx.is_gm or (holder and ctx.plays(holder))):
        lines = paragraphs(owned, ["Only its holder and the GMs know what it does."])
        return paged(escape(definition.name), lines, page)
    lines = paragraphs(
        [
            escape(line)
            for line in (
                definition.about,
                ", ".join(map(titled, (definition.kind, *definition.tags))),
            )
            if line
        ],
        owned,
        [escape(line) for line in _facts(state, definition, holder)],
        list(_grades(state, definition)),
    )
    is_known = not definition.hidden and (bool(held) or not definition.secret)
    return replace(paged(escape(definition.name), lines, page), shareable=is_known)


def _namesakes(holder: Character, typed: str) -> list[Pile]:
    """The piles that the text means, then the others of the same name."""
    held = piles(holder)
    meant = matches(held, typed)
    keys = {pile.item.definition.key for pile in meant}
    return [
        *meant,
        *(pile for pile in held if pile.item.definition.key in keys and pile not in meant),
    ]


def _resale(item: Item) -> str:
    return (
        f"sells under {item.economy}" if item.economy and not item.is_special else "cannot be sold"
    )


def _facts(state: GameState, definition: ItemDefinition, holder: Character | None) -> Iterator[str]:
    rules = state.rules
    for economy in in_use(rules):
        if economy.prices(definition):
            yield f"{economy.name.title()} rules: {economy.price_text(rules, definition)}"
    period = "a day" if "daily" in definition.tags else "in all"
    yield from sentences(
        definition.special and f"Special, grade {definition.special}",
        definition.uses and f"{plural(definition.uses, 'use')} {period}",
        definition.feat and f"Works only with {titled(definition.feat)}",
    )
    for rule_set in rule_sets_on(rules):
        yield from rule_set.item_facts(state, definition, holder)


def _grades(state: GameState, definition: ItemDefinition) -> Iterator[str]:
    if not state.rules.uses("goods"):
        yield from map(escape, sentences(definition.effect_text(None)))
        return
    for grade in GRADES[:4]:
        if effect := definition.effect(grade):
            yield f"**{grade}, {GRADE_NAMES[grade]}:** {escape(effect)}"
