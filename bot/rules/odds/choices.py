"""The real alternatives in each kind of action, side by side."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import get_args

from bot.model import limits
from bot.model.frozen import replace
from bot.model.items import MAX_VALUE, ItemDefinition, LicenceKind, Stack, first_units
from bot.model.outcome import Dice, Outcome, RuleResult
from bot.model.refusals import Refusal, within
from bot.model.state import GameState
from bot.model.stats import Category
from bot.model.text import listed, titled
from bot.rules.buying import economies
from bot.rules.economy import Economy, Market, Purchase, Sale, Take
from bot.rules.games.goods.search import search
from bot.rules.games.score import group, wealth_die
from bot.rules.games.score.wealth_die import Event
from bot.rules.games.value import licences
from bot.rules.games.value.investments import invest, prospects, wealth_after
from bot.rules.games.value.licences import Unlicensed
from bot.rules.odds import wording
from bot.rules.odds.enumeration import loaded
from bot.rules.odds.forecast import Forecast, Result, Rule, affordable, forecast
from bot.rules.odds.series import in_turn
from bot.rules.rule_set import ECONOMIES
from bot.rules.shops import pricing
from bot.rules.shops.pricing import Offer

TAKES: tuple[Take, ...] = get_args(Take)
MARKETS: tuple[Market, ...] = get_args(Market)


def searching(
    who: int, definition: ItemDefinition, category: Category | None, treasure: bool
) -> Rule:
    return lambda state, dice: search(state, dice, who, definition, category, treasure)


def buying(purchase: Purchase, economy: Economy) -> Rule:
    return lambda state, dice: economies.buy(state, dice, purchase, economy)


def lacks_licence(state: GameState, purchase: Purchase) -> bool:
    try:
        licences.show_licence(state, purchase.buyer, purchase.definition)
    except Unlicensed:
        return purchase.market != "black"
    return False


def as_if_licensed(purchase: Purchase) -> Purchase:
    return replace(purchase, definition=replace(purchase.definition, licence=None))


def searches(
    state: GameState,
    who: int,
    definition: ItemDefinition,
    category: Category | None,
    treasure: bool | None,
) -> Iterator[Forecast]:
    state.rules.require("goods")
    categories: Sequence[Category | None] = (
        [category] if category else definition.category or [None]
    )
    for each in categories:
        usual = (False,) if each in ("fine", None) else (False, True)
        for fancy in usual if treasure is None else (treasure,):
            title = f"Search{f' in {each.title()}' if each else ''}{' with Treasure' * fancy}"
            yield forecast(
                title,
                state,
                who,
                searching(who, definition, each, fancy),
                "for Common or better",
                wording.grade_found,
            )


def purchases(
    state: GameState, purchase: Purchase, economy: Economy, market: Market | None
) -> Iterator[Forecast]:
    who, definition = purchase.buyer, purchase.definition
    listed_at = economy.price_text(state.rules, definition)
    for each in _markets(economy, definition, "black" if purchase.rush else market):
        terms = replace(purchase, market=each)
        title = (
            f"Buy at {economy.cost_text(state.rules, purchase) if purchase.shop else listed_at}"
            if each == "legal"
            else "Buy on the black market"
        )
        if lacks_licence(state, terms):
            yield from applications(state, who, None, definition)
            title, terms = f"{title}, once licensed", as_if_licensed(terms)
        yield from _purchase_by_take(title, state, terms, economy)


def shop_purchases(state: GameState, purchase: Purchase, offer: Offer) -> Iterator[Forecast]:
    if isinstance(offer.charge, Economy):
        yield from purchases(state, purchase, offer.charge, "legal")
        return
    who, title = purchase.buyer, f"Buy for {offer.cost_text(state.rules, purchase.quantity)}"
    if lacks_licence(state, purchase):
        yield from applications(state, who, None, purchase.definition)
        title, purchase = f"{title}, once licensed", as_if_licensed(purchase)
    yield forecast(title, state, who, lambda state, dice: pricing.buy(state, dice, offer, purchase))


def sales(state: GameState, sale: Sale, market: Market | None) -> Iterator[Forecast]:
    economy = ECONOMIES.get(sale.item.economy or "")
    for each in _markets(economy, sale.item.definition, market):
        yield _sale(state, replace(sale, market=each))


def applications(
    state: GameState, who: int, kind: LicenceKind | None, definition: ItemDefinition | None
) -> Iterator[Forecast]:
    state.rules.require("value")
    needed = (definition and definition.licence) or kind

    def applying(title: str, take: Take | None) -> Forecast:
        return forecast(
            title,
            state,
            who,
            lambda state, dice: licences.apply(state, dice, who, kind, definition, take=take),
            "to be granted",
            wording.licence_wait,
        )

    title = f"{titled(needed)} licence" if needed else "Licence"
    rolled, *taken = _roll_or_take(title, applying)
    yield from (rolled, *taken)
    if needed and rolled.chances:
        yield _expediting(state, who, needed)


def investments(state: GameState, who: int, value: int) -> Iterator[Forecast]:
    within("An investment's Value", value, 1, MAX_VALUE)

    def investing(title: str, take: Take | None) -> Forecast:
        return forecast(
            title,
            state,
            who,
            lambda state, dice: invest(state, dice, who, value, take),
            "to succeed",
        )

    rolled, *taken = _roll_or_take(f"Invest at Value {value}", investing)
    yield rolled.noted(prospects(wealth_after(state[who], value), value))
    yield from taken


def wealth_rolls(state: GameState, who: int, event: str | None) -> Iterator[Forecast]:
    state.rules.require("score")
    yield from (_wealth_roll(state, who, each) for each in get_args(Event) if event in (each, None))
    if event == "start" or (event is None and not state[who].has_rolled_wealth):
        yield forecast(
            f"Starting roll, in place of score {state[who]['wealth_score']}",
            state,
            who,
            lambda state, dice: wealth_die.starting_roll(state, dice, who),
            describe=wording.effects_only,
        )


def pooling(state: GameState, members: Sequence[int], definition: ItemDefinition) -> Forecast:
    """Each member rolls apart, so these chances are one to a member and do not add up to 1."""
    title = f"Group purchase by {listed(state[who] for who in members)}"
    if definition.score is None:
        return Forecast(title, notes=(f"A GM must first give {definition.name} a score.",))
    try:
        outcome = group.group_purchase(state, loaded(), members, definition).outcome
    except Refusal as refusal:
        return Forecast(title, notes=(refusal.message,))
    chances = {Result(outcome.verdict, outcome.tone): Fraction(1)}
    one_at_each_score = {state[who]["wealth_score"]: who for who in members}
    rolls = {score: _wealth_roll(state, who, "spend") for score, who in one_at_each_score.items()}
    for who in members:
        for result, chance in rolls[state[who]["wealth_score"]].chances.items():
            if result.shifts:
                chances[replace(result, words=str(state[who]))] = chance
    pooled = outcome.steps[0]
    return Forecast(title, chances, notes=(f"{pooled.label}: {pooled.result}.",))


def _markets(
    economy: Economy | None, definition: ItemDefinition, market: Market | None
) -> Sequence[Market]:
    if market:
        return [market]
    return MARKETS if economy and "market" in economy.options and definition.licence else ["legal"]


def _roll_or_take(title: str, attempt: Callable[[str, Take | None], Forecast]) -> list[Forecast]:
    """Taking a number is worth showing only where rolling could fail."""
    rolled = attempt(title, None)
    if not rolled.chances or rolled.success == 1:
        return [rolled]
    return [rolled, *(replace(attempt(f"Take {take}", take), is_variant=True) for take in TAKES)]


def _purchase_by_take(
    title: str, state: GameState, purchase: Purchase, economy: Economy
) -> list[Forecast]:
    who, quantity = purchase.buyer, purchase.quantity

    def attempt(title: str, take: Take | None) -> Forecast:
        whole = replace(purchase, take=take)
        if quantity == 1 or _rolls(state, who, buying(whole, economy)) < 2:
            return forecast(
                title, state, who, buying(whole, economy), "to succeed", wording.purchase
            )
        one = replace(whole, quantity=1, pay_with=first_units(whole.pay_with, 1))
        pieces = [buying(one, economy)] * quantity
        tally = partial(in_turn, who, pieces, lambda got: f"Bought {got} of {quantity}")
        return forecast(title, state, who, buying(whole, economy), tally=tally)

    return _roll_or_take(title, attempt) if "take" in economy.options else [attempt(title, None)]


def _sale(state: GameState, sale: Sale) -> Forecast:
    who = sale.seller

    def selling(*stacks: Stack) -> Rule:
        return lambda state, dice: economies.sell(state, dice, replace(sale, stacks=stacks))

    title = f"Sell {sale.wares}{' on the black market' * (sale.market == 'black')}"
    whole = selling(*sale.stacks)
    if sale.quantity == 1 or _rolls(state, who, whole) < 2:
        return forecast(title, state, who, whole, describe=wording.proceeds)
    if len(sale.stacks) > limits.MAX_ROLLED_UNITS:
        return Forecast(
            title, notes=(f"Odds cover at most {limits.MAX_ROLLED_UNITS} lots at once.",)
        )
    pieces: list[Rule] = []
    for stack in sale.stacks:
        by_unit = _rolls(state, who, selling(stack)) > 1
        pieces += [selling(Stack(stack.item, 1))] * stack.quantity if by_unit else [selling(stack)]
    return forecast(title, state, who, whole, tally=partial(in_turn, who, pieces, lambda _: "Sold"))


def _rolls(state: GameState, who: int, rule: Rule) -> int:
    try:
        _, trial, _ = affordable(state, who, rule)
    except Refusal:
        return 0
    return sum(bool(step.dice) for step in trial.outcome.steps)


def _wealth_roll(state: GameState, who: int, event: Event) -> Forecast:
    return forecast(
        f"{event.title()} roll at score {state[who]['wealth_score']}",
        state,
        who,
        lambda state, dice: wealth_die.wealth_roll(state, dice, who, event),
        describe=wording.effects_only,
    )


def _expediting(state: GameState, who: int, kind: LicenceKind) -> Forecast:
    def rule(state: GameState, dice: Dice) -> RuleResult:
        hurried, step = licences.expediting(dice, state[who], kind)
        verdict = "to wait hours, not days" if hurried else "for the usual wait"
        return RuleResult(state, Outcome("licence", "", verdict, steps=(step,)))

    return replace(forecast("Expedite", state, who, rule), is_variant=True)
