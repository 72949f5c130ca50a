"""Suggesting expeditions."""

from discord import app_commands

from bot.actions.expeditions import expeditions
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.ui.autocomplete import completers


@completers.completer
def under_way(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> completers.Suggestions:
    known = expeditions.by_name(ctx)
    names = (ctx.campaign.words(known[key].id) for key in matching.suggestions(typed, list(known)))
    return ((name, name) for name in names)
