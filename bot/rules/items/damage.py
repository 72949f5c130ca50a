"""Damaging and repairing gear, under carrying `bulk`."""

from typing import Literal

from bot.model import limits
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, roll, tone_of
from bot.model.refusals import Refusal, within
from bot.model.state import GameState
from bot.rules.games.tiers.checks import check
from bot.rules.holdings import assets

State = Literal["sound", "damaged", "disabled", "destroyed"]
Colour = Literal["green", "blue", "red"]

STATES: tuple[State, ...] = ("sound", "damaged", "disabled", "destroyed")
MEANINGS = {
    "sound": "It holds",
    "damaged": "Damaged: a penalty to any check with it",
    "disabled": "Disabled until it is repaired",
    "destroyed": "Destroyed",
}


def colour_of(face: int) -> Colour:
    return "green" if face <= 3 else "blue" if face <= 5 else "red"


def after_hit(definition: ItemDefinition, condition: State, colour: Colour) -> State:
    durable = "durable" in definition.tags
    if colour == "green" or (durable and colour == "blue"):
        return condition
    if "fragile" in definition.tags or condition == "destroyed":
        return "destroyed"
    if colour == "red" and condition == "sound" and not durable:
        return "disabled"
    return STATES[STATES.index(condition) + 1]


def damage(state: GameState, dice: Dice, who: int, item: Item, hits: int) -> RuleResult:
    within("The number of hits", hits, 1, limits.MAX_ROLLED_UNITS)
    condition: State = item.condition
    steps = []
    for die in roll(dice, 6, hits):
        colour = colour_of(die.face)
        was, condition = condition, after_hit(item.definition, condition, colour)
        steps.append(
            Step(
                "Effect die",
                (die,),
                result=f"{colour}: {'no effect' if condition == was else condition}",
            )
        )
    if condition == "destroyed":
        state = assets.lose_items(state, who, [Stack(item, 1)])
    else:
        state, _ = assets.alter(state, who, item, condition=condition)
    held = condition == item.condition
    headline = f"{item.name}, carried by {state[who]}, is hit"
    return RuleResult(
        state,
        Outcome(
            "item",
            headline,
            MEANINGS["sound" if held else condition],
            tone_of(held),
            tuple(steps),
            subject=item.name,
        ),
    )


def repair(state: GameState, dice: Dice, who: int, item: Item, skill: int) -> RuleResult:
    within("The skill, which 3d6 must not exceed,", skill, 5, 30)
    assets.require_at_hand(state, who, [Stack(item, 1)])
    if item.condition == "sound":
        raise Refusal(f"{item.name} needs no repair. /sheet marks what does.")
    margin, step = check(dice, ("Skill", skill), [(item.condition, -1)])
    if margin >= 0:
        state, _ = assets.alter(state, who, item, condition="sound")
    verdict = "Sound again" if margin >= 0 else f"Still {item.condition}"
    return RuleResult(
        state,
        Outcome(
            "item",
            f"{state[who]} works on {item.name}",
            verdict,
            tone_of(margin >= 0),
            (step,),
            subject=item.name,
        ),
    )
