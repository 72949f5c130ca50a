"""What a character may not try again yet."""

from functools import partial

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.text import duration
from bot.rules.rule_set import rule_sets_on


def wait_lines(ctx: ReadContext, character: Character) -> list[str]:
    """An appraised item waits under both its name and its design, and is shown once."""
    now = ctx.state.hour_of(character.id)
    lines = (
        f"⏳ {attempt}: again in {duration(until - now)}"
        for key, until in sorted(character.waits.items(), key=lambda wait: wait[1])
        if until > now and (attempt := _attempt(ctx, key))
    )
    return list(dict.fromkeys(lines))


def _attempt(ctx: ReadContext, key: str) -> str:
    """Empty under rules that are off, and for a wait that two characters share."""
    hooks = (each.describe_wait for each in rule_sets_on(ctx.state.rules) if each.describe_wait)
    return "".join(describe(key, partial(_item_name, ctx)) for describe in hooks)


def _item_name(ctx: ReadContext, key: str) -> str:
    definition = ctx.catalogue.named(key)
    return definition.name if definition and not definition.secret else "an unlisted item"
