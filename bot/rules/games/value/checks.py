"""The Wealth check, and what a purchase does to Wealth."""

from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.outcome import Dice, Step, Term, roll, sentences, total
from bot.model.refusals import CannotAfford, Refusal
from bot.model.state import GameState
from bot.model.text import duration, signed
from bot.rules.economy import Take
from bot.rules.holdings import assets
from bot.rules.time import waits

COSTLY = 15  # from this Value up, even an affordable purchase costs 1 Wealth
MIN_VALUE_REFUSED_AT_ZERO_WEALTH = 10


class LacksWealth(CannotAfford):
    """No roll could pass the check."""


class CheckResult(Frozen):
    """How a Wealth check went. `delay` is the hours that taking 20 adds, or a failure's wait."""

    paid: bool
    steps: tuple[Step, ...]
    cost: int = 0
    delay: int = 0

    @property
    def notes(self) -> tuple[str, ...]:
        if self.paid:
            return sentences(self.delay and f"Taking 20 takes {duration(self.delay)}.")
        return (f"No Wealth is lost. Try again in {duration(self.delay)}.",)


def d20_check(
    dice: Dice, label: str, terms: tuple[Term, ...], value: int, take: Take | None = None
) -> tuple[bool, Step]:
    rolled = () if take else roll(dice, 20)
    terms = (("taken", take), *terms) if take else terms
    reached = total(rolled) + sum(amount for _, amount in terms)
    success = reached >= value
    return success, Step(
        f"{label}, needs {value}", rolled, terms, reached, "success" if success else "failure"
    )


def wealth_check(
    dice: Dice,
    character: Character,
    value: int,
    take: Take | None = None,
    extra: tuple[Term, ...] = (),
) -> tuple[bool, Step]:
    wealth = character["wealth"]
    terms = (("Wealth", wealth), *extra)
    bonus = sum(amount for _, amount in terms)
    if bonus >= value:
        return True, Step(f"Wealth check, needs {value}", (), terms, bonus, "success, with no roll")
    if wealth == 0 and value >= MIN_VALUE_REFUSED_AT_ZERO_WEALTH:
        raise LacksWealth(f"At Wealth +0, {character} can afford nothing of Value 10 or more.")
    if wealth == 0 and take:
        raise Refusal(f"At Wealth +0, {character} cannot take 10 or 20. Roll instead.")
    if (take or 20) + bonus < value:
        best = f"Taking {take}" if take else "Even a 20"
        short = f"{best} makes {(take or 20) + bonus} for {character}, short of Value {value}."
        if 20 + bonus >= value:
            raise Refusal(f"{short} Roll instead.")
        raise LacksWealth(f"{short} It needs Wealth {signed(wealth + value - 20 - bonus)}.")
    return d20_check(dice, "Wealth check", terms, value, take)


def wealth_swing(dice: Dice, label: str, wealth: int, value: int) -> tuple[int, Step]:
    """The Wealth that buying at this Value costs, which is also what selling at it returns."""
    gap = value - wealth
    rolled = roll(dice, 6, 2 if gap >= 16 else 1 if gap >= 11 else 0)
    candidates = (
        ("for a Value above Wealth", 1 <= gap <= 10),
        ("for Value 15 or more", value >= COSTLY),
    )
    terms = tuple((source, 1) for source, applies in candidates if applies)
    amount = total(rolled) + len(terms)
    if rolled:
        label += f" (Value {gap} above Wealth)"
    return amount, Step(label, rolled, terms, amount)


def least_swing(wealth: int, value: int) -> int:
    return wealth_swing(lambda _: 1, "", wealth, value)[0]


def shift_wealth(state: GameState, who: int, by: int, step: Step) -> tuple[GameState, Step]:
    """The step gains a result if Wealth moved by less than the step's total."""
    after = assets.shift(state, who, "wealth", by)
    now = after[who]["wealth"]
    moved = abs(now - state[who]["wealth"])
    if moved < abs(by):
        step = replace(step, result=f"{moved} in fact, as Wealth stops at {signed(now)}")
    elif moved < (step.total or 0):
        step = replace(step, result=f"cut to {moved}")
    return after, step


def delay_of(character: Character, value: int, take: Take | None) -> int:
    return 20 * value if take == 20 and character["wealth"] < value else 0


def pay(
    state: GameState, dice: Dice, who: int, value: int, take: Take | None, wait: str
) -> tuple[GameState, CheckResult]:
    """Make the check and bear its result. `wait` names what a failure puts off."""
    character = state[who]
    wealth = character["wealth"]
    waits.require_none(state, who, wait)
    delay = delay_of(character, value, take)
    if delay:
        waits.require_none(state, who, waits.SLOW_ORDER, "is still taking 20 on another order")
    success, check = wealth_check(dice, character, value, take)
    if not success:
        return waits.start(state, who, wait, value), CheckResult(False, (check,), delay=value)
    loss, step = wealth_swing(dice, "Wealth lost", wealth, value)
    state, step = shift_wealth(state, who, -loss, step)
    if delay:
        state = waits.start(state, who, waits.SLOW_ORDER, delay)
    return state, CheckResult(True, (check, step), min(loss, wealth), delay)
