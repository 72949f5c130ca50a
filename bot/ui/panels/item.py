"""One item's card: as someone owns it, or as the catalogue lists it."""

from collections.abc import Iterator

from bot.catalogue.piles import Pile, matches, piles
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, Item, ItemDefinition
from bot.model.outcome import sentences
from bot.model.state import GameState
from bot.model.text import plural, titled
from bot.rules import carrying, equipment
from bot.rules.economies import in_use
from bot.rules.value import weapons
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs


def item_card(ctx: ReadContext, page: int, item: str, character: str | None) -> Page:
    state = ctx.state
    holder = (
        ctx.active_character()
        if character is None
        else ctx.find_character(character, stash=True, retired=True)
    )
    held = _namesakes(holder, item) if holder else []
    definition = held[0].item.definition if held else ctx.definition(item, secrets=ctx.is_gm)
    owned = [
        render_text(
            ctx.campaign, f"{holder} has {pile.described(state.day)}; {_resale(pile.item)}."
        )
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


def _handling(unit: Item) -> str:
    if equipment.is_too_bulky(unit):
        return "Too Bulky to equip"
    hands = equipment.hands_for(unit)
    held = plural(hands, "hand") if hands else "Worn"
    return f"{held}; equipping takes {equipment.time_taken(unit, 'equip')}"


def _resale(item: Item) -> str:
    return (
        f"sells under {item.economy}" if item.economy and not item.is_special else "cannot be sold"
    )


def _facts(state: GameState, definition: ItemDefinition, holder: Character | None) -> Iterator[str]:
    rules, unit = state.rules, Item(definition)
    for economy in in_use(rules):
        if price := economy.price(definition):
            yield f"{economy.name.title()} rules: {price}"
    is_carried = definition.kind != "service"
    facts = {
        f"Special, grade {definition.special}": definition.special,
        f"Search target {definition.target}; short of it, {definition.short}": rules.uses("goods")
        and definition.target,
        f"It is {state.supply.get(definition.key)} here": rules.uses("tiers")
        and definition.key in state.supply,
        f"{plural(definition.uses or 0, 'use')} "
        f"{'a day' if unit.tagged('daily') else 'in all'}": definition.uses,
        f"Works only with {titled(definition.feat or '')}": definition.feat,
        f"Weight {carrying.weight_of(definition)}": rules.uses("weight") and is_carried,
        f"Bulky {definition.bulk}": rules.uses("bulk") and definition.bulk,
        _handling(unit): rules.uses("bulk") and is_carried,
        f"Using it tests {definition.test}. "
        f"{definition.passing and f'If it passes: {definition.passing}'}": rules.uses("goods")
        and definition.test,
    }
    yield from (fact for fact, applies in facts.items() if applies)
    if rules.uses("value"):
        yield from weapons.bonuses(definition, bool(holder and holder.trained))


def _grades(state: GameState, definition: ItemDefinition) -> Iterator[str]:
    if not state.rules.uses("goods"):
        yield from map(escape, sentences(definition.effect_text(None)))
        return
    for grade in GRADES[:4]:
        if effect := definition.effect(grade):
            yield f"**{grade}, {GRADE_NAMES[grade]}:** {escape(effect)}"
