"""The only way that game time passes, and everything that falls due when it does."""

from bot.model import limits
from bot.model.frozen import replace
from bot.model.outcome import Dice, Outcome, RuleResult, Step
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import duration, moment
from bot.rules.rule_set import rule_sets_on


def advance(state: GameState, dice: Dice, hours: int) -> RuleResult:
    if not 1 <= hours <= limits.MAX_CLOCK_STEP_DAYS * 24:
        raise Refusal(
            f"The clock moves forward by 1 hour to {limits.MAX_CLOCK_STEP_DAYS:,} days at a time."
        )
    then = state.clock
    state = replace(state, clock=then + hours)
    steps: list[Step] = []
    notes: list[str] = []
    hooks = [rule_set.on_clock for rule_set in rule_sets_on(state.rules) if rule_set.on_clock]
    for who in state.characters:
        for on_clock in hooks:
            state, rolled, told = on_clock(state, dice, who, then)
            steps += rolled
            notes += told
        state = _drop_ended_waits(state, who)
    headline = f"{duration(hours)} later"
    verdict = f"It is now {moment(state.clock)}"
    return RuleResult(
        state, Outcome("time", headline, verdict, steps=tuple(steps), notes=tuple(notes))
    )


def _drop_ended_waits(state: GameState, who: int) -> GameState:
    waits = {key: until for key, until in state[who].waits.items() if until > state.clock}
    return state if waits == state[who].waits else state.edit(who, waits=waits)
