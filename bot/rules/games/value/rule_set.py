"""The declaration of the `value` rules."""

from collections.abc import Callable, Iterable, Iterator

from bot.model.character import Character
from bot.model.items import ItemDefinition
from bot.model.outcome import Dice
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.model.text import duration, titled
from bot.rules.games.value import investments, licences, weapons
from bot.rules.games.value.economy import ECONOMY
from bot.rules.rule_set import FallenDue, RuleSet, SheetTrait, SheetValue, stat_values
from bot.rules.time import waits

_STATS = {
    "wealth": Stat("Wealth", "value", 0, 100, 5, "bonus", is_earned=True),
    "high_society": Stat("High Society", "value", -10, 50, 0, "bonus"),
}


def _sheet(state: GameState, character: Character) -> Iterator[SheetValue]:
    yield from stat_values(state.rules, character, _STATS)
    yield from (SheetValue(titled(feat)) for feat in character.feats)
    if character.trained:
        yield SheetValue("military training")


def _awaited(state: GameState, character: Character) -> Iterator[str]:
    yield from licences.held_lines(state, character)
    for investment in character.investments.values():
        wait = investment.due - state.hour_of(character.id)
        yield f"📈 Investment of Value {investment.value}, pays in {duration(wait)}"


def _item_facts(
    state: GameState, definition: ItemDefinition, holder: Character | None
) -> Iterator[str]:
    yield from weapons.bonuses(definition, bool(holder and holder.trained))


def _search_words(definition: ItemDefinition) -> tuple[str, ...]:
    return (definition.licence, "licence") if definition.licence else ()


def _buying_advice(definition: ItemDefinition) -> Iterator[str]:
    if definition.licence:
        yield f"Lawful sellers ask for a /licence ({titled(definition.licence)})."


def _describe_wait(key: str, item_name: Callable[[str], str]) -> str:
    match key.split(" "):
        case ["buy", item]:
            return f"Buying {item_name(item)}"
        case ["onhand", item]:
            return f"Looking for {item_name(item)} at home"
        case ["licence", kind, item]:
            return f"{titled(kind)} licence" + (f" for {item_name(item)}" if item else "")
        case ["invest", value]:
            return f"Investing at Value {value}"
    return "Taking 20" if key == waits.SLOW_ORDER else ""


def _settle_what_is_due(state: GameState, dice: Dice, who: int, then: int) -> FallenDue:
    character = state[who]
    if character.retired:
        return FallenDue(state)
    issued = [
        f"{character} is issued the {licences.describe(licence)}."
        for licence in character.licences.values()
        if then < licence.issued_at <= state.hour_of(who)
    ]
    state, returns = investments.pay_returns(state, dice, who)
    return FallenDue(state, returns, issued, bool(issued))


def _due_hours(character: Character) -> Iterable[int]:
    if character.retired or not (character.licences or character.investments):
        return ()
    return (
        *(licence.issued_at for licence in character.licences.values()),
        *(investment.due for investment in character.investments.values()),
    )


VALUE = RuleSet(
    name="value",
    title="Value",
    game="a fantasy game derived from d20 Modern",
    help=(
        "`/buy` rolls d20 + Wealth against the item's Value. Dear things lower your Wealth.",
        "`/licence` gets the papers that restricted things need; the black market asks for none.",
        "`/onhand` finds what you already own, `/invest` pays yearly, `/appraise` prices magic.",
    ),
    economy=ECONOMY,
    stats=_STATS,
    traits={"feats": SheetTrait("feats"), "training": SheetTrait("trained")},
    sheet=_sheet,
    search_words=_search_words,
    buying_advice=_buying_advice,
    describe_wait=_describe_wait,
    awaited=_awaited,
    item_facts=_item_facts,
    on_clock=_settle_what_is_due,
    due_hours=_due_hours,
    permit_purchase=licences.show_licence,
)
