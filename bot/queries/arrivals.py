"""What the party here is waiting for the clock to bring."""

from bot.model.character import Character
from bot.model.state import GameState
from bot.rules.clock import with_dates


def awaited_by(state: GameState, character: Character) -> list[str]:
    return [line for each in with_dates(state.rules) for line in each.awaited(state, character)]


def hours_to_next_arrival(state: GameState) -> int | None:
    """How far the clock here must move for something to fall due to one of the party."""
    hooks = [each.due_hours for each in with_dates(state.rules) if each.due_hours]
    waits = (
        hour - (state.hour_of(member.id) if state.expedition else state.hour)
        for member in state.party
        for due_hours in hooks
        for hour in due_hours(member)
        if hour > state.hour_of(member.id)
    )
    return min(waits, default=None)
