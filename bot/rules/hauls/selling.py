"""Selling what is left of a haul, each item by its own economy's rule."""

from collections.abc import Iterator
from itertools import islice

from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Stack, count
from bot.model.outcome import Dice, Outcome, RuleResult, Step, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import stat_of
from bot.model.text import plural
from bot.rules.buying import economies
from bot.rules.economy import Sale
from bot.rules.games.tiers import project
from bot.rules.hauls import contents
from bot.rules.hauls.sharing import split_what_fits
from bot.rules.holdings import assets, carrying, shares
from bot.rules.odds.enumeration import loaded
from bot.rules.rule_set import ECONOMIES, RULE_SETS

MAX_SALES = 50  # at one press, so that the receipt stays readable


def require_sale(state: GameState, haul: int) -> None:
    shares.require_party(state)
    state.require_market()
    if not any(_sales(state, loaded(), haul, state.party[0].id)):
        raise Refusal("Nothing that is left can be sold from the haul. Claim it or stash it.")


def sell_rest(state: GameState, dice: Dice, haul: int, leader: int) -> RuleResult:
    """The leader haggles, and the haul's money is then split, with what the sales paid."""
    require_sale(state, haul)
    held = count(state[haul].pack.values())
    sales = list(islice(_sales(state, dice, haul, leader), MAX_SALES))
    state = sales[-1].state
    steps = [step for _, sale in sales for step in _working(sale)]
    notes = list(dict.fromkeys(note for _, sale in sales for note in sale.notes))
    left, verdict = count(state[haul].pack.values()), ""
    if contents.money_of(state, haul):
        state, split = split_what_fits(state, haul)
        verdict, notes = split.verdict, [*notes, *split.notes]
    why = f"one press makes {MAX_SALES} sales" if len(sales) == MAX_SALES else "nobody buys it here"
    notes += sentences(left and f"What is left stays in the haul, as {why}.")
    headline = f"The party sells {plural(held - left, 'item')} from the haul"
    return RuleResult(
        state, Outcome(contents.KIND, headline, verdict, "plain", tuple(steps), tuple(notes))
    )


def _working(sale: Outcome) -> tuple[Step, ...]:
    """A lone roll that says what it pays needs no line of its own above it."""
    if len(sale.steps) == 1 and sale.steps[0].result and sale.dice and sale.steps[0].terms:
        return (replace(sale.steps[0], label=sale.headline),)
    return Step(sale.headline, result=sale.verdict), *sale.steps


def _sales(state: GameState, dice: Dice, haul: int, leader: int) -> Iterator[RuleResult]:
    """Each sale that can be made, with the state after it. A refused one has drawn no die."""
    party = state.party
    turn = [member.id for member in party].index(leader)
    licensed = [member for member in party if member.licences]
    for stack in filter(_sells_in_one_step, state[haul].pack.values()):
        # Wealth and Wealth Score cannot be split, so members take turns at those sales.
        takes_turns = not RULE_SETS[stack.item.economy or ""].has_resources
        first = party[turn % len(party)] if takes_turns else state[leader]
        sellers = [first, *(licensed if stack.item.definition.licence else ())]
        for lot in _lots(stack):
            made = (_sold(state, dice, haul, seller, lot) for seller in sellers)
            if (sale := next(filter(None, made), None)) is None:
                break
            state, turn = sale.state, turn + takes_turns
            yield sale


def _sells_in_one_step(stack: Stack) -> bool:
    """Tier 0 items sell only through a project, which one character keeps up over many rolls."""
    return stack.item.economy is not None and not project.can_join(stack.item)


def _lots(stack: Stack) -> Iterator[Stack]:
    size = 1 if ECONOMIES[stack.item.economy or ""].rolls_per_unit_sold else stack.quantity
    return (Stack(stack.item, size) for _ in range(stack.quantity // size))


def _sold(
    state: GameState, dice: Dice, haul: int, seller: Character, lot: Stack
) -> RuleResult | None:
    """The seller acts for the haul: their own load and purse neither limit the sale nor gain."""
    who, rules = seller.id, state.rules
    purse = {stat_of(name): state[who].has(name) for name in _money(state)}
    own, trial = state[who], carrying.without_limit(state)
    trial = trial.edit(who, pack={}, stats=own.stats | dict.fromkeys(purse, 0))
    try:
        trial = assets.move_items(trial, haul, who, [lot])
        trial, outcome = economies.sell(trial, dice, Sale(who, (lot,)))
    except Refusal:
        return None
    for resource in _money(state):
        trial = contents.add_money(trial, haul, resource, trial[who].has(resource))
    trial = trial.edit(who, pack=own.pack, stats=trial[who].stats | purse, strapped=own.strapped)
    return RuleResult(replace(trial, rules=rules), outcome)


def _money(state: GameState) -> list[str]:
    return [name for name, stat in state.rules.resources.items() if stat.module in ECONOMIES]
