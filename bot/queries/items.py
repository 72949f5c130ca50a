"""One item, as someone owns it or as the catalogue lists it."""

from collections.abc import Iterator

from bot.catalogue.piles import Pile
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import GRADES, Grade, ItemDefinition
from bot.model.outcome import sentences
from bot.model.state import GameState
from bot.model.text import plural, titled
from bot.queries import visibility
from bot.queries.inventory import Inventory, holder_named, inventory_of
from bot.queries.item_guide import how_to_get, tag_meanings
from bot.rules.buying.economies import has_grades, in_use
from bot.rules.rule_set import rule_sets_on


class ItemInfo(Frozen):
    visible: visibility.Visible
    inventory: Inventory | None
    held: list[Pile]
    facts: list[str]
    effects: dict[Grade | None, str]  # under None where the campaign has no grades
    tags: dict[str, str]  # what each means under these rules
    sources: list[str]  # how to get one


def item_info(ctx: ReadContext, item: str, character: str | None) -> ItemInfo:
    holder = holder_named(ctx, character)
    inventory = inventory_of(ctx, holder) if holder else None
    held = inventory.named(item) if inventory else []
    if inventory and held:
        return held_info(ctx, inventory, held)
    return _info(ctx, visibility.listing(ctx, item), inventory, [])


def held_info(ctx: ReadContext, inventory: Inventory, held: list[Pile]) -> ItemInfo:
    definition = held[0].item.definition
    units = [pile.item for pile in held if pile.item.definition == definition]
    return _info(ctx, visibility.visible(ctx, definition, inventory.holder, units), inventory, held)


def _info(
    ctx: ReadContext, shown: visibility.Visible, inventory: Inventory | None, held: list[Pile]
) -> ItemInfo:
    holder = inventory.holder if inventory else None
    facts = [] if shown.is_withheld else list(_facts(ctx.state, shown.definition, holder))
    effects = _effects(ctx.state, shown.definition)
    tags = tag_meanings(ctx.state.rules, shown.definition)
    return ItemInfo(shown, inventory, held, facts, effects, tags, how_to_get(ctx, shown.definition))


def _effects(state: GameState, definition: ItemDefinition) -> dict[Grade | None, str]:
    effects: dict[Grade | None, str] = {None: definition.effect_text(None)}
    if has_grades(state.rules):
        effects = {grade: definition.effect(grade) for grade in GRADES[:4]}
    return {grade: effect for grade, effect in effects.items() if effect}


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
