"""Buying and selling by tier."""

from bot.model import limits
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, Tone, sentences, tone_of
from bot.model.refusals import CannotAfford, Refusal, within
from bot.model.state import GameState, Rules
from bot.model.stats import resource_stat
from bot.model.text import listed
from bot.rules.buying.supplying import supply
from bot.rules.economy import Economy, Payment, Purchase, Resale, Sale
from bot.rules.games.tiers import project
from bot.rules.games.tiers.checks import haggle
from bot.rules.holdings import assets

MONEY = {1: "currency", 2: "treasure"}
# By tier: what a sale pays on a success, and on a failure.
PAYS = {1: (("currency", 1), ("currency", 0)), 2: (("treasure", 1), ("currency", 5))}


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return f"tier {definition.tier}"


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    buyer, tier = state[who], definition.tier or 0
    within("The quantity", purchase.quantity, 1, limits.MAX_ROLLED_UNITS)
    if buyer.strapped and tier:
        raise CannotAfford(
            f"{buyer} is Strapped, and can try only tier 0 until they gain Currency or sell a "
            "tier 1 item. /catalogue browse search:tier 0 lists those."
        )
    trade_ins = _trade_ins(state, purchase)
    unit = Item(definition, economy="tiers", lot=None if tier else project.BOUGHT)
    trial = state  # refuse now what could not be paid for, or would not fit
    if tier in MONEY and not purchase.pay_with:
        assets.lose(state, who, MONEY[tier], purchase.quantity)
    for trade_in in trade_ins:
        trial = _exchange(trial, purchase, trade_in, unit)

    steps: list[Step] = []
    bought = 0
    for trade_in in trade_ins:
        was_strapped = state[who].strapped
        if was_strapped and tier:
            break
        margin, step = haggle(state, dice, who, definition, selling=False, markup=purchase.markup)
        steps.append(step)
        if margin >= 0 or not was_strapped:
            state = _exchange(state, purchase, trade_in, unit).edit(
                who, strapped=was_strapped or margin < 0
            )
            bought += 1

    newly_strapped = state[who].strapped and not buyer.strapped
    verdict = f"Bought{f' {bought} of {purchase.quantity}' if bought < purchase.quantity else ''}"
    tone: Tone = "plain" if newly_strapped else tone_of(bought)
    notes = sentences(
        newly_strapped and project.STRAPPED,
        len(steps) < purchase.quantity and "The rest were not tried, and cost nothing.",
    )
    if not bought:
        verdict = "Too Strapped to get it"
    return RuleResult(
        state,
        purchase.outcome(state, verdict + ", but Strapped" * newly_strapped, tone, steps, notes),
    )


def _trade_ins(state: GameState, purchase: Purchase) -> list[Item | None]:
    """What pays for each unit: an item, or None for the tier's own money."""
    definition = purchase.definition
    if not purchase.pay_with:
        if definition.tier == 3:
            raise Refusal(
                f"{definition.name} is tier 3, which has no price. Name another tier 3 item in "
                "pay_with."
            )
        return [None] * purchase.quantity
    if not definition.tier:
        raise Refusal(f"{definition.name} is tier 0, so it needs no trade-in. Leave out pay_with.")
    assets.require_at_hand(state, purchase.buyer, purchase.pay_with)
    item = purchase.pay_with[0].item
    is_asset = all(stack.item.economy == "tiers" for stack in purchase.pay_with)
    if not is_asset or item.definition.tier != definition.tier or item.is_special:
        raise Refusal(
            f"The trade-in must be a tier {definition.tier} asset under these rules, and "
            f"{item.name} is not. /item info shows an item's tier."
        )
    return [stack.item for stack in purchase.pay_with for _ in range(stack.quantity)]


def _exchange(state: GameState, purchase: Purchase, trade_in: Item | None, unit: Item) -> GameState:
    if trade_in:
        return supply(state, purchase, Stack(unit, 1), trade_in=[Stack(trade_in, 1)])
    if tier := purchase.definition.tier:
        state = assets.lose(state, purchase.buyer, MONEY[tier], 1)
    return supply(state, purchase, Stack(unit, 1))


def describe_markup(markup: int) -> str:
    return f"a {'penalty' if markup > 0 else 'bonus'} on the check to buy"


def resale(state: GameState, bought: Stack, payment: Payment) -> Resale | None:
    """It is an asset of its tier only if that tier's money paid for it."""
    money = MONEY.get(bought.item.definition.tier or 0, "")
    return Resale(bought.item) if payment.amounts.get(money, 0) >= bought.quantity else None


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who, definition = sale.seller, sale.item.definition
    seller = state[who]
    if definition.tier == 0:
        return project.roll_checks(project.offer(state, who, sale.stacks), dice, who)
    if definition.tier not in PAYS:
        raise Refusal(
            f"{definition.name} is tier 3, which has no price. It can only pay for another, with "
            "/buy."
        )
    within("The quantity", sale.quantity, 1, limits.MAX_ROLLED_UNITS)
    for resource, amount in PAYS[definition.tier]:
        assets.gain(state, who, resource, amount * sale.quantity)  # refuse now what could overflow
    steps = []
    for unit in sale.units():
        margin, step = haggle(state, dice, who, definition, selling=True)
        state = assets.gain(
            assets.lose_items(state, who, [unit]), who, *PAYS[definition.tier][margin < 0]
        )
        steps.append(step)
    if definition.tier == 1:
        state = state.edit(who, strapped=False)
    gains = (
        (resource, state[who].has(resource) - seller.has(resource)) for resource in MONEY.values()
    )
    paid = listed(resource_stat(resource).labelled(amount) for resource, amount in gains if amount)
    verdict = f"Sold for {paid}" if paid else "Gone, for nothing"
    return RuleResult(
        state, Outcome("sell", f"{seller} sells {sale.wares}", verdict, tone_of(paid), tuple(steps))
    )


ECONOMY = Economy(
    name="tiers",
    describe_price=describe_price,
    price_columns=("tier", "bulk", "tags"),
    sell=sell,
    rolls_per_unit_sold=True,
    buy=buy,
    options=("pay_with",),
    describe_markup=describe_markup,
    resale=resale,
)
