"""Buying and selling by tier."""

from bot.model import limits
from bot.model.items import Item, Spec, Stack
from bot.model.outcome import Dice, Outcome, Ruling, Step, Tone, sentences, tone_of
from bot.model.refusals import Refusal, within
from bot.model.state import Table
from bot.model.stats import resource_stat
from bot.model.text import listed
from bot.rules import assets
from bot.rules.economy import Economy, Purchase, Sale
from bot.rules.tiers import project
from bot.rules.tiers.checks import haggle

MONEY = {1: "currency", 2: "treasure"}
# By tier: what a sale pays on a success, and on a failure.
PAYS = {1: (("currency", 1), ("currency", 0)), 2: (("treasure", 1), ("currency", 5))}


def price(spec: Spec) -> str | None:
    return None if spec.tier is None else f"tier {spec.tier}"


def buy(table: Table, dice: Dice, purchase: Purchase) -> Ruling:
    who, spec = purchase.buyer, purchase.spec
    buyer, tier = table[who], spec.tier or 0
    within("The quantity", purchase.quantity, 1, limits.ROLLED_UNITS)
    if buyer.strapped and tier:
        raise Refusal(
            f"{buyer} is Strapped, and can try only tier 0 until they gain Currency or sell a "
            "tier 1 item."
        )
    trade_ins = _trade_ins(table, purchase)
    unit = purchase.stack(Item(spec, economy="tiers", lot=None if tier else project.BOUGHT), 1)
    rehearsal = table  # refuse now what could not be paid for, or would not fit
    if tier in MONEY and not purchase.pay_with:
        assets.lose(table, who, MONEY[tier], purchase.quantity)
    for trade_in in trade_ins:
        rehearsal = _exchange(rehearsal, who, tier, trade_in, unit)

    steps: list[Step] = []
    bought = 0
    for trade_in in trade_ins:
        was_strapped = table[who].strapped
        if was_strapped and tier:
            break
        margin, step = haggle(table, dice, who, spec, selling=False)
        steps.append(step)
        if margin >= 0 or not was_strapped:
            table = _exchange(table, who, tier, trade_in, unit).edit(
                who, strapped=was_strapped or margin < 0
            )
            bought += 1

    newly_strapped = table[who].strapped and not buyer.strapped
    verdict = f"Bought{f' {bought} of {purchase.quantity}' if bought < purchase.quantity else ''}"
    tone: Tone = "plain" if newly_strapped else tone_of(bought)
    notes = sentences(
        newly_strapped
        and "Strapped: only tier 0 can be tried, and a failure gives nothing. Gaining "
        "Currency ends it.",
        len(steps) < purchase.quantity and "The rest were not tried, and cost nothing.",
    )
    if not bought:
        verdict = "Too Strapped to get it"
    return Ruling(
        table,
        purchase.outcome(table, verdict + ", but Strapped" * newly_strapped, tone, steps, notes),
    )


def _trade_ins(table: Table, purchase: Purchase) -> list[Item | None]:
    """What pays for each unit: an item, or None for the tier's own money."""
    spec = purchase.spec
    if not purchase.pay_with:
        if spec.tier == 3:
            raise Refusal(
                f"{spec.name} is tier 3, which has no price. Name another tier 3 item in pay_with."
            )
        return [None] * purchase.quantity
    if not spec.tier:
        raise Refusal(f"{spec.name} is tier 0, so it needs no trade-in. Leave out pay_with.")
    assets.require_at_hand(table, purchase.buyer, purchase.pay_with)
    item = purchase.pay_with[0].item
    if item.economy != "tiers" or item.spec.tier != spec.tier or item.is_special:
        raise Refusal(
            f"The trade-in must be a tier {spec.tier} asset under these rules, and "
            f"{item.name} is not."
        )
    return [stack.item for stack in purchase.pay_with for _ in range(stack.quantity)]


def _exchange(table: Table, who: int, tier: int, trade_in: Item | None, unit: list[Stack]) -> Table:
    if trade_in:
        return assets.repack(table, who, [Stack(trade_in, 1)], unit)
    paid = assets.lose(table, who, MONEY[tier], 1) if tier else table
    return assets.gain_items(paid, who, unit)


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    who, spec = sale.seller, sale.item.spec
    seller = table[who]
    if spec.tier == 0:
        return project.press_on(project.offer(table, who, sale.stacks), dice, who)
    if spec.tier not in PAYS:
        raise Refusal(
            f"{spec.name} is tier 3, which has no price. It can only pay for another, with /buy."
        )
    within("The quantity", sale.quantity, 1, limits.ROLLED_UNITS)
    for resource, amount in PAYS[spec.tier]:
        assets.gain(table, who, resource, amount * sale.quantity)  # refuse now what could overflow
    steps = []
    for unit in sale.units():
        margin, step = haggle(table, dice, who, spec, selling=True)
        table = assets.gain(
            assets.lose_items(table, who, [unit]), who, *PAYS[spec.tier][margin < 0]
        )
        steps.append(step)
    if spec.tier == 1:
        table = table.edit(who, strapped=False)
    gains = (
        (resource, table[who].has(resource) - seller.has(resource)) for resource in MONEY.values()
    )
    paid = listed(resource_stat(resource).spell(amount) for resource, amount in gains if amount)
    verdict = f"Sold for {paid}" if paid else "Gone, for nothing"
    return Ruling(
        table, Outcome("sell", f"{seller} sells {sale.wares}", verdict, tone_of(paid), tuple(steps))
    )


TIERS = Economy(
    name="tiers",
    game="Frameworks Games",
    help=(
        "`/buy` rolls 3d6 against Communication. Tier 1 takes a Currency, tier 2 a Treasure, or "
        "trade in an item. Fail, and you are Strapped.",
        "`/barter` swaps 10 Currency for 1 Treasure, either way.",
    ),
    price=price,
    price_columns=("tier", "bulk", "tags"),
    sell=sell,
    buy=buy,
    options=("pay_with",),
)
