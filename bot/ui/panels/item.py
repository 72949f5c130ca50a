"""One item's card: as someone owns it, or as the catalogue lists it."""

from collections.abc import Iterator

from bot.catalogue.piles import Pile, matches, piles
from bot.engine.read_context import Seat
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, Item, Spec
from bot.model.outcome import sentences
from bot.model.state import Table
from bot.model.text import plural, titled
from bot.rules import carrying, equipment
from bot.rules.economies import in_use
from bot.rules.value import weapons
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape, say
from bot.ui.render.receipts import paragraphs


def item_card(seat: Seat, page: int, item: str, character: str | None) -> Page:
    table = seat.table
    holder = (
        seat.active_character()
        if character is None
        else seat.anyone(character, stash=True, retired=True)
    )
    held = _namesakes(holder, item) if holder else []
    spec = held[0].item.spec if held else seat.spec(item, secrets=seat.is_gm)
    owned = [
        say(seat.campaign, f"{holder} has {pile.described(table.day)}; {_resale(pile.item)}.")
        for pile in held
    ]
    if spec.hidden and not (seat.is_gm or (holder and seat.plays(holder))):
        lines = paragraphs(owned, ["Only its holder and the GMs know what it does."])
        return paged(escape(spec.name), lines, page)
    lines = paragraphs(
        [
            escape(line)
            for line in (spec.about, ", ".join(map(titled, (spec.kind, *spec.tags))))
            if line
        ],
        owned,
        [escape(line) for line in _facts(table, spec, holder)],
        list(_grades(table, spec)),
    )
    is_known = not spec.hidden and (bool(held) or not spec.secret)
    return replace(paged(escape(spec.name), lines, page), shareable=is_known)


def _namesakes(holder: Character, typed: str) -> list[Pile]:
    """The piles that the text means, then the others of the same name."""
    held = piles(holder)
    meant = matches(held, typed)
    keys = {pile.item.spec.key for pile in meant}
    return [*meant, *(pile for pile in held if pile.item.spec.key in keys and pile not in meant)]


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


def _facts(table: Table, spec: Spec, holder: Character | None) -> Iterator[str]:
    rules, unit = table.rules, Item(spec)
    for economy in in_use(rules):
        if price := economy.price(spec):
            yield f"{economy.name.title()} rules: {price}"
    is_carried = spec.kind != "service"
    facts = {
        f"Special, grade {spec.special}": spec.special,
        f"Search target {spec.target}; short of it, {spec.short}": rules.uses("goods")
        and spec.target,
        f"It is {table.supply.get(spec.key)} here": rules.uses("tiers")
        and spec.key in table.supply,
        f"{plural(spec.uses or 0, 'use')} "
        f"{'a day' if unit.tagged('daily') else 'in all'}": spec.uses,
        f"Works only with {titled(spec.feat or '')}": spec.feat,
        f"Weight {carrying.weight_of(spec)}": rules.uses("weight") and is_carried,
        f"Bulky {spec.bulk}": rules.uses("bulk") and spec.bulk,
        _handling(unit): rules.uses("bulk") and is_carried,
        f"Using it tests {spec.test}. "
        f"{spec.passing and f'If it passes: {spec.passing}'}": rules.uses("goods") and spec.test,
    }
    yield from (fact for fact, applies in facts.items() if applies)
    if rules.uses("value"):
        yield from weapons.bonuses(spec, bool(holder and holder.trained))


def _grades(table: Table, spec: Spec) -> Iterator[str]:
    if not table.rules.uses("goods"):
        yield from map(escape, sentences(spec.effect_text(None)))
        return
    for grade in GRADES[:4]:
        if effect := spec.effect(grade):
            yield f"**{grade}, {GRADE_NAMES[grade]}:** {escape(effect)}"
