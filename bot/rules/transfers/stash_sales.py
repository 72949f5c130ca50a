"""Selling what the stash holds."""

from bot.model.frozen import replace
from bot.model.items import Item
from bot.model.outcome import Dice, RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.buying import economies
from bot.rules.economy import Sale
from bot.rules.games.tiers import project
from bot.rules.holdings import assets
from bot.rules.holdings.parcels import Parcel
from bot.rules.rule_set import RULE_SETS
from bot.rules.transfers import sharing


def sell_from_stash(state: GameState, dice: Dice, sale: Sale, person: int) -> RuleResult:
    """The seller haggles, and the stash is paid, unless the pay is such as only a person has."""
    seller = state[sale.seller]
    if not _pays_a_person(sale.item):
        state, outcome = _sell_for_stash(state, dice, sale)
        notes = (f"{seller} makes the sale for the stash.",) if seller.is_person else ()
    elif seller.is_person:
        state, outcome = _take_and_sell(state, dice, sale, person)
        notes = (f"{seller} takes it from the stash, as only a character can gain by this sale.",)
    else:
        raise Refusal(
            f"Only a character can gain by selling {sale.item.name}. Have one /stash take it."
        )
    return RuleResult(state, replace(outcome, notes=(*outcome.notes, *notes)))


def _pays_a_person(item: Item) -> bool:
    """In a Wealth bonus or score, or through a project that takes several rolls."""
    if item.economy is None or item.is_special:
        return False  # it is refused in any case
    return project.can_join(item) or not RULE_SETS[item.economy].has_resources


def _sell_for_stash(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    """The stash borrows the seller's skills for the roll."""
    stash, seller = state.stash, state[sale.seller]
    lent = {
        name: seller[name]
        for name, stat in state.rules.stats.items()
        if not stat.resource and name not in stash.stats
    }
    state = state.edit(stash.id, stats=stash.stats | lent)
    state, outcome = economies.sell(state, dice, replace(sale, seller=stash.id))
    own = {name: value for name, value in state.stash.stats.items() if name not in lent}
    return RuleResult(state.edit(stash.id, stats=own), outcome)


def _take_and_sell(state: GameState, dice: Dice, sale: Sale, person: int) -> RuleResult:
    taken = assets.as_received(sale.stacks, state.stash.id, sale.seller)
    state = sharing.take_from_stash(state, sale.seller, Parcel(sale.stacks), person).state
    return economies.sell(state, dice, replace(sale, stacks=tuple(taken)))
