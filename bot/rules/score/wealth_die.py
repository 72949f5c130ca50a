"""The wealth die: rolled whenever credits come or go."""

from typing import Literal

from bot.model.frozen import Frozen
from bot.model.outcome import COIN, HEADS, Dice, Outcome, Ruling, Step, Tone, dice_name, roll
from bot.model.refusals import Refusal, within
from bot.model.state import Table
from bot.rules import assets

Event = Literal["gain", "spend"]
Call = Literal["heads", "tails"]


class Rung(Frozen):
    sides: int
    credit_limit: int


LADDER = {
    1: Rung(COIN, 1_000),
    2: Rung(4, 2_000),
    3: Rung(6, 5_000),
    4: Rung(8, 10_000),
    5: Rung(10, 50_000),
    6: Rung(12, 100_000),
    7: Rung(20, 1_000_000),
    8: Rung(100, 10_000_000),
}


def die_name(score: int) -> str:
    return dice_name(LADDER[score].sides)


def score_for(price: int) -> int:
    within("A price in credits", price, 1, LADDER[max(LADDER)].credit_limit)
    return next(score for score, rung in LADDER.items() if price <= rung.credit_limit)


def roll_wealth(
    table: Table, dice: Dice, who: int, event: Event, call: Call = "heads"
) -> tuple[Table, Step]:
    before = table[who]["wealth_score"]
    sides = LADDER[before].sides
    (die,) = roll(dice, sides)
    label = f"{event.title()} roll for {table[who]}"
    if sides == COIN:
        called_right = (die.face == HEADS) == (call == "heads")
        moves = called_right == (event == "gain")
        label += f", calling {call}"
    else:
        moves = die.face == (sides if event == "gain" else 1)
    table = assets.shift(table, who, "wealth_score", moves * (1 if event == "gain" else -1))
    after = table[who]["wealth_score"]
    result = (
        f"{'rises to' if after > before else 'falls to' if after < before else 'stays at'} {after}"
    )
    return table.edit(who, has_rolled_wealth=True), Step(label, (die,), result=f"score {result}")


def wealth_roll(table: Table, dice: Dice, who: int, event: Event, call: Call = "heads") -> Ruling:
    before = table[who]["wealth_score"]
    table, step = roll_wealth(table, dice, who, event, call)
    headline = f"{table[who]} {'receives' if event == 'gain' else 'spends'} credits"
    return _announce(table, who, before, headline, step)


def starting_roll(table: Table, dice: Dice, who: int) -> Ruling:
    character = table[who]
    if character.has_rolled_wealth:
        raise Refusal(
            f"{character} has already rolled for wealth. The starting roll comes once, "
            "before any other."
        )
    (die,) = roll(dice, 6)
    table = assets.set_stat(table, who, "wealth_score", die.face).edit(who, has_rolled_wealth=True)
    headline = f"{character} rolls for starting wealth"
    return _announce(
        table, who, character["wealth_score"], headline, Step("Starting score", (die,))
    )


def _announce(table: Table, who: int, before: int, headline: str, step: Step) -> Ruling:
    score = table[who]["wealth_score"]
    tone: Tone = "good" if score > before else "bad" if score < before else "plain"
    verdict = (
        f"Wealth Score {score} ({die_name(score)}, up to {LADDER[score].credit_limit:,} credits)"
    )
    return Ruling(table, Outcome("wealthroll", headline, verdict, tone, (step,)))
