"""Wealth rolls."""

from typing import Literal

from bot.engine.action_context import Turn, resumable
from bot.model.outcome import Ruling
from bot.rules import waits
from bot.rules.score import wealth_die
from bot.rules.score.wealth_die import Call


@resumable
def wealthroll(
    turn: Turn,
    event: Literal["gain", "spend", "start"],
    call: Call = "heads",
    character: str | None = None,
) -> Ruling:
    turn.table.rules.require("score")
    who = turn.actor(character)
    if event == "start":
        return wealth_die.starting_roll(turn.table, turn.dice, who)
    if event == "gain":
        _allow_gain_roll(turn, who)
    return wealth_die.wealth_roll(turn.table, turn.dice, who, event, call)


def _allow_gain_roll(turn: Turn, who: int) -> None:
    """One a game day is on the player's own word."""
    table = turn.table
    if table.rules.oversight == "strict":
        turn.ask_gm("{who} wants to make a gain roll.", who=table[who])
    elif waits.is_waiting(table, who, waits.OWN_GAIN_ROLL):
        turn.ask_gm("{who} wants to make another gain roll this game day.", who=table[who])
    elif not turn.is_gm:
        turn.update(waits.start_until_tomorrow(table, who, waits.OWN_GAIN_ROLL))
