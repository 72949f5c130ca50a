"""How a character reads on a sheet, on the party page and in a suggestion."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.state import GameState
from bot.model.text import moment, person_reference, text_reference, times
from bot.queries.holdings import PackList
from bot.queries.sheets import Summary
from bot.rules.roster import FOR_A_GM
from bot.ui.render.figures import brief_line, load_line, value_lines
from bot.ui.render.movements import runs

UNCLAIMED_ADVICE = (FOR_A_GM, "Until then, every first character needs a GM's yes.")


def standing(state: GameState, character: Character) -> str:
    if not character.is_person:
        return (
            "Shut during the battle"
            if state.place.battle
            else "Locked by a GM"
            if state.place.stash_locked
            else "Open to the party"
        )
    parts = [f"Level {character['level']}"]
    if character.owner:
        parts.append(f"played by {person_reference(character.owner)}")
    elif character.unclaimed:
        parts.append("unclaimed")
    else:
        parts.append({"npc": "NPC", "hero": "no player"}.get(character.role, character.role))
    flags = {
        f"lent to {person_reference(character.borrower or 0)}": character.borrower,
        "shares in battle": character.shares,
        "retired": character.retired,
        f"on {text_reference(character.expedition or 0)}": character.expedition
        not in (None, state.here),
        f"at {moment(character.hour)}": character.hour > state.hour,
    }
    return " · ".join([*parts, *(flag for flag, raised in flags.items() if raised)])


def number_lines(summary: Summary) -> Iterator[str]:
    for values in summary.values:
        yield from value_lines(values)
    if summary.load:
        yield load_line(summary.load)


def brief_number_lines(summary: Summary) -> list[str]:
    """Short enough that a whole party fits one page."""
    numbers = brief_line(each for values in summary.values for each in values)
    return [line for line in (numbers, summary.load and load_line(summary.load)) if line]


def pack_lines(pack: PackList, command: str) -> Iterator[str]:
    more = [f"and {pack.left_out:,} more; see {command}"] if pack.left_out else []
    return runs([*(times(quantity, label) for label, quantity in pack.counts), *more], "🎒 ")
