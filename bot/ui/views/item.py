"""One item's card: as someone owns it, or as the catalogue lists it."""

from collections.abc import Iterator

from bot.actions.seat import Seat
from bot.catalogue.piles import matches, piles
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, Item, Spec
from bot.model.table import Table
from bot.model.text import plural, titled
from bot.rules import carrying, equipment
from bot.rules.economies import in_use
from bot.rules.value import weapons
from bot.ui.escaping import escape, say
from bot.ui.paging import Page, paged
from bot.ui.receipts import paragraphs


def item_card(seat: Seat, page: int, item: str, character: str | None) -> Page:
    table = seat.table
    holder = (
        seat.active_character()
        if character is None
        else seat.anyone(character, stash=True, retired=True)
    )
    held = matches(piles(holder), item) if holder else []
    spec = held[0].item.spec if held else seat.spec(item, secrets=seat.is_gm)
    owned = [
        say(seat.campaign, f"{holder} has {pile.described(table.day)}; {_resale(pile.item)}.")
        for pile in held
    ]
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
    return replace(paged(escape(spec.name), lines, page), shareable=bool(held) or not spec.secret)


def _resale(item: Item) -> str:
    return (
        f"sells under {item.economy}" if item.economy and not item.is_special else "cannot be sold"
    )


def _facts(table: Table, spec: Spec, holder: Character | None) -> Iterator[str]:
    rules, unit = table.rules, Item(spec)
    for economy in in_use(rules):
        if price := economy.price(spec):
            yield f"{economy.name.title()} rules: {price}"
    hands = equipment.hands_for(unit)
    facts = {
        f"Special, grade {spec.special}": spec.special,
        f"Search target {spec.target}; short of it, {spec.short}": rules.uses("goods")
        and spec.target,
        f"It is {table.supply.get(spec.key)} here": rules.uses("tiers")
        and spec.key in table.supply,
        f"{plural(spec.uses or 0, 'use')} "
        f"{'a day' if unit.tagged('daily') else 'in all'}": spec.uses,
        f"Works only with {titled(spec.feat or '')}": spec.feat,
        f"Weight {carrying.weight_of(spec)}": rules.uses("weight"),
        f"Bulky {spec.bulk}": rules.uses("bulk") and spec.bulk,
        f"{plural(hands, 'hand') if hands else 'Worn'}; equipping takes "
        f"{equipment.time_taken(unit, 'equip')}": rules.uses("bulk"),
        f"Using it tests {spec.test}. "
        f"{spec.passing and f'If it passes: {spec.passing}'}": rules.uses("goods") and spec.test,
    }
    yield from (fact for fact, applies in facts.items() if applies)
    if rules.uses("value"):
        yield from weapons.bonuses(spec, bool(holder and holder.trained))


def _grades(table: Table, spec: Spec) -> Iterator[str]:
    if not table.rules.uses("goods"):
        yield from [escape(spec.common)] * bool(spec.common)
        return
    for grade in GRADES[:4]:
        if effect := spec.effect(grade):
            yield f"**{grade}, {GRADE_NAMES[grade]}:** {escape(effect)}"
