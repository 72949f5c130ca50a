"""Selling tier 0 items: a project of repeated checks toward each Currency."""

from collections.abc import Sequence

from bot.model.character import Character, Project
from bot.model.frozen import replace
from bot.model.items import Item, Stack, count, first_units
from bot.model.outcome import Dice, Outcome, Ruling, Step, Tone, sentences
from bot.model.refusals import Outdated, Refusal
from bot.model.state import Table
from bot.model.text import plural
from bot.rules import assets
from bot.rules.tiers.checks import haggle

TARGET = 10
BOUGHT = "bought"  # the lot of every tier 0 item that was bought, since those cost nothing
MOST_ROLLS = 25  # in one go, so that the receipt stays readable


def on_offer(character: Character) -> list[Stack]:
    """What was offered and is still there to sell."""
    offer = character.project.offer if character.project else {}
    held = ((character.pack.get(key), quantity) for key, quantity in offer.items())
    return [Stack(stack.item, min(quantity, stack.quantity)) for stack, quantity in held if stack]


def can_join(item: Item) -> bool:
    is_tier_0 = item.economy == "tiers" and item.spec.tier == 0
    return is_tier_0 and not item.is_special and item.lot != BOUGHT


def not_yet_offered(character: Character) -> list[Item]:
    offer = character.project.offer if character.project else {}
    return [
        stack.item
        for key, stack in character.pack.items()
        if can_join(stack.item) and stack.item.at_hand and stack.quantity > offer.get(key, 0)
    ]


def could_be_paid(character: Character) -> bool:
    """Each point of progress takes one item, so too few can never reach the target."""
    return _progress(character) + count(on_offer(character)) >= TARGET


def require_current(table: Table, who: int, stamp: str) -> None:
    project = table[who].project if who in table.characters else None
    if project is None or project.stamp != stamp:
        raise Outdated("That sale has moved on or ended. /sheet shows where it stands.")


def offer(table: Table, who: int, stacks: Sequence[Stack]) -> Table:
    """Start a project, or add to the one under way."""
    table.rules.require("tiers")
    table.require_market()
    assets.require_at_hand(table, who, stacks)
    character = table[who]
    offered = {stack.item.key: stack.quantity for stack in on_offer(character)}
    for stack in stacks:
        item = stack.item
        if item.lot == BOUGHT:
            spare = count(each for each in stacks if can_join(each.item))
            raise Refusal(
                f"Tier 0 items that were bought cannot be sold, and that covers {item.name}. "
                + (f"Offer at most {spare:,}." if spare else "/item discard gets rid of it.")
            )
        if not can_join(item):
            raise Refusal(f"Only tier 0 items can join this sale, and {item.name} is not one.")
        offered[item.key] = min(
            character.pack[item.key].quantity, offered.get(item.key, 0) + stack.quantity
        )
    progress = _progress(character)
    return table.edit(who, project=Project(table.stamp, offered, progress))


def offer_more(table: Table, who: int, stacks: Sequence[Stack]) -> Ruling:
    after = offer(table, who, stacks)
    added = count(on_offer(after[who])) - count(on_offer(table[who]))
    if not added:
        raise Refusal(f"All of {stacks[0].item.label} is already on offer.")
    headline = f"{table[who]} offers {added:,} more: {stacks[0].item.label}"
    return Ruling(
        after, Outcome("sell", headline, standing(after[who]), subject=stacks[0].item.name)
    )


def press_on(table: Table, dice: Dice, who: int, until_paid: bool = False) -> Ruling:
    table.rules.require("tiers")
    table.require_market()
    seller = table[who]
    if not on_offer(seller):
        raise Refusal("Nothing is left on offer. Offer more, or quit.")
    assets.gain(table, who, "currency", 2)  # refuse now what could overflow
    steps: list[Step] = []
    paid = 0
    while on_offer(table[who]) and not paid and len(steps) < (MOST_ROLLS if until_paid else 1):
        table, step = _roll(table, dice, who)
        steps.append(step)
        paid = table[who]["currency"] - seller["currency"]
    verdict = f"Paid {paid} Currency" if paid else standing(table[who])
    notes = sentences(paid and standing(table[who]) + ".")
    tone: Tone = "good" if paid else "bad" if table[who].strapped > seller.strapped else "plain"
    outcome = Outcome("sell", f"{seller} sells odds and ends", verdict, tone, tuple(steps), notes)
    is_over = not on_offer(table[who]) and not _progress(table[who])
    return Ruling(table.edit(who, project=None) if is_over else table, outcome)


def give_up(table: Table, who: int) -> Ruling:
    progress = _progress(table[who])
    notes = sentences(progress and f"The {progress} progress not yet paid is lost.")
    return Ruling(
        table.edit(who, project=None),
        Outcome("sell", f"{table[who]} packs up the sale", notes=notes),
    )


def standing(character: Character) -> str:
    progress = _progress(character)
    return (
        f"Progress {progress} of {TARGET}, with "
        f"{plural(count(on_offer(character)), 'item')} on offer"
    )


def _progress(character: Character) -> int:
    return character.project.progress if character.project else 0


def _roll(table: Table, dice: Dice, who: int) -> tuple[Table, Step]:
    seller = table[who]
    offered = on_offer(seller)
    margin, step = haggle(table, dice, who, offered[0].item.spec, selling=True)
    gone = first_units(offered, abs(margin))
    progress = _progress(seller) + (count(gone) if margin > 0 else 0)
    paid, progress = divmod(progress, TARGET)
    left = {stack.item.key: stack.quantity for stack in offered}
    for stack in gone:
        left[stack.item.key] -= stack.quantity
    table = assets.gain(assets.lose_items(table, who, gone), who, "currency", paid)
    table = table.edit(
        who,
        project=Project(
            table.stamp, {key: quantity for key, quantity in left.items() if quantity}, progress
        ),
        strapped=table[who].strapped or -margin > count(offered),
    )
    return table, replace(
        step, result=f"{step.result}: {count(gone)} {'sold' if margin >= 0 else 'lost'}"
    )
