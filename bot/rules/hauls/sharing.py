"""Emptying a haul: claiming its items, splitting its money, and stashing or leaving the rest."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.model.items import Stack
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.games.goods import rewards
from bot.rules.hauls import contents
from bot.rules.hauls.contents import KIND
from bot.rules.holdings import assets, shares
from bot.rules.holdings.parcels import Parcel


def claim(state: GameState, haul: int, who: int, stacks: Sequence[Stack]) -> RuleResult:
    state = assets.move_items(state, haul, who, stacks)
    for stack in stacks:
        state = rewards.note_given(state, who, stack)
    headline = f"{state[who]} claims {Parcel(stacks).described(state.rules)}"
    return RuleResult(state, Outcome(KIND, headline))


def split(state: GameState, haul: int) -> RuleResult:
    require_split(state, haul)
    return split_what_fits(state, haul)


def require_split(state: GameState, haul: int) -> None:
    shares.require_party(state)
    money = contents.money_of(state, haul)
    if not money:
        raise Refusal("The haul has no money left to split. Claim what is left, or stash it.")
    party = state.party
    if not any(
        assets.room_for(state, holder.id, resource) > 0
        for resource, amount in money.items()
        for holder in (state.stash, *(party if amount >= len(party) else ()))
    ):
        raise Refusal("Neither the party nor the stash can hold any more of it. Spend some first.")


def split_what_fits(state: GameState, haul: int) -> RuleResult:
    """The remainder goes to the stash, and what that cannot hold stays in the haul."""
    state, shared = _share_money(state, haul, contents.money_of(state, haul))
    state, stashed = _stash_money(state, haul)
    remainder = Parcel(amounts=stashed).described(state.rules)
    notes = (
        *(note for share in shared for note in share.notes),
        *sentences(bool(stashed) and f"The remainder, {remainder}, goes to the stash."),
        *_still_held(state, Parcel(amounts=contents.money_of(state, haul))),
    )
    verdict = shares.evenly(shared) or f"Too little to split {len(state.party)} ways"
    return RuleResult(state, Outcome(KIND, "The haul is split", verdict, notes=notes))


def stash_rest(state: GameState, haul: int) -> RuleResult:
    """A haul is a GM's gift, so it goes in even while the stash is shut.

    Nobody could take an untradable counter out again, so that is split first.
    """
    held = contents.contents_of(state, haul)
    personal = {
        resource: amount
        for resource, amount in held.amounts.items()
        if not state.rules.resource(resource).is_tradable
    }
    state, shared = _share_money(state, haul, personal)
    for stack in held.stacks:
        with suppress(Refusal):
            state = assets.move_items(state, haul, state.stash.id, [stack])
    state, _ = _stash_money(state, haul)
    left = contents.contents_of(state, haul)
    if left == held:
        raise Refusal("The stash has no room for what is left. Take something out of it first.")
    verdict, notes = shares.evenly(shared), _still_held(state, left)
    return RuleResult(state, Outcome(KIND, "The rest of the haul is stashed", verdict, notes=notes))


def leave_rest(state: GameState, haul: int) -> RuleResult:
    left = contents.contents_of(state, haul)
    state = assets.lose_items(state, haul, left.stacks)
    for resource, amount in left.amounts.items():
        state = contents.add_money(state, haul, resource, -amount)
    note = f"Left behind: {left.described(state.rules)}"
    return RuleResult(state, Outcome(KIND, "The rest of the haul is left behind", notes=(note,)))


def _share_money(
    state: GameState, haul: int, amounts: Mapping[str, int]
) -> tuple[GameState, list[shares.Shares]]:
    """The remainders stay in the haul."""
    shared = []
    for resource, amount in amounts.items():
        state, share = shares.share_out(state, resource, amount)
        state = contents.add_money(state, haul, resource, share.left - amount)
        shared.append(share)
    return state, shared


def _stash_money(state: GameState, haul: int) -> tuple[GameState, dict[str, int]]:
    """As much as fits, and what that was."""
    stash, moved = state.stash.id, {}
    for resource, amount in contents.money_of(state, haul).items():
        if fits := min(amount, assets.room_for(state, stash, resource)):
            state = assets.gain(state, stash, resource, fits)
            state, moved[resource] = contents.add_money(state, haul, resource, -fits), fits
    return state, moved


def _still_held(state: GameState, left: Parcel) -> tuple[str, ...]:
    note = f"The stash has no room for {left.described(state.rules)}, which stays in the haul."
    return sentences(bool(left.stacks or left.amounts) and note)
