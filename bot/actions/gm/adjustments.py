"""What a GM hands out, takes away and sets."""

from typing import Literal

from bot.engine.action_context import Turn, noted
from bot.engine.typed_options import amount_of, stat_named
from bot.model import limits
from bot.model.frozen import replace, with_key, without
from bot.model.items import Grade, Stack
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Outdated, Refusal, within
from bot.model.stats import STATS, Category, Resource
from bot.model.text import duration, listed, moment, quoted
from bot.rules import clock, loot
from bot.rules.goods import improvements
from bot.rules.goods.friendship import POINTS_PER_ITEM
from bot.rules.odds.enumeration import loaded

MAX_UNCONFIRMED_HOURS = 7 * 24


def subject(turn: Turn, typed: str, *, stash: bool = False) -> int:
    """Authorise a GM, and find whom they mean."""
    turn.require_gm()
    turn.acting = turn.anyone(typed, stash=stash).id
    return turn.acting


def fine(
    turn: Turn,
    character: str,
    action: Literal["grant", "warn", "lift", "revoke"],
    reason: str | None = None,
) -> Ruling:
    who = subject(turn, character)
    table = turn.table
    table.rules.require("goods")
    if action == "grant":
        ruling = improvements.improve(table, who, "fine")
    elif action == "warn":
        ruling = improvements.warn(table, who)
    elif action == "lift":
        ruling = improvements.lift_warning(table, who)
    else:
        if not table[who].fine_warned:
            turn.confirm(
                "{who} has had no warning, and so no chance to prevent this. Revoke anyway?",
                who=table[who],
            )
        ruling = improvements.revoke(table, who)
    return noted(ruling, *turn.reason(reason))


def improve(turn: Turn, character: str, skill: Category) -> Ruling:
    who = subject(turn, character)
    turn.table.rules.require("goods")
    return improvements.improve(turn.table, who, skill)


def give_loot(
    turn: Turn, resource: Resource, amount: float, character: str | None = None, split: bool = False
) -> Ruling:
    turn.require_gm()
    if character is not None and split:
        raise Refusal("Loot goes to one character or is split among the party, not both.")
    party = [member.id for member in turn.table.party]
    receivers = party if character is None else [subject(turn, character, stash=True)]
    halves = amount_of(turn.table, resource, amount, shares=len(party) + 1 if split else 1)
    return loot.loot(turn.table, receivers, resource, halves, split)


def give_item(
    turn: Turn,
    character: str,
    item: str,
    grade: Grade | None = None,
    quantity: int = 1,
    previous_points: int = 0,
) -> Ruling:
    who = subject(turn, character, stash=True)
    within("The quantity", quantity, 1, limits.QUANTITY)
    within("A previous owner's points", previous_points, 0, POINTS_PER_ITEM)
    unit = loot.gift(turn.table, turn.spec(item, secrets=True), grade, previous_points)
    return loot.give(turn.table, who, Stack(unit, quantity))


def take(
    turn: Turn,
    character: str,
    item: str | None = None,
    quantity: int = 1,
    resource: Resource | None = None,
    amount: float | None = None,
) -> Ruling:
    who = subject(turn, character, stash=True)
    if item is not None and resource is None and amount is None:
        return loot.take(turn.table, who, turn.pile(who, item).first(quantity), "loses")
    if item is not None or resource is None or amount is None:
        raise Refusal("Name either an item, or a resource with its amount.")
    return loot.charge(turn.table, who, resource, amount_of(turn.table, resource, amount), "loses")


def set_stat(turn: Turn, character: str, stat: str, value: float) -> Ruling:
    who = subject(turn, character, stash=True)
    found = stat_named(stat)
    if found is None:
        known = (name for name, each in STATS.items() if turn.table.rules.uses(each.module))
        raise Refusal(f"{quoted(stat)} is not a stat. Choose {listed(known, 'or')}.")
    name, about = found
    turn.table.rules.require(about.module)
    return loot.set_stat(turn.table, who, name, about.parse(value))


def advance_time(turn: Turn, days: int = 0, hours: int = 0) -> Ruling:
    turn.require_gm()
    within("Days", days, 0, limits.CLOCK_STEP_DAYS)
    within("Hours", hours, 0, limits.CLOCK_STEP_DAYS * 24)
    return _advance(turn, days * 24 + hours)


def advance_to(turn: Turn, campaign_id: int, hour: int) -> Ruling:
    turn.require_gm()
    if campaign_id != turn.campaign.id:
        raise Refusal("That receipt belongs to another campaign.")
    if hour <= turn.table.clock:
        raise Outdated("The clock has already reached that time.")
    return _advance(turn, hour - turn.table.clock)


def _advance(turn: Turn, hours: int) -> Ruling:
    table = turn.table
    if hours > MAX_UNCONFIRMED_HOURS:
        rolls = clock.advance(table, loaded(), hours).outcome.dice
        turn.confirm(
            "Advance the clock {span}, to {then}? {undo}",
            span=duration(hours),
            then=moment(table.clock + hours),
            undo="It rolls dice for returns, so it cannot be undone."
            if rolls
            else "/gm undo can take it back.",
        )
    return clock.advance(table, turn.dice, hours)


def market(
    turn: Turn,
    state: Literal["open", "closed"] | None = None,
    item: str | None = None,
    supply: Literal["rare", "abundant", "normal"] | None = None,
) -> Ruling:
    turn.require_gm()
    table, news = turn.table, []
    if (item is None) != (supply is None) or not (state or supply):
        raise Refusal("Give the market's state, or an item with its supply.")
    if state:
        table = replace(table, market_open=state == "open")
        news.append(f"The market is {state}")
    if item is not None:
        table.rules.require("tiers")
        spec = turn.spec(item)
        supplies = (
            without(table.supply, spec.key)
            if supply == "normal"
            else with_key(table.supply, spec.key, supply)
        )
        table = replace(table, supply=supplies)
        news.append(f"{spec.name} is {'in normal supply' if supply == 'normal' else supply} here")
    if table == turn.table:
        raise Refusal(f"{'. '.join(news)} already.")
    return Ruling(table, Outcome("market", ". ".join(news)))
