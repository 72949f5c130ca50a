"""Damaging and repairing gear, under carrying `bulk`."""

from typing import Literal

from bot.model import limits
from bot.model.items import Item, Spec, Stack
from bot.model.outcome import Dice, Outcome, Ruling, Step, roll, tone_of
from bot.model.refusals import Refusal, within
from bot.model.state import Table
from bot.rules import assets
from bot.rules.tiers.checks import check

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


def after_hit(spec: Spec, state: State, colour: Colour) -> State:
    durable = "durable" in spec.tags
    if colour == "green" or (durable and colour == "blue"):
        return state
    if "fragile" in spec.tags or state == "destroyed":
        return "destroyed"
    if colour == "red" and state == "sound" and not durable:
        return "disabled"
    return STATES[STATES.index(state) + 1]


def damage(table: Table, dice: Dice, who: int, item: Item, hits: int) -> Ruling:
    within("The number of hits", hits, 1, limits.ROLLED_UNITS)
    state: State = item.condition
    steps = []
    for die in roll(dice, 6, hits):
        colour = colour_of(die.face)
        was, state = state, after_hit(item.spec, state, colour)
        steps.append(
            Step("Effect die", (die,), result=f"{colour}: {'no effect' if state == was else state}")
        )
    if state == "destroyed":
        table = assets.lose_items(table, who, [Stack(item, 1)])
    else:
        table, _ = assets.alter(table, who, item, condition=state)
    held = state == item.condition
    headline = f"{item.name}, carried by {table[who]}, is hit"
    return Ruling(
        table,
        Outcome(
            "item",
            headline,
            MEANINGS["sound" if held else state],
            tone_of(held),
            tuple(steps),
            subject=item.name,
        ),
    )


def repair(table: Table, dice: Dice, who: int, item: Item, skill: int) -> Ruling:
    within("The skill, which 3d6 must not exceed,", skill, 5, 30)
    assets.require_at_hand(table, who, [Stack(item, 1)])
    if item.condition == "sound":
        raise Refusal(f"{item.name} needs no repair.")
    margin, step = check(dice, ("Skill", skill), [(item.condition, -1)])
    if margin >= 0:
        table, _ = assets.alter(table, who, item, condition="sound")
    verdict = "Sound again" if margin >= 0 else f"Still {item.condition}"
    return Ruling(
        table,
        Outcome(
            "item",
            f"{table[who]} works on {item.name}",
            verdict,
            tone_of(margin >= 0),
            (step,),
            subject=item.name,
        ),
    )
