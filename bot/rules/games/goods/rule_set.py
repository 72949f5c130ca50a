"""The declaration of the `goods` rules."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.items import ItemDefinition
from bot.model.state import GameState
from bot.model.stats import CATEGORIES, GOOD, GOODS_CAP, IMPROVEMENTS, Stat
from bot.model.text import signed
from bot.rules.games.goods.economy import ECONOMY
from bot.rules.holdings import friendship
from bot.rules.rule_set import RuleSet, SheetValue


def _stats_of(category: str) -> dict[str, Stat]:
    name, is_fine = category.title(), category == "fine"
    start = 0 if is_fine else 2 * GOOD
    return {
        f"{category}_goods": Stat(name, "goods", 0, GOODS_CAP, start, "halves", resource=category),
        f"{category}_skill": Stat(f"{name} skill", "goods", -5, 10, -1 if is_fine else 1, "bonus"),
        f"{category}_improvements": Stat(f"{name} improvements", "goods", 0, IMPROVEMENTS, 0),
    }


def _sheet(state: GameState, character: Character) -> Iterator[SheetValue]:
    for category in CATEGORIES:
        stat, held = state.rules.resource(category), character.has(category)
        skill = f"skill {signed(character[f'{category}_skill'])}" if character.is_person else ""
        yield SheetValue(stat.label, stat.figure(held), skill, halves=held)
    if points := friendship.total_points(character):
        yield SheetValue(f"Friendship Points: {friendship.free_points(character)} free of {points}")
    if character.fine_warned:
        yield SheetValue("⚠️ A Fine Wealth improvement is at risk")


def _item_facts(
    state: GameState, definition: ItemDefinition, holder: Character | None
) -> Iterator[str]:
    if definition.target:
        yield f"Search target {definition.target}; short of it, {definition.short}"
    if definition.test:
        passing = definition.passing and f"If it passes: {definition.passing}"
        yield f"Using it tests {definition.test}. {passing}"


GOODS = RuleSet(
    name="goods",
    title="Goods",
    game="The Kleptonomicon",
    help=(
        "`/search` spends 1 Good and rolls d10 + skill: 7 finds a Common item, 10 an Awesome one.",
        "Then Boost, at ½ Good a point. `/barter` swaps Goods 1 for 1, or 10 for 1 Fine.",
    ),
    economy=ECONOMY,
    stats={name: stat for category in CATEGORIES for name, stat in _stats_of(category).items()},
    tags={
        "consumed": "One use. Once you have used one, you search for more with Advantage.",
        "wield": "It empowers Abilities, and is dropped if its holder is disarmed.",
        "jealous": "A Test with it has 2 Disadvantages, less one for each of your Friendship "
        "Points on it. A Passing Score puts one there.",
    },
    house_rules={"criticals": None},
    use_notes={"wield": "Wielded, it empowers Abilities."},
    sheet=_sheet,
    search_words=lambda definition: definition.category,
    item_facts=_item_facts,
)
