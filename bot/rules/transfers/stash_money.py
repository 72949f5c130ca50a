"""Splitting the stash's money among the party."""

from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.holdings import assets, shares
from bot.rules.holdings.parcels import Parcel
from bot.rules.transfers.sharing import require_open_stash


def split(state: GameState, amounts: dict[str, int]) -> RuleResult:
    require_open_stash(state)
    shares.require_party(state)
    stash, shared, left = state.stash.id, [], {}
    for resource, amount in amounts.items():
        state, share = shares.share_out(
            assets.lose(state, stash, resource, amount), resource, amount
        )
        if share.left:
            state, left[resource] = assets.gain(state, stash, resource, share.left), share.left
        shared.append(share)
    kept = Parcel(amounts=left).described(state.rules)
    if left == amounts:
        raise Refusal(
            f"Nobody would gain: {kept} is too little to split {len(state.party)} ways, or the "
            "party can hold no more. /stash take gives it to one."
        )
    notes = (
        *(note for share in shared for note in share.notes),
        *sentences(bool(left) and f"The remainder, {kept}, stays in the stash."),
    )
    outcome = Outcome("stash", "Money from the stash is split", shares.evenly(shared), notes=notes)
    return RuleResult(state, outcome)
