"""What a character may not try again yet."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.text import duration, titled
from bot.rules import waits


def wait_lines(ctx: ReadContext, character: Character) -> Iterator[str]:
    now = ctx.state.hour_of(character.id)
    for key, until in sorted(character.waits.items(), key=lambda wait: wait[1]):
        if until > now and (attempt := _attempt(ctx, key)):
            yield f"⏳ {attempt}: again in {duration(until - now)}"


def _attempt(ctx: ReadContext, key: str) -> str:
    """Empty under rules that are off, and for a wait that two characters share."""
    rules = ctx.state.rules
    if key == waits.OWN_GAIN_ROLL:
        return "A gain roll without a GM" * rules.uses("score")
    match key.split(" ") if rules.uses("value") else []:
        case _ if key == waits.SLOW_ORDER and rules.uses("value"):
            return "Taking 20"
        case ["buy", item]:
            return f"Buying {_name(ctx, item)}"
        case ["onhand", item]:
            return f"Looking for {_name(ctx, item)} at home"
        case ["licence", kind, item]:
            return f"{titled(kind)} licence" + (f" for {_name(ctx, item)}" if item else "")
        case ["invest", value]:
            return f"Investing at Value {value}"
    return ""


def _name(ctx: ReadContext, key: str) -> str:
    definition = ctx.catalogue.named(key)
    return definition.name if definition and not definition.secret else "an unlisted item"
