"""Passing things between characters, and to and from the stash."""

from collections.abc import Sequence

from bot.model.frozen import with_key, without
from bot.model.items import Stack
from bot.model.outcome import Dice, Outcome, RuleResult
from bot.model.refusals import Closed, NotOnExpedition, Refusal
from bot.model.state import GameState
from bot.rules.games.score.wealth_die import roll_wealth
from bot.rules.holdings.parcels import Parcel, move
from bot.rules.rule_set import rule_sets_on
from bot.rules.time import waits


def give(state: GameState, giver: int, receiver: int, parcel: Parcel) -> RuleResult:
    _require_two(state, giver, receiver)
    require_giveable(state, parcel.stacks)
    outcome = Outcome(
        "give", f"{state[giver]} gives {parcel.described(state.rules)} to {state[receiver]}"
    )
    return RuleResult(move(state, giver, receiver, parcel), outcome)


def require_giveable(state: GameState, stacks: Sequence[Stack]) -> None:
    for rule_set in rule_sets_on(state.rules):
        if rule_set.permit_giving:
            rule_set.permit_giving(state, stacks)


def put_in_stash(state: GameState, who: int, parcel: Parcel, person: int) -> RuleResult:
    require_open_stash(state)
    state = state.edit_place(stashed_by=with_key(state.place.stashed_by, who, person))
    outcome = Outcome("stash", f"{state[who]} puts {parcel.described(state.rules)} in the stash")
    return RuleResult(move(state, who, state.stash.id, parcel), outcome)


def take_from_stash(state: GameState, who: int, parcel: Parcel, person: int) -> RuleResult:
    require_open_stash(state)
    require_member(state, who)
    state = move(state, state.stash.id, who, parcel)
    if not state.stash.pack and not any(state.stash.stats.values()):
        state = state.edit_place(stashed_by={})
    elif who in state.place.stashed_by:  # this person now uses the stash with this character
        for other in others_who_stashed(state, who, person):
            state = state.edit_place(stashed_by=without(state.place.stashed_by, other))
    return RuleResult(
        state,
        Outcome("stash", f"{state[who]} takes {parcel.described(state.rules)} from the stash"),
    )


def others_who_stashed(state: GameState, who: int, person: int) -> list[int]:
    """The person's other characters whose things may still be in the stash.

    Only the latest would not do: a token deposit by the taker would then wipe the record.
    """
    return [other for other, by in state.place.stashed_by.items() if by == person and other != who]


def require_member(state: GameState, who: int) -> None:
    """On an expedition, what is held in common is for its members alone."""
    if state.expedition and state[who].expedition != state.here:
        raise NotOnExpedition(
            f"{state[who]} is not on {state.expedition}, so cannot take what belongs to it. "
            "Use /expedition join first.",
            who,
        )


def require_open_stash(state: GameState) -> None:
    if state.place.battle:
        raise Closed("The stash is shut during a battle. A GM ends it with /gm battle.", "battle")
    if state.place.stash_locked:
        raise Closed("The stash is locked. A GM opens it with /gm stash.", "lock")


def shared_today(state: GameState, one: int, other: int) -> bool:
    return waits.is_waiting(state, *_share_wait(one, other))


def share_credits(state: GameState, dice: Dice, giver: int, receiver: int) -> RuleResult:
    state.rules.require("score")
    _require_two(state, giver, receiver)
    state, spent = roll_wealth(state, dice, giver, "spend")
    state, gained = roll_wealth(state, dice, receiver, "gain")
    state = waits.start_until_tomorrow(state, *_share_wait(giver, receiver))
    headline = f"{state[giver]} shares credits with {state[receiver]}"
    return RuleResult(state, Outcome("give", headline, steps=(spent, gained)))


def _share_wait(one: int, other: int) -> tuple[int, str]:
    """Whose sheet keeps the pair's wait, and its key: the same whichever of them gives."""
    return min(one, other), f"share {max(one, other)}"


def _require_two(state: GameState, giver: int, receiver: int) -> None:
    if giver == receiver:
        raise Refusal(f"{state[giver]} cannot give to themselves. Name someone else.")
