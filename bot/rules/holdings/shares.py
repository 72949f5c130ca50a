"""Dividing an amount evenly among the party."""

from bot.model.frozen import Frozen
from bot.model.outcome import sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.model.text import listed
from bot.rules.holdings import assets

MAX_NAMED = 5


class Shares(Frozen):
    stat: Stat
    each: int
    short: tuple[str, ...]  # the members who could not hold all of theirs
    left: int  # the remainder, and what they could not hold

    @property
    def notes(self) -> tuple[str, ...]:
        who = listed(self.short) if len(self.short) <= MAX_NAMED else f"{len(self.short)} members"
        return sentences(
            bool(self.short)
            and f"{who} could not hold a whole share: the cap is "
            f"{self.stat.labelled(self.stat.high)}."
        )


def require_party(state: GameState) -> None:
    if not state.party:
        how = "on its card" if state.expedition else "with /character create"
        raise Refusal(f"Nobody is in the party here yet. Players join {how}.")


def share_out(state: GameState, resource: str, amount: int) -> tuple[GameState, Shares]:
    """It takes the amount from nobody, and never refuses: the caller accounts for both ends."""
    party = state.party
    each, short = amount // len(party) if party else 0, []
    for member in party:
        kept = min(each, assets.room_for(state, member.id, resource))
        if kept:
            state, amount = assets.gain(state, member.id, resource, kept), amount - kept
        if kept < each:
            short.append(str(member))
    return state, Shares(state.rules.resource(resource), each, tuple(short), amount)


def evenly(shares: list[Shares]) -> str:
    """Such as `12 gp and 1 Grey each`. Empty if nobody had a share."""
    amounts = listed(share.stat.labelled(share.each) for share in shares if share.each)
    return amounts and f"{amounts} each"
