"""What a rule set declares about itself, so that no shared code needs to know it by name."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.model.character import Character, Role
from bot.model.frozen import Frozen
from bot.model.items import ItemDefinition, NumberColumn, Stack
from bot.model.limits import MAX_PACE
from bot.model.outcome import Dice, Step
from bot.model.state import GameState, Rules
from bot.model.stats import Stat, register_stats
from bot.rules.economy import Economy


class SheetValue(Frozen):
    """One thing that a sheet shows. Short ones share a line."""

    label: str
    value: str = ""
    remark: str = ""
    halves: int | None = None  # an amount of Goods, to be drawn as well


class SheetTrait(Frozen):
    """A field of `Character` that is no number, and has a line on a sheet that is being edited."""

    field: str
    only_for: Role | None = None


class FallenDue(NamedTuple):
    """What passing time brought one character."""

    state: GameState
    steps: Iterable[Step] = ()
    notes: Iterable[str] = ()
    is_awaited: bool = False  # it brought something that their player would want a ping for


def _nothing(*_: object) -> tuple[()]:
    return ()


class RuleSet(Frozen):
    name: str
    title: str  # its heading in /help
    help: tuple[str, ...]  # in markdown; the first line says how to get things
    game: str = ""  # the published game that it comes from
    economy: Economy | None = None  # a way of carrying has none
    stats: dict[str, Stat] = {}
    tags: dict[str, str] = {}  # what each that it gives a rule to means
    columns: dict[str, NumberColumn] = {}  # of the catalogue, beyond ItemDefinition's fields
    # The fields of `Rules` that it reads, each with its range if it is a number.
    house_rules: dict[str, tuple[int, int] | None] = {}

    traits: dict[str, SheetTrait] = {}  # by the label of each one's line
    exported: tuple[str, ...] = ()  # fields of `Character` that an export shows beside its stats
    use_notes: dict[str, str] = {}  # by tag: what the receipt of /use says of such an item
    battle_note: str = ""  # what the start of a battle changes under it
    # The hooks are called only while it is switched on.
    sheet: Callable[[GameState, Character], Iterable[SheetValue]] | None = None  # else its stats
    awaited: Callable[[GameState, Character], Iterable[str]] = _nothing
    item_facts: Callable[[GameState, ItemDefinition, Character | None], Iterable[str]] = _nothing
    # The words by which a search of the catalogue finds an item, beyond its kind and tags.
    search_words: Callable[[ItemDefinition], tuple[str, ...]] = _nothing
    # What to tell someone who wants the item, whichever economy sells it.
    buying_advice: Callable[[ItemDefinition], Iterable[str]] = _nothing
    # What a key of `Character.waits` puts off, given a way to name an item by its key.
    # Empty for a key that is another rule set's.
    describe_wait: Callable[[str, Callable[[str], str]], str] | None = None
    # Refuses a gift or a trade of these items between two characters.
    permit_giving: Callable[[GameState, Sequence[Stack]], None] | None = None
    # Given the character, and the hour from which its clock has just moved.
    on_clock: Callable[[GameState, Dice, int, int], FallenDue] | None = None
    # The hours at which `on_clock` has something for the character, for a real clock to watch.
    due_hours: Callable[[Character], Iterable[int]] | None = None
    # Refuses a lawful purchase under any economy, or returns the state with any licence bound.
    permit_purchase: Callable[[GameState, int, ItemDefinition], GameState] | None = None

    @property
    def has_resources(self) -> bool:
        """If not, what its sales pay is a number that only a character has, and cannot be split."""
        return any(stat.resource for stat in self.stats.values())

    def sheet_values(self, state: GameState, character: Character) -> Iterable[SheetValue]:
        if self.sheet:
            return self.sheet(state, character)
        return stat_values(state.rules, character, self.stats)


RULE_SETS: dict[str, RuleSet] = {}
ECONOMIES: dict[str, Economy] = {}


def register(*rule_sets: RuleSet) -> None:
    """Before any campaign that uses them is played: which ones are on is remembered."""
    for rule_set in rule_sets:
        RULE_SETS[rule_set.name] = rule_set
        register_stats(rule_set.stats)
        if rule_set.economy:
            ECONOMIES[rule_set.name] = rule_set.economy


@lru_cache(maxsize=256)
def rule_sets_on(rules: Rules) -> tuple[RuleSet, ...]:
    return tuple(rule_set for name, rule_set in RULE_SETS.items() if rules.uses(name))


def declared_columns() -> dict[str, NumberColumn]:
    return {name: column for each in RULE_SETS.values() for name, column in each.columns.items()}


def declared_traits() -> dict[str, tuple[SheetTrait, str]]:
    """By label, each with the name of its rule set, which may be switched off."""
    return {
        label: (trait, each.name)
        for each in RULE_SETS.values()
        for label, trait in each.traits.items()
    }


def house_rule_ranges() -> dict[str, tuple[int, int]]:
    declared = (pair for each in RULE_SETS.values() for pair in each.house_rules.items())
    return {"pace": (1, MAX_PACE)} | {name: bounds for name, bounds in declared if bounds}


def stat_values(rules: Rules, character: Character, names: Iterable[str]) -> list[SheetValue]:
    """A holder that is not a person shows only its resources."""
    stats = ((rules.stat(name), character[name]) for name in names)
    return [
        SheetValue(stat.label, stat.figure(amount))
        for stat, amount in stats
        if stat.resource or character.is_person
    ]
