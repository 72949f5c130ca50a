"""Selling for Goods. Items are searched for, and only a shop sells them."""

from bot.model import limits
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, Overflow, RuleResult, Step, sentences, tone_of
from bot.model.refusals import Refusal, within
from bot.model.shops import Price
from bot.model.state import GameState, Rules
from bot.model.stats import GOOD, Category, resource_stat
from bot.model.text import listed, times
from bot.rules.economy import Economy, Payment, Resale, Sale, marked_up
from bot.rules.games.goods.d10 import roll_test
from bot.rules.holdings import assets

HALVES_PAID = {"F": 0, "C": 1, "A": 2, "S": 3}


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return f"1 {listed((name.title() for name in definition.category), 'or')}"


def shop_price(definition: ItemDefinition, markup: int) -> Price:
    """What a search would cost, with no Test."""
    return Price(((definition.category[0], marked_up(GOOD, markup)),))


def describe_markup(markup: int) -> str:
    return f"a price in Goods is {resource_stat('general').figure(marked_up(GOOD, markup))}"


def resale(state: GameState, bought: Stack, payment: Payment) -> Resale | None:
    """It sells in a category of its own that paid for it, and for no more than that."""
    for category in bought.item.definition.category:
        if paid := payment.amounts.get(category):
            return Resale(replace(bought.item, grade="C", category=category), paid)
    return None


def sells_in(item: Item) -> Category:
    return item.category or item.definition.category[0]


def haggle(
    rules: Rules, dice: Dice, seller: Character, item: Item, most: int | None = None
) -> tuple[int, Step]:
    """The Test for one unit, and the halves that it pays. `most` is what a shop charged for it."""
    category = sells_in(item)
    edges = (
        ("made with a Fine Good", int(item.fine_made)),
        ("Superior", int(item.grade == "S")),
        ("Flawed", -int(item.grade == "F")),
    )
    skill = (f"{category.title()} skill", seller[f"{category}_skill"])
    score, step = roll_test(rules, dice, "Sale", (skill,), edges)
    earned = HALVES_PAID[score.grade]
    halves = earned if most is None else min(earned, most)
    pays = f"pays {resource_stat(category).labelled(halves) if halves else 'nothing'}"
    return halves, replace(
        step,
        result=", ".join(sentences(step.result, pays, halves < earned and "as it cost no more")),
    )


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who, category = sale.seller, sells_in(sale.item)
    seller, stat = state[who], resource_stat(category)
    within("The quantity", sale.quantity, 1, limits.MAX_ROLLED_UNITS)
    if not assets.room_for(state, who, category):
        raise Refusal(
            f"{seller} already holds {stat.labelled(stat.high)}, the most there can be, so the "
            "sale would pay nothing. Spend or /barter some first."
        )
    steps, left_behind = [], ""
    overflow: tuple[Overflow, ...] = ()
    for unit in sale.units():
        if not assets.room_for(state, who, category):
            break
        most = assets.refund_share(state, unit) if unit.item.lot else None
        halves, step = haggle(state.rules, dice, seller, unit.item, most)
        state = assets.cash_in(state, who, [unit])
        overflow = assets.overflow_of(state, who, category, halves)
        state, left_behind = assets.gain_what_fits(state, who, category, halves)
        steps.append(step)
    paid = state[who].has(category) - seller.has(category)
    unsold = sale.quantity - len(steps)
    return RuleResult(
        state,
        Outcome(
            "sell",
            f"{seller} sells {times(len(steps), sale.item.label)}",
            f"Sold for {stat.labelled(paid)}" if paid else "Gone, for nothing",
            tone_of(paid),
            tuple(steps),
            sentences(left_behind, unsold and f"{unsold} stayed unsold, as {stat.label} is full."),
            overflow=overflow,
        ),
    )


ECONOMY = Economy(
    name="goods",
    describe_price=describe_price,
    price_columns=("category", "target", "short"),
    sell=sell,
    describe_markup=describe_markup,
    shop_price=shop_price,
    resale=resale,
    usual_grade="C",
    rolls_per_unit_sold=True,
    found_by="/search",
)
