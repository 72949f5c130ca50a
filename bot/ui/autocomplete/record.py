"""Suggestions for reading the record: dates, expeditions, kinds of entry and what is held."""

from discord import app_commands

from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.formats.dates import EXAMPLES
from bot.model.text import name_key
from bot.queries import spans
from bot.queries.history import KINDS
from bot.queries.holdings import definitions_held
from bot.ui.autocomplete.completers import Suggestions, completer, labelled

SINCE = "From when, such as yesterday, last week or 2 Jan"


@completer
def dates(_ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    words = typed.strip().casefold()
    return [(each, each) for each in EXAMPLES if words in each] or [(typed, typed)]


@completer
async def any_expedition(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    by_key: dict[str, int] = {}
    for each in await spans.expeditions(ctx):
        by_key.setdefault(name_key(ctx.campaign.words(each)), each)
    found = (by_key[key] for key in matching.suggestions(typed, list(by_key)))
    return [
        labelled(ctx.campaign.words(each), "under way" if each in ctx.state.expeditions else "over")
        for each in found
    ]


@completer
def held_items(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    held = {each.key: each.name for each in definitions_held(ctx.state.characters.values())}
    return [labelled(held[key], "") for key in matching.suggestions(typed, list(held))]


@completer
def entry_kinds(_ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return [(each, each) for each in KINDS if name_key(typed) in name_key(each)]
