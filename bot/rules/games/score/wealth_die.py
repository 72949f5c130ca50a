"""The wealth die: rolled whenever credits come or go."""

from typing import Literal

from bot.model.frozen import Frozen
from bot.model.outcome import COIN, HEADS, Dice, Outcome, RuleResult, Step, Tone, dice_name, roll
from bot.model.refusals import Refusal, within
from bot.model.state import GameState
from bot.rules.holdings import assets

Event = Literal["gain", "spend"]
Call = Literal["heads", "tails"]


class WealthLevel(Frozen):
    sides: int
    credit_limit: int


WEALTH_LEVELS = {
    1: WealthLevel(COIN, 1_000),
    2: WealthLevel(4, 2_000),
    3: WealthLevel(6, 5_000),
    4: WealthLevel(8, 10_000),
    5: WealthLevel(10, 50_000),
    6: WealthLevel(12, 100_000),
    7: WealthLevel(20, 1_000_000),
    8: WealthLevel(100, 10_000_000),
}


def die_name(score: int) -> str:
    return dice_name(WEALTH_LEVELS[score].sides)


def score_for(price: int) -> int:
    within("A price in credits", price, 1, WEALTH_LEVELS[max(WEALTH_LEVELS)].credit_limit)
    return next(score for score, level in WEALTH_LEVELS.items() if price <= level.credit_limit)


def roll_wealth(
    state: GameState, dice: Dice, who: int, event: Event, call: Call = "heads"
) -> tuple[GameState, Step]:
    before = state[who]["wealth_score"]
    sides = WEALTH_LEVELS[before].sides
    (die,) = roll(dice, sides)
    label = f"{event.title()} roll for {state[who]}"
    if sides == COIN:
        called_right = (die.face == HEADS) == (call == "heads")
        moves = called_right == (event == "gain")
        label += f", calling {call}"
    else:
        moves = die.face == (sides if event == "gain" else 1)
    state = assets.shift(state, who, "wealth_score", moves * (1 if event == "gain" else -1))
    after = state[who]["wealth_score"]
    result = (
        f"{'rises to' if after > before else 'falls to' if after < before else 'stays at'} {after}"
    )
    return state.edit(who, has_rolled_wealth=True), Step(label, (die,), result=f"score {result}")


def wealth_roll(
    state: GameState, dice: Dice, who: int, event: Event, call: Call = "heads"
) -> RuleResult:
    before = state[who]["wealth_score"]
    state, step = roll_wealth(state, dice, who, event, call)
    headline = f"{state[who]} {'receives' if event == 'gain' else 'spends'} credits"
    return _announce(state, who, before, headline, step)


def starting_roll(state: GameState, dice: Dice, who: int) -> RuleResult:
    character = state[who]
    if character.has_rolled_wealth:
        raise Refusal(
            f"{character} has already rolled for wealth. The starting roll comes once, "
            "before any other."
        )
    (die,) = roll(dice, 6)
    state = assets.set_stat(state, who, "wealth_score", die.face).edit(who, has_rolled_wealth=True)
    headline = f"{character} rolls for starting wealth"
    return _announce(
        state, who, character["wealth_score"], headline, Step("Starting score", (die,))
    )


def _announce(state: GameState, who: int, before: int, headline: str, step: Step) -> RuleResult:
    score = state[who]["wealth_score"]
    tone: Tone = "good" if score > before else "bad" if score < before else "plain"
    verdict = (
        f"Wealth Score {score} ({die_name(score)}, up to {WEALTH_LEVELS[score].credit_limit:,} "
        "credits)"
    )
    return RuleResult(state, Outcome("wealthroll", headline, verdict, tone, (step,)))
