"""The only way that game time passes, and everything that falls due when it does."""

from bot.model import limits
from bot.model.frozen import replace
from bot.model.outcome import Dice, Outcome, RuleResult, Step
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import duration, moment
from bot.rules.value import deliveries, investments
from bot.rules.value.licences import describe


def advance(state: GameState, dice: Dice, hours: int) -> RuleResult:
    if not 1 <= hours <= limits.MAX_CLOCK_STEP_DAYS * 24:
        raise Refusal(
            f"The clock moves forward by 1 hour to {limits.MAX_CLOCK_STEP_DAYS:,} days at a time."
        )
    then = state.clock
    state = replace(state, clock=then + hours)
    steps: list[Step] = []
    notes: list[str] = []
    for who, character in state.characters.items():
        if state.rules.uses("value") and not character.retired:
            notes += [
                f"{character} is issued the {describe(licence)}."
                for licence in character.licences.values()
                if then < licence.issued_at <= state.clock
            ]
            state, arrived = deliveries.deliver(state, who)
            state, returns = investments.pay_returns(state, dice, who)
            notes += arrived
            steps += returns
        if character.project:
            notes.append(f"The sale that {character} had under way is over.")
        state = _lapse(state, who)
    headline = f"{duration(hours)} later"
    verdict = f"It is now {moment(state.clock)}"
    return RuleResult(
        state, Outcome("time", headline, verdict, steps=tuple(steps), notes=tuple(notes))
    )


def _lapse(state: GameState, who: int) -> GameState:
    character = state[who]
    waits = {key: until for key, until in character.waits.items() if until > state.clock}
    if waits == character.waits and not character.project:
        return state
    return state.edit(who, waits=waits, project=None)
