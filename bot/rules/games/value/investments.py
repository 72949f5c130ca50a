"""Investments, and their yearly return."""

from bot.model.character import Character, Investment
from bot.model.frozen import replace, with_key
from bot.model.items import MAX_VALUE
from bot.model.outcome import Dice, Outcome, RuleResult, Step
from bot.model.refusals import Refusal, within
from bot.model.state import GameState
from bot.model.text import moment, signed
from bot.rules.economy import Take
from bot.rules.games.value import checks
from bot.rules.games.value.multiples import doubled

YEAR = 365 * 24
MAX_HELD = 20


def yearly_return(value: int) -> int:
    return doubled(value, -5)


def prospects(wealth: int, value: int) -> str:
    """What an investment pays someone who has this Wealth once it is bought."""
    figure = yearly_return(value)
    pays = f"Every 365 days it pays like a sale at Value {figure}"
    if checks.least_swing(wealth, figure):
        return f"{pays}."
    return f"{pays}, which returns nothing unless Wealth falls below {signed(figure)}."


def wealth_after(character: Character, value: int) -> int:
    """If it costs the least that it can."""
    return max(0, character["wealth"] - checks.least_swing(character["wealth"], value))


def returns_nothing(character: Character, value: int) -> bool:
    return not checks.least_swing(wealth_after(character, value), yearly_return(value))


def invest(
    state: GameState, dice: Dice, who: int, value: int, take: Take | None = None
) -> RuleResult:
    state.require_market()
    character = state[who]
    within("An investment's Value", value, 1, MAX_VALUE)
    if len(character.investments) >= MAX_HELD:
        raise Refusal(
            f"A character can hold at most {MAX_HELD} investments. /sheet shows when each pays."
        )
    state, payment = checks.pay(state, dice, who, value, take, f"invest {value}")
    due = state.hour_of(who) + payment.delay + YEAR * payment.paid
    outcome = Outcome(
        "buy",
        f"{character} invests at Value {value}",
        "Not this time",
        "bad",
        payment.steps,
        payment.notes,
        due=due,
    )
    if not payment.paid:
        return RuleResult(state, outcome)
    state = state.edit(
        who, investments=with_key(character.investments, state.stamp, Investment(value, due))
    )
    notes = prospects(state[who]["wealth"], value), f"It first falls due on {moment(due)}."
    return RuleResult(
        state, replace(outcome, verdict="Invested", tone="good", notes=(*payment.notes, *notes))
    )


def pay_returns(state: GameState, dice: Dice, who: int) -> tuple[GameState, list[Step]]:
    """In date order, since each return depends on the Wealth that the last one left."""
    held = state[who].investments
    payments = sorted(
        (due, key)
        for key, each in held.items()
        for due in range(each.due, state.hour_of(who) + 1, YEAR)
    )
    steps = []
    for due, key in payments:
        figure = yearly_return(held[key].value)
        gain, step = checks.wealth_swing(
            dice, f"Return of Value {figure} for {state[who]}", state[who]["wealth"], figure
        )
        held = with_key(held, key, replace(held[key], due=due + YEAR))
        state, step = checks.shift_wealth(state.edit(who, investments=held), who, gain, step)
        steps.append(step)
    return state, steps
