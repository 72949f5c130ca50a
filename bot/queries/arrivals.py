"""What characters are waiting for the clock to bring."""

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.state import GameState
from bot.queries.waits import wait_lines
from bot.rules.time.clock import with_clock_hooks


def awaited_by(ctx: ReadContext, character: Character) -> list[str]:
    state = ctx.state
    coming = (
        line for each in with_clock_hooks(state.rules) for line in each.awaited(state, character)
    )
    return [*coming, *wait_lines(ctx, character)]


def hours_to_next_arrival(state: GameState) -> int | None:
    """How far the clock here must move for something to fall due to one of the party."""
    hooks = [each.due_hours for each in with_clock_hooks(state.rules) if each.due_hours]
    waits = (
        hour - (state.hour_of(member.id) if state.expedition else state.hour)
        for member in state.party
        for due_hours in hooks
        for hour in due_hours(member)
        if hour > state.hour_of(member.id)
    )
    return min(waits, default=None)
