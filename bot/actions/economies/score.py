"""Wealth rolls."""

from typing import Literal

from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.outcome import RuleResult
from bot.rules.games.score import wealth_die
from bot.rules.games.score.wealth_die import Call
from bot.rules.time import waits


@action(rule_set="score", resumable=True)
def wealthroll(
    ctx: ActionContext,
    event: Literal["gain", "spend", "start"],
    call: Call = "heads",
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    if event == "start":
        return wealth_die.starting_roll(ctx.state, ctx.dice, who)
    if event == "gain":
        _allow_gain_roll(ctx, who)
    return wealth_die.wealth_roll(ctx.state, ctx.dice, who, event, call)


def _allow_gain_roll(ctx: ActionContext, who: int) -> None:
    """A player makes one gain roll a game day without a GM."""
    state = ctx.state
    if state.rules.oversight == "strict":
        ctx.ask_gm("{who} wants to make a gain roll.", who=state[who])
    elif waits.is_waiting(state, who, waits.OWN_GAIN_ROLL):
        ctx.ask_gm("{who} wants to make another gain roll this game day.", who=state[who])
    elif not ctx.is_gm:
        ctx.update(waits.start_until_tomorrow(state, who, waits.OWN_GAIN_ROLL))
