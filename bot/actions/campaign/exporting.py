"""A whole campaign as JSON. docs/data.md describes the format."""

from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import chain
from typing import Any

from msgspec import Raw, json

from bot.catalogue.piles import piles
from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.formats.export.schema import COLLECTIONS, FORMAT, Held
from bot.formats.file_parts import Divider, FileLayout, Upload, file_stem, parts
from bot.ledger.references import Referrer
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.counters import is_counter
from bot.model.state import STASH
from bot.model.stats import CATEGORIES
from bot.rules.rule_set import rule_sets_on

_FRAGMENTS = Divider(b'\n],\n"fragments":[\n')


def figures(campaign: Campaign, character: Character) -> dict[str, Any]:
    """A character's name and numbers in plain terms, for people and other tools to read."""
    rules = campaign.state.rules
    numbers = {
        name: stat.typed(character[name])
        for name, stat in sorted(rules.stats.items())
        if name in character.stats and not is_counter(name)
    }
    grouped = {
        group: {name: numbers.pop(f"{name}_{suffix}") for name in CATEGORIES}
        for group, suffix in (("goods", "goods"), ("skills", "skill"))
        if all(f"{name}_{suffix}" in numbers for name in CATEGORIES)
    }
    counters = {counter.name: character[counter.stat] for counter in rules.counters}
    traits = {
        name: getattr(character, name) for each in rule_sets_on(rules) for name in each.exported
    }
    return {
        "name": campaign.words(character.id),
        **grouped,
        **numbers,
        **traits,
        "counters": counters,
    }


def export(ctx: ReadContext, limit: int) -> AsyncIterator[Upload]:
    """The first part holds all that an import needs. No part holds a seed."""
    campaign, referrer, is_past_ledger = ctx.campaign, Referrer(), False

    def opening(part: int) -> Iterator[bytes]:
        yield b'{"format":%d,"part":%d' % (FORMAT, part)
        for key, chunks in _state(campaign, referrer) if part == 1 else ():
            yield b',\n"%b":' % key.encode()
            yield from chunks
        yield b',\n"ledger":[\n' + (_FRAGMENTS.text if is_past_ledger else b"")

    async def rows() -> AsyncIterator[list[bytes] | Divider]:
        nonlocal is_past_ledger
        async for entries in ctx.records.rows(campaign.id, campaign.head.number):
            yield [entry.body for entry in entries]
        yield _FRAGMENTS
        is_past_ledger = True
        # `specs` has those that the state refers to.
        async for fragments in ctx.records.fragments(campaign.id, referrer.definitions):
            yield [
                json.encode({"reference": each.reference, "body": Raw(each.body)})
                for each in fragments
            ]

    layout = FileLayout(file_stem(campaign.name, "export"), ".json", opening, b",\n", b"\n]}\n")
    return parts(layout, rows(), limit)


def _state(campaign: Campaign, referrer: Referrer) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Each key with its JSON, which must be used up before the next key is asked for."""
    in_force, state = homebrew(campaign), campaign.state
    collections = {name: getattr(campaign, name) for name in COLLECTIONS if name != "definitions"}
    yield "name", [json.encode(campaign.name)]
    yield "server", [json.encode(str(campaign.guild_id))]
    yield "head", [json.encode(campaign.head)]
    # These come before all that refers to them, so that an import reads the file only once.
    yield "definitions", _object(in_force.items())
    members = chain.from_iterable(each.values() for each in collections.values())
    for value in chain(state.characters.values(), [state.shared], members):
        referrer.refer(value)  # so that it meets every definition
    numbers = {definition: number for number, definition in in_force.items()}
    met = referrer.definitions.items()
    yield "specs", _object((key, numbers.get(definition, definition)) for key, definition in met)
    yield "stash", [_character(campaign, state[STASH], referrer)]
    yield "characters", _characters(campaign, state.people, referrer)
    if others := [
        each for each in state.characters.values() if not each.is_person and each.id != STASH
    ]:
        yield "holders", _characters(campaign, others, referrer)
    yield "table", [json.encode(referrer.refer(state.shared))]
    for name, collection in collections.items():
        yield name, _object((key, referrer.refer(each)) for key, each in collection.items())


def _characters(
    campaign: Campaign, characters: Iterable[Character], referrer: Referrer
) -> Iterator[bytes]:
    return _joined(b"[]", (_character(campaign, each, referrer) for each in characters))


def _character(campaign: Campaign, character: Character, referrer: Referrer) -> bytes:
    items = [Held(pile.item.name, pile.item.grade, pile.quantity) for pile in piles(character)]
    sheet = referrer.refer(character)
    return json.encode({**figures(campaign, character), "items": items, "sheet": sheet})


def _object(members: Iterable[tuple[object, object]]) -> Iterator[bytes]:
    pairs = (b"%b:%b" % (json.encode(str(key)), json.encode(each)) for key, each in members)
    return _joined(b"{}", pairs)


def _joined(brackets: bytes, members: Iterable[bytes]) -> Iterator[bytes]:
    yield brackets[:1]
    for place, member in enumerate(members):
        yield (b",\n" if place else b"\n") + member
    yield brackets[1:]
