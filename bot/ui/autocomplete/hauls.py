"""Suggestions for a GM's loot tables and unidentified items."""

from discord import app_commands

from bot.actions.gm.identifying import unidentified
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.model.text import name_key
from bot.ui.autocomplete.completers import Suggestions, completer, labelled


@completer
def loot_tables(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    ctx.require_gm()
    names = {name_key(name): name for name in map(ctx.campaign.words, ctx.state.loot_tables)}
    return [labelled(names[key], "") for key in matching.suggestions(typed, list(names))]


@completer
def unidentified_items(
    ctx: ReadContext, typed: str, options: app_commands.Namespace
) -> Suggestions:
    """A label holds no secret, since clients sometimes submit it, and others can then read it."""
    names = {
        name_key(pile.typed_name): pile.typed_name
        for _, pile in unidentified(ctx, options.character)
    }
    return [labelled(names[key], "") for key in matching.suggestions(typed, list(names))]
