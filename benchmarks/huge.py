"""A campaign far bigger than any table plays."""

import random
from pathlib import Path

from benchmarks.stores import mark_seen, play, restock
from benchmarks.venues import PLAYERS, Venue, caller, hero
from bot.actions.characters import creation
from bot.catalogue.shipped import shipped_catalogue
from bot.engine.action_context import Intent, Turn, intend
from bot.engine.runner import Desk
from bot.model.frozen import replace
from bot.model.items import Spec, Stack
from bot.model.outcome import Outcome, Ruling
from bot.rules import assets, loot
from bot.store.store import open_store

CHARACTERS = 200
ITEMS_EACH = 300
HOMEBREW = 4_999  # the tour adds one more, which is the limit


def _brew(turn: Turn) -> Ruling:
    """Variations on the shipped items, with no bulk, so that a pack can hold hundreds."""
    models = [spec for spec in shipped_catalogue().specs(secrets=False) if spec.kind != "service"]
    specs = [
        replace(model, name=f"Elven {model.name} {number}", aliases=(), bulk=0)
        for number, model in enumerate(random.Random(0).choices(models, k=HOMEBREW))
    ]
    table = replace(turn.table, homebrew=dict.fromkeys(turn.define(specs), True))
    return Ruling(table, Outcome("catalogue", "The catalogue grows"))


def _hoard(turn: Turn, specs: list[Spec]) -> Ruling:
    who = turn.actor(None)
    wanted = specs[: ITEMS_EACH - len(turn.table[who].pack)]
    stacks = [Stack(loot.gift(turn.table, spec, None, 0), 1) for spec in wanted]
    return Ruling(assets.gain_items(turn.table, who, stacks), Outcome("loot", "A hoard is found"))


async def build(database: Path, entries: int) -> None:
    """All its characters have players, so whatever touches the party touches them all."""
    venue, chance = Venue(0), random.Random(0)
    async with open_store(database) as store:
        desk = Desk(store, shipped_catalogue())
        await play(desk, venue, entries)
        brewed = await desk.perform(caller(venue.gm), Intent(_brew))
        specs = list(brewed.campaign.definitions.values())
        for seat in range(1, CHARACTERS + 1):
            player = venue.player(seat)
            if seat > PLAYERS:
                joining = intend(creation.create_character, name=hero(seat))
                await desk.perform(caller(player), joining)
            await desk.perform(
                caller(player), intend(_hoard, specs=chance.sample(specs, ITEMS_EACH))
            )
        await desk.perform(caller(venue.gm), Intent(restock))
    mark_seen(database)
