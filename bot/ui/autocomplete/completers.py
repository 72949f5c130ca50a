"""Suggestions while someone types. Each label resolves too, as clients sometimes submit it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from inspect import isawaitable
from typing import Any

from discord import app_commands

from bot.actions.gm import undo
from bot.catalogue import matching
from bot.catalogue.index import Filter
from bot.catalogue.piles import matches, piles
from bot.engine.read_context import Seat
from bot.model.character import Character
from bot.model.items import Spec
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.model.stats import STATS
from bot.model.text import name_key, shorten, times
from bot.rules import economies
from bot.rules.economies import ECONOMIES
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import seat_of
from bot.ui.panels.sheet import standing

LABEL_ROOM = 100

Suggestions = Iterable[tuple[str, str]]  # label and value
Suggest = Callable[[Seat, str, app_commands.Namespace], Suggestions | Awaitable[Suggestions]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completer(suggest: Suggest) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = suggest(await seat_of(interaction), str(typed), interaction.namespace)
            pairs = list(await found if isawaitable(found) else found)
        except Refusal:
            return []
        pairs.sort(key=lambda pair: pair[0] != typed)  # a label that comes back stays on top
        # One value that is too long would make Discord reject them all.
        return [
            app_commands.Choice(name=label, value=value)
            for label, value in pairs[: matching.MOST]
            if len(value) <= LABEL_ROOM
        ]

    return complete


def labelled(name: str, detail: str, value: str | None = None) -> tuple[str, str]:
    value = value or name
    room = LABEL_ROOM - len(name) - len(matching.DETAIL)
    if detail and room > 5:
        return name + matching.DETAIL + shorten(detail.replace(matching.DETAIL, ", "), room), value
    return (name if len(name) <= LABEL_ROOM else value), value


def _characters(
    seat: Seat, typed: str, keep: Callable[[Character], bool], stash: bool = False
) -> Suggestions:
    by_key = {name_key(seat.name_of(each)): each for each in seat.cast() if keep(each)}
    if stash:
        by_key["stash"] = seat.table[STASH]
    for key in matching.suggestions(typed, list(by_key)):
        character = by_key[key]
        name = "Stash" if character.id == STASH else seat.name_of(character)
        yield labelled(name, seat.campaign.spell(standing(seat.table, character)))


@completer
def my_characters(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(seat, typed, seat.may_act_for)


@completer
def characters_in_play(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(seat, typed, lambda character: not character.retired)


@completer
def characters_or_stash(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(seat, typed, lambda character: not character.retired, stash=True)


@completer
def all_characters(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _characters(seat, typed, lambda _: True, stash=True)


def pack_of(seat: Seat, holder: Character, typed: str) -> Suggestions:
    held = piles(holder)
    by_key = {name_key(pile.name): pile for pile in held}
    namesakes = Counter(pile.item.name for pile in held)
    named = (name_key(pile.name) for pile in matches(held, typed))
    for key in dict.fromkeys([*named, *matching.suggestions(typed, list(by_key))]):
        pile = by_key[key]
        name = pile.exact_name if namesakes[pile.item.name] > 1 else pile.name
        details = seat.campaign.spell(", ".join(pile.details(seat.table.day)))
        yield labelled(times(pile.quantity, name), details, name)


@completer
def owned_items(seat: Seat, typed: str, options: app_commands.Namespace) -> Suggestions:
    """Sheets are open to the table, so anyone's pack may be suggested."""
    named = options.carrier or options.character
    return pack_of(seat, seat.anyone(named, stash=True) if named else seat.character(None), typed)


def catalogue_items(
    keep: Filter, detail: Callable[[Seat, Spec], str], *, secrets_for_gms: bool = False
) -> Completer:
    @completer
    def suggest(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
        specs = seat.catalogue.suggest(typed, secrets_for_gms and seat.is_gm, keep)
        return (labelled(spec.name, detail(seat, spec)) for spec in specs)

    return suggest


def prices(seat: Seat, spec: Spec) -> str:
    return economies.prices(seat.table.rules, spec)


def priced_in(economy: str, keep: Filter | None = None) -> Completer:
    price = ECONOMIES[economy].price
    return catalogue_items(keep or price, lambda _, spec: price(spec) or "")


objects = catalogue_items(lambda spec: spec.kind != "service", prices, secrets_for_gms=True)
any_item = catalogue_items(bool, prices, secrets_for_gms=True)


@completer
def stats(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    by_key = {
        name_key(name): name for name, stat in STATS.items() if seat.table.rules.uses(stat.module)
    }
    for key in matching.suggestions(typed, list(by_key)):
        stat = STATS[by_key[key]]
        yield labelled(by_key[key], f"{stat.figure(stat.low)} to {stat.figure(stat.high)}")


@completer
def stashed_items(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    return pack_of(seat, seat.table[STASH], typed)


@completer
def known_items(seat: Seat, typed: str, options: app_commands.Namespace) -> Suggestions:
    """What the character holds, then the catalogue."""
    holder = (
        seat.anyone(options.character, stash=True, retired=True)
        if options.character
        else seat.active_character()
    )
    listed = (
        labelled(spec.name, prices(seat, spec))
        for spec in seat.catalogue.suggest(typed, seat.is_gm, bool)
    )
    return [*(pack_of(seat, holder, typed) if holder else ()), *listed]


junk = catalogue_items(lambda spec: spec.kind == "junk", lambda _, spec: "")


@completer
async def recent_entries(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    entries = (await undo.undoable(seat, typed.removesuffix("…")))[: matching.MOST]
    return [
        (shorten(seat.campaign.spell(undo.gist(entry)), LABEL_ROOM), str(entry.number))
        for entry in entries
    ]


@completer
def priced_items(seat: Seat, typed: str, _: app_commands.Namespace) -> Suggestions:
    specs = seat.catalogue.suggest(typed, False, lambda spec: prices(seat, spec))
    return (labelled(spec.name, prices(seat, spec)) for spec in specs)
