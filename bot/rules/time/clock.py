"""The only way that game time passes, and everything that falls due when it does."""

from collections.abc import Iterable, Sequence

from bot.model import limits
from bot.model.frozen import replace
from bot.model.outcome import Dice, Outcome, RuleResult, Step
from bot.model.refusals import Refusal
from bot.model.state import GameState, Rules
from bot.model.text import duration, moment
from bot.rules.rule_set import RuleSet, rule_sets_on
from bot.rules.time import deliveries, real_clock, waits


def advance(state: GameState, dice: Dice, hours: int) -> RuleResult:
    """The campaign's clock catches up with those who are ahead of it, and then takes them along."""
    _require_step(hours)
    after = real_clock.stored(state)
    after = replace(after, clock=after.clock + hours)
    moved = [who for who in state.characters if after.hour_of(who) > state.hour_of(who)]
    outcome = Outcome("time", f"{duration(hours)} later", f"It is now {moment(after.hour)}")
    is_shared = state.rules.clock == "real" or bool(state.expeditions)
    result = _fall_due(
        state, RuleResult(after, outcome), dice, moved, with_clock_hooks(state.rules)
    )
    # At one table, everyone sees the GM move the clock.
    return result if is_shared else RuleResult(result.state, replace(result.outcome, notify=()))


def advance_only(state: GameState, dice: Dice, hours: int, only: Sequence[int]) -> RuleResult:
    """Each of them moves on from their own hour."""
    _require_step(hours)
    after = state
    for who in only:
        after = after.edit(who, hour=state.hour_of(who) + hours)
    reached = [after.hour_of(who) for who in only]
    span = " to ".join(dict.fromkeys(map(moment, (min(reached), max(reached)))))
    outcome = Outcome(
        "time",
        f"{duration(hours)} later, for {whose(state, only)}",
        f"For them it is now {span}",
        notes=(f"The campaign's clock is at {moment(state.hour)}.",),
    )
    return _fall_due(state, RuleResult(after, outcome), dice, only, with_clock_hooks(state.rules))


def whose(state: GameState, only: Sequence[int]) -> str:
    """The one character's name, or else the expedition's, as only its party moves together."""
    return str(state[only[0]] if len(only) == 1 else state.expedition)


def is_anything_due(state: GameState) -> bool:
    """Whether a real clock has passed something since its hour was last stored."""
    return state.elapsed == real_clock.MAX_ELAPSED_HOURS or bool(state.elapsed and _due(state))


def settle(state: GameState, dice: Dice, now: int) -> RuleResult:
    """Store a real clock's hour, and hand over what it has passed."""
    after = real_clock.stored(state)
    if state.elapsed == real_clock.MAX_ELAPSED_HOURS:  # it stood still for the rest of the time
        after = replace(after, clock_time=now)
    result = RuleResult(
        after, Outcome("time", "Time has passed", f"It is now {moment(after.hour)}")
    )
    return _fall_due(state, result, dice, _due(state), _with_due_hours(state))


def with_clock_hooks(rules: Rules) -> list[RuleSet]:
    """The rule sets whose clock hooks run: those switched on, and orders."""
    return [*rule_sets_on(rules), deliveries.ORDERS]


def _require_step(hours: int) -> None:
    if not 1 <= hours <= limits.MAX_CLOCK_STEP_DAYS * 24:
        raise Refusal(
            f"The clock moves forward by 1 hour to {limits.MAX_CLOCK_STEP_DAYS:,} days at a time. "
            "Give the days or the hours."
        )


def _with_due_hours(state: GameState) -> list[RuleSet]:
    return [rule_set for rule_set in with_clock_hooks(state.rules) if rule_set.due_hours]


def _due(state: GameState) -> list[int]:
    hooks = [rule_set.due_hours for rule_set in _with_due_hours(state) if rule_set.due_hours]
    now = state.hour
    found = (
        who
        for due_hours in hooks
        for who, character in state.characters.items()
        for hour in due_hours(character)
        if hour <= now and hour > _settled_until(state, who)
    )
    return list(dict.fromkeys(found))


def _settled_until(state: GameState, who: int) -> int:
    return max(state.clock, state[who].hour)


def _fall_due(
    before: GameState, result: RuleResult, dice: Dice, moved: Iterable[int], rules: list[RuleSet]
) -> RuleResult:
    state, outcome = result
    steps: list[Step] = []
    notes = list(outcome.notes)
    notify: list[int] = []
    hooks = [rule_set.on_clock for rule_set in rules if rule_set.on_clock]
    for who in moved:
        for on_clock in hooks:
            fallen = on_clock(state, dice, who, _settled_until(before, who))
            state = fallen.state
            steps.extend(fallen.steps)
            notes.extend(fallen.notes)
            notify.extend([who] * fallen.is_awaited)
        state = waits.drop_ended(state, who)
    told = replace(outcome, steps=tuple(steps), notes=tuple(notes), notify=tuple(notify))
    return RuleResult(state, told)
