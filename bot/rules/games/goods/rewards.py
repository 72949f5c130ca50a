"""The Special items that a character is due by level."""

from collections import Counter

from bot.model.character import Character
from bot.model.frozen import with_key
from bot.model.items import Stack
from bot.model.state import GameState

SCHEDULE = ((5, "SS"), (7, "Consumed SS"), (10, "SS"), (12, "Consumed SSS"), (15, "SSS"))


def note_given(state: GameState, who: int, stack: Stack) -> GameState:
    """Counted when given, since a Consumed one will not stay in the pack."""
    item, given = stack.item, state[who].specials_given
    if not item.is_special:
        return state
    sort = f"{'Consumed ' * item.tagged('consumed')}{item.definition.special or item.grade}"
    return state.edit(
        who, specials_given=with_key(given, sort, given.get(sort, 0) + stack.quantity)
    )


def outstanding(character: Character) -> list[tuple[int, str]]:
    """Each reward not yet given, with the level by which it is suggested."""
    given = Counter(character.specials_given)
    owed = []
    for level, sort in SCHEDULE:
        given[sort] -= 1
        if given[sort] < 0:
            owed.append((level, sort))
    return owed
