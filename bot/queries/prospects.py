"""One figure for a choice, quick enough to work out for a whole list."""

from fractions import Fraction
from threading import Lock

from cachetools import LRUCache, cached

from bot.model.frozen import Frozen
from bot.model.refusals import Refusal, ShortOf
from bot.model.state import GameState
from bot.rules.economy import Economy, Purchase
from bot.rules.odds import choices
from bot.rules.odds.enumeration import loaded
from bot.rules.odds.forecast import Rule, affordable, forecast
from bot.rules.shops import pricing
from bot.rules.shops.fixed_prices import LacksPart
from bot.rules.shops.pricing import Offer


class Prospect(Frozen):
    chance: Fraction = Fraction(1)  # of a good result
    is_short: bool = False  # the character cannot pay yet
    is_unlicensed: bool = False


def prospect_of(state: GameState, who: int, rule: Rule, kind: object) -> Prospect:
    state, trial, lacking = affordable(state, who, rule)
    # A trial's working shows every target and modifier, so like workings have like chances.
    likeness = kind, state.rules, trial.outcome.steps, trial.outcome.tone
    return Prospect(_success(likeness, state, who, rule), bool(lacking))


def purchase_prospect(state: GameState, purchase: Purchase, economy: Economy) -> Prospect:
    if is_unlicensed := choices.lacks_licence(state, purchase):
        purchase = choices.as_if_licensed(purchase)
    found = prospect_of(state, purchase.buyer, choices.buying(purchase, economy), economy.name)
    return Prospect(found.chance, found.is_short, is_unlicensed)


def offer_prospect(state: GameState, who: int, offer: Offer) -> Prospect | None:
    """None if it is not possible now."""
    purchase = offer.purchase(who)
    try:
        if isinstance(offer.charge, Economy):
            return purchase_prospect(state, purchase, offer.charge)
        if choices.lacks_licence(state, purchase):
            return Prospect(is_unlicensed=True)
        pricing.buy(state, loaded(), offer, purchase)
    except (ShortOf, LacksPart):
        return Prospect(is_short=True)
    except Refusal:
        return None
    return Prospect()


@cached(LRUCache(5_000), key=lambda likeness, *_: likeness, lock=Lock())
def _success(_likeness: object, state: GameState, who: int, rule: Rule) -> Fraction:
    unburdened = state.edit(who, pack={})  # the trial fitted, and weighing a full pack is slow
    return forecast("", unburdened, who, rule).success
