"""Ending an expedition, and sharing out what it still holds."""

from collections import Counter
from typing import Literal

from bot.model.character import Character
from bot.model.frozen import replace, without
from bot.model.items import count
from bot.model.outcome import Outcome, Overflow, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.state import STASH, GameState
from bot.model.text import listed, plural
from bot.rules.expeditions.membership import party_note
from bot.rules.holdings import assets
from bot.rules.holdings.shares import Shares, evenly, share_out

ENDED = "expedition_end"

Share = Literal["split", "stash"]


def end(state: GameState, share: Share) -> RuleResult:
    """Items always go to the campaign's stash. So does any money that is not split.

    A counter that cannot be traded is the party's own, so it is split in either case.
    """
    before = state
    if share == "split" and not state.party:
        raise Refusal(f"Nobody is on {state.expedition} to split it between. Choose Stash.")
    for holder in _holders(before):
        state = _bring_items_home(state, holder)
    overflow: tuple[Overflow, ...] = ()
    shared: list[Shares] = []
    for resource, amount in _money(before).items():
        stat = state.rules.resources.get(resource)
        if stat and (share == "split" or not stat.is_tradable):
            state, shares = share_out(state, resource, amount)
            amount = shares.left
            shared.append(shares)
        overflow += assets.overflow_of(state, STASH, resource, amount)
        if amount:
            state, _ = assets.gain_what_fits(state, STASH, resource, amount)
    capped = (note for shares in shared for note in shares.notes)
    notes = sentences(
        party_note(before), *capped, left_behind(state, overflow), _local_shops(before)
    )
    verdict = holdings(before) and (evenly(shared) or "What it held goes to the campaign's stash")
    outcome = Outcome(ENDED, f"{before.expedition} ends", verdict, notes=notes, overflow=overflow)
    return RuleResult(_disband(state, had_holdings=bool(verdict)), outcome)


def holdings(state: GameState) -> str:
    """What the expedition holds in common, in words. It is empty if there is nothing."""
    money = (state.rules.resource(name).labelled(each) for name, each in _money(state).items())
    items = sum(count(holder.pack.values()) for holder in _holders(state))
    return listed([*money, *sentences(items and plural(items, "item"))])


def can_split(state: GameState) -> bool:
    return bool(state.party and _money(state).keys() & state.rules.resources.keys())


def left_behind(state: GameState, overflow: tuple[Overflow, ...]) -> str:
    lost = listed(state.rules.resource(each.resource).labelled(each.amount) for each in overflow)
    return lost and f"Left behind, as the campaign's stash can hold no more: {lost}."


def _local_shops(state: GameState) -> str:
    channel = state.expedition and state.expedition.channel
    shops = listed(shop for shop in state.shops.values() if channel and shop.channel == channel)
    return shops and f"Still open in its channel, until /shop close: {shops}."


def _holders(state: GameState) -> list[Character]:
    here = (each for each in state.characters.values() if each.expedition == state.here)
    return [each for each in here if not each.is_person]


def _money(state: GameState) -> Counter[str]:
    """Also under rules that are switched off, since that hides money and keeps it."""
    held: Counter[str] = Counter()
    for holder in _holders(state):
        for name, amount in holder.stats.items():
            held[state.rules.stat(name).resource] += amount
        if haul := state.hauls.get(holder.id):
            held.update(haul.amounts)
    return +held


def _bring_items_home(state: GameState, holder: Character) -> GameState:
    return assets.move_items(state, holder.id, STASH, list(holder.pack.values()))


def _disband(state: GameState, *, had_holdings: bool) -> GameState:
    characters = {
        who: replace(each, expedition=None) if each.expedition == state.here else each
        for who, each in state.characters.items()
        if each.is_person or each.expedition != state.here
    }
    # Who put things in goes with them, or a player could hand them to their other character.
    stashed_by = state.stashed_by | state.place.stashed_by if had_holdings else state.stashed_by
    expeditions = without(state.expeditions, state.here)
    hauls = {who: haul for who, haul in state.hauls.items() if who in characters}
    return replace(
        state, characters=characters, hauls=hauls, expeditions=expeditions, stashed_by=stashed_by
    )
