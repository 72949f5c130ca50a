"""One character's sheet, with only what the campaign has switched on."""

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.refusals import NoCharacter
from bot.model.state import GameState
from bot.model.text import signed
from bot.queries.arrivals import awaited_by
from bot.queries.cards import OpenCard, open_cards
from bot.queries.inventory import Inventory, holder_named, inventory_of
from bot.rules.holdings.carrying import Load, load
from bot.rules.rule_set import SheetValue, rule_sets_on, stat_values


class Summary(Frozen):
    """A character's numbers, as both the sheet and the party page show them."""

    character: Character
    values: list[list[SheetValue]]  # a list for each rule set, then one of counters
    load: Load | None


class Sheet(Frozen):
    summary: Summary
    skills: list[SheetValue]
    inventory: Inventory
    cards: list[OpenCard]  # the reader's, on a sheet that they play
    awaited: list[str]  # licences, orders, waits and whatever else the clock will bring
    is_selling: bool


def sheet_of(ctx: ReadContext, character: str | None) -> Sheet:
    state, holder = ctx.state, holder_named(ctx, character)
    if holder is None:
        raise NoCharacter(ctx.is_gm)
    cards = open_cards(ctx) if ctx.plays(holder) else []
    return Sheet(
        summary_of(state, holder),
        [
            SheetValue(ctx.campaign.words(name), signed(by))
            for name, by in holder.named_skills.items()
        ],
        inventory_of(ctx, holder),
        [
            each
            for each in cards
            if each.is_readers or each.waits_on_reader or each.is_open_to_reader
        ],
        awaited_by(ctx, holder),
        is_selling(state, holder),
    )


def summary_of(state: GameState, character: Character) -> Summary:
    values = [list(each.sheet_values(state, character)) for each in rule_sets_on(state.rules)]
    counters = (each.stat for each in state.rules.counters)
    if held := [name for name in counters if character.is_person or character[name]]:
        values.append(stat_values(state.rules, character, held))
    return Summary(character, values, load(state, character.id))


def is_selling(state: GameState, character: Character) -> bool:
    return character.project is not None and state.rules.uses("tiers")
