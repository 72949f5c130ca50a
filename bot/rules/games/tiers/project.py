"""Selling tier 0 items: a project of repeated checks toward each Currency."""

from collections.abc import Sequence

from bot.model.character import Character, Project
from bot.model.frozen import replace
from bot.model.items import Item, Stack, count, first_units
from bot.model.outcome import Dice, Outcome, RuleResult, Step, Tone, sentences
from bot.model.places import CAMPAIGN
from bot.model.refusals import Outdated, Refusal
from bot.model.state import GameState
from bot.model.text import plural
from bot.rules.games.tiers.checks import haggle
from bot.rules.holdings import assets

TARGET = 10
BOUGHT = "bought"  # the lot of every tier 0 item that was bought, since those cost nothing
RATE = f"Each item sold is 1 progress, and every {TARGET} progress pays 1 Currency."
STRAPPED = (
    "Strapped: only tier 0 can be tried, and a failure gives nothing. Gaining Currency ends it."
)
MAX_ROLLS = 25  # in one go, so that the receipt stays readable


def on_offer(character: Character) -> list[Stack]:
    """What was offered and is still there to sell."""
    offer = character.project.offer if character.project else {}
    held = ((character.pack.get(key), quantity) for key, quantity in offer.items())
    return [Stack(stack.item, min(quantity, stack.quantity)) for stack, quantity in held if stack]


def can_join(item: Item) -> bool:
    is_tier_0 = item.economy == "tiers" and item.definition.tier == 0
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


def require_current(state: GameState, who: int, stamp: str) -> None:
    project = state[who].project if who in state.characters else None
    if project is None or project.stamp != stamp:
        raise Outdated("That sale has moved on or ended. /sheet shows where it stands.")


def offer(state: GameState, who: int, stacks: Sequence[Stack]) -> GameState:
    """Start a project, or add to the one under way."""
    state.rules.require("tiers")
    state.require_market()
    assets.require_at_hand(state, who, stacks)
    character = state[who]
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
            raise Refusal(
                f"Only tier 0 items can join this sale, and {item.name} is not one. Use /sell for "
                "it."
            )
        offered[item.key] = min(
            character.pack[item.key].quantity, offered.get(item.key, 0) + stack.quantity
        )
    progress = _progress(character)
    return state.edit(who, project=Project(state.stamp, offered, progress, state.here))


def market_of(state: GameState, seller: Character) -> int:
    """The place where the sale began, or the campaign once that expedition is over."""
    place = seller.project.place if seller.project else CAMPAIGN
    return place if place in state.expeditions else CAMPAIGN


def offer_more(state: GameState, who: int, stacks: Sequence[Stack]) -> RuleResult:
    after = offer(state, who, stacks)
    added = count(on_offer(after[who])) - count(on_offer(state[who]))
    if not added:
        raise Refusal(
            f"All of {stacks[0].item.label} is already on offer. Offer something else, or roll "
            "again."
        )
    headline = f"{state[who]} offers {added:,} more: {stacks[0].item.label}"
    return RuleResult(
        after, Outcome("sell", headline, standing(after[who]), subject=stacks[0].item.name)
    )


def roll_checks(state: GameState, dice: Dice, who: int, until_paid: bool = False) -> RuleResult:
    state.rules.require("tiers")
    state.require_market()
    seller = state[who]
    if not on_offer(seller):
        raise Refusal("Nothing is left on offer. Offer more, or quit.")
    assets.gain(state, who, "currency", 2)  # refuse now what could overflow
    steps: list[Step] = []
    paid = 0
    while on_offer(state[who]) and not paid and len(steps) < (MAX_ROLLS if until_paid else 1):
        state, step = _roll(state, dice, who)
        steps.append(step)
        paid = state[who]["currency"] - seller["currency"]
    verdict = f"Paid {paid} Currency" if paid else standing(state[who])
    newly_strapped = state[who].strapped and not seller.strapped
    notes = sentences(
        f"{standing(state[who])}." if paid else RATE,
        newly_strapped and f"More was lost than was on offer, which leaves {seller} {STRAPPED}",
    )
    tone: Tone = "good" if paid else "bad" if newly_strapped else "plain"
    outcome = Outcome("sell", f"{seller} sells odds and ends", verdict, tone, tuple(steps), notes)
    is_over = not on_offer(state[who]) and not _progress(state[who])
    return RuleResult(state.edit(who, project=None) if is_over else state, outcome)


def quit_sale(state: GameState, who: int) -> RuleResult:
    progress = _progress(state[who])
    notes = sentences(progress and f"The {progress} progress not yet paid is lost.")
    return RuleResult(
        state.edit(who, project=None),
        Outcome("sell", f"{state[who]} packs up the sale", notes=notes),
    )


def standing(character: Character) -> str:
    progress = _progress(character)
    return (
        f"Progress {progress} of {TARGET}, with "
        f"{plural(count(on_offer(character)), 'item')} on offer"
    )


def _progress(character: Character) -> int:
    return character.project.progress if character.project else 0


def _roll(state: GameState, dice: Dice, who: int) -> tuple[GameState, Step]:
    seller = state[who]
    offered = on_offer(seller)
    margin, step = haggle(state, dice, who, offered[0].item.definition, selling=True)
    gone = first_units(offered, abs(margin))
    progress = _progress(seller) + (count(gone) if margin > 0 else 0)
    paid, progress = divmod(progress, TARGET)
    left = {stack.item.key: stack.quantity for stack in offered}
    for stack in gone:
        left[stack.item.key] -= stack.quantity
    state = assets.gain(assets.lose_items(state, who, gone), who, "currency", paid)
    state = state.edit(
        who,
        project=Project(
            state.stamp,
            {key: quantity for key, quantity in left.items() if quantity},
            progress,
            state.here,
        ),
        strapped=state[who].strapped or -margin > count(offered),
    )
    return state, replace(
        step, result=f"{step.result}: {count(gone)} {'sold' if margin >= 0 else 'lost'}"
    )
