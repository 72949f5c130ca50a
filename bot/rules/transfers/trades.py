"""Two characters swap a parcel each: everything moves, or nothing."""

from bot.model.frozen import Frozen
from bot.model.outcome import Dice, Outcome, RuleResult, Step
from bot.model.refusals import Refusal
from bot.model.state import GameState, Rules
from bot.model.text import listed
from bot.rules.holdings import assets
from bot.rules.holdings.parcels import Parcel
from bot.rules.transfers import sharing


class Side(Frozen):
    """What one character puts in."""

    who: int
    parcel: Parcel
    credits: bool = False  # they are rolled for, never counted

    def described(self, rules: Rules) -> str:
        has_parcel = self.parcel.stacks or self.parcel.amounts or not self.credits
        return listed(
            [*[self.parcel.described(rules)] * bool(has_parcel), *["credits"] * self.credits]
        )


def trade(state: GameState, dice: Dice, one: Side, other: Side) -> RuleResult:
    if one.who == other.who:
        raise Refusal(f"{state[one.who]} cannot trade with themselves. Name someone else.")
    if one.credits and other.credits:
        raise Refusal("Credits can be on only one side of a trade. Take them off the other.")
    headline = f"{state[one.who]} trades with {state[other.who]}"
    verdict = f"{one.described(state.rules)} for {other.described(state.rules)}"
    state = _swap(state, one, other)
    steps: tuple[Step, ...] = ()
    for giver, receiver in ((one, other), (other, one)):
        if giver.credits:
            state, shared = sharing.share_credits(state, dice, giver.who, receiver.who)
            steps = shared.steps
    return RuleResult(state, Outcome("trade", headline, verdict, steps=steps))


def withdraw_side(state: GameState, side: Side) -> GameState:
    """The state with the side's amounts taken. It refuses whatever a gift of the side would."""
    sharing.require_giveable(state, side.parcel.stacks)
    assets.require_at_hand(state, side.who, side.parcel.stacks)
    for resource, amount in side.parcel.amounts.items():
        state = assets.hand_over(state, side.who, resource, amount)
    return state


def _swap(state: GameState, one: Side, other: Side) -> GameState:
    """Both let go before either receives, so caps and capacity judge the net change."""
    state = withdraw_side(withdraw_side(state, one), other)
    for giver, receiver in ((one, other), (other, one)):
        arriving = assets.as_received(giver.parcel.stacks, giver.who, receiver.who)
        state = assets.repack(state, receiver.who, receiver.parcel.stacks, arriving)
        for resource, amount in giver.parcel.amounts.items():
            state = assets.gain(state, receiver.who, resource, amount)
    return state
