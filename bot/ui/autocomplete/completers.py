"""Suggestions while someone types. Each label resolves too, as clients sometimes submit it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from inspect import isawaitable
from typing import Any

from discord import app_commands

from bot.actions.gm import undo
from bot.catalogue import matching
from bot.catalogue.index import Filter
from bot.catalogue.piles import matches
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.text import name_key, shorten, times
from bot.queries.inventory import holder_named
from bot.queries.visibility import suggested
from bot.rules.buying import economies
from bot.rules.rule_set import ECONOMIES
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import read_context
from bot.ui.render.characters import standing

MAX_LABEL_LENGTH = 100

Suggestions = Iterable[tuple[str, str]]  # label and value
Suggest = Callable[[ReadContext, str, app_commands.Namespace], Suggestions | Awaitable[Suggestions]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completer(suggest: Suggest) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = suggest(await read_context(interaction), str(typed), interaction.namespace)
            pairs = list(await found if isawaitable(found) else found)
        except Refusal:
            return []
        pairs.sort(key=lambda pair: pair[0] != typed)  # a label that comes back stays on top
        # One value that is too long would make Discord reject them all.
        return [
            app_commands.Choice(name=label, value=value)
            for label, value in pairs[: matching.MAX_SUGGESTIONS]
            if len(value) <= MAX_LABEL_LENGTH
        ]

    return complete


def labelled(name: str, detail: str, value: str | None = None) -> tuple[str, str]:
    value = value or name
    room = MAX_LABEL_LENGTH - len(name) - len(matching.DETAIL)
    if detail and room > 5:
        return name + matching.DETAIL + shorten(detail.replace(matching.DETAIL, ", "), room), value
    return (name if len(name) <= MAX_LABEL_LENGTH else value), value


def _characters(
    ctx: ReadContext, typed: str, keep: Callable[[Character], bool], stash: bool = False
) -> Suggestions:
    by_key = {name_key(ctx.name_of(each)): each for each in ctx.all_characters() if keep(each)}
    if stash:
        by_key["stash"] = ctx.state.stash
    for key in matching.suggestions(typed, list(by_key)):
        character = by_key[key]
        name = ctx.name_of(character) if character.is_person else "Stash"
        yield labelled(name, ctx.campaign.resolve_references(standing(ctx.state, character)))


@completer
def my_characters(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(ctx, typed, ctx.may_act_for)


@completer
def my_characters_or_stash(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(ctx, typed, ctx.may_act_for, stash=True)


@completer
def characters_in_play(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(ctx, typed, lambda character: not character.retired)


@completer
def characters_or_stash(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(ctx, typed, lambda character: not character.retired, stash=True)


@completer
def all_characters(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(ctx, typed, lambda _: True, stash=True)


def pack_of(ctx: ReadContext, holder: Character, typed: str) -> Suggestions:
    held = ctx.piles(holder.id)
    by_key = {name_key(pile.typed_name): pile for pile in held}
    namesakes = Counter(pile.item.name for pile in held)
    named = (name_key(pile.typed_name) for pile in matches(held, typed))
    for key in dict.fromkeys([*named, *matching.suggestions(typed, list(by_key))]):
        pile = by_key[key]
        name = pile.exact_name if namesakes[pile.item.name] > 1 else pile.typed_name
        details = map(ctx.campaign.resolve_references, pile.details(ctx.state.day_of(holder.id)))
        unsaid = ", ".join(detail for detail in details if detail not in name)
        yield labelled(times(pile.quantity, name), unsaid, name)


@completer
def owned_items(ctx: ReadContext, typed: str, options: app_commands.Namespace) -> Suggestions:
    """Sheets are open to the table, so anyone's pack may be suggested."""
    named = options.carrier or options.character
    return pack_of(
        ctx, ctx.find_character(named, stash=True) if named else ctx.character(None), typed
    )


def catalogue_items(
    keep: Filter,
    detail: Callable[[ReadContext, ItemDefinition], str],
    *,
    secrets_for_gms: bool = False,
) -> Completer:
    @completer
    def suggest(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
        definitions = suggested(ctx, typed, keep, secrets_for_gms=secrets_for_gms)
        return (labelled(definition.name, detail(ctx, definition)) for definition in definitions)

    return suggest


def prices(ctx: ReadContext, definition: ItemDefinition) -> str:
    return economies.prices(ctx.state.rules, definition)


def priced_in(economy: str, keep: Filter | None = None) -> Completer:
    pricing = ECONOMIES[economy]
    return catalogue_items(
        keep or pricing.prices,
        lambda ctx, definition: pricing.price_text(ctx.state.rules, definition),
    )


objects = catalogue_items(
    lambda definition: definition.kind != "service", prices, secrets_for_gms=True
)
any_item = catalogue_items(bool, prices, secrets_for_gms=True)


@completer
def stats(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    by_key = {name_key(name): name for name in ctx.state.rules.stats}
    for key in matching.suggestions(typed, list(by_key)):
        stat = ctx.state.rules.stat(by_key[key])
        yield labelled(by_key[key], f"{stat.figure(stat.low)} to {stat.figure(stat.high)}")


@completer
def stashed_items(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return pack_of(ctx, ctx.state.stash, typed)


@completer
def known_items(ctx: ReadContext, typed: str, options: app_commands.Namespace) -> Suggestions:
    """What the character holds, then the catalogue."""
    holder = holder_named(ctx, options.character or None)
    listed = (
        labelled(definition.name, prices(ctx, definition))
        for definition in suggested(ctx, typed, bool)
    )
    return [*(pack_of(ctx, holder, typed) if holder else ()), *listed]


junk = catalogue_items(lambda definition: definition.kind == "junk", lambda _, definition: "")


@completer
async def recent_entries(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    entries = await undo.undoable(ctx, typed.removesuffix("…"), matching.MAX_SUGGESTIONS)
    return [
        (
            shorten(ctx.campaign.resolve_references(undo.short_summary(entry)), MAX_LABEL_LENGTH),
            str(entry.number),
        )
        for entry in entries
    ]


@completer
def priced_items(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    definitions = suggested(ctx, typed, lambda each: prices(ctx, each), secrets_for_gms=False)
    return (labelled(definition.name, prices(ctx, definition)) for definition in definitions)
