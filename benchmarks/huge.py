"""A campaign far bigger than any table plays."""

import random
from pathlib import Path

from benchmarks.stores import mark_seen, play, restock
from benchmarks.venues import PLAYERS, Venue, caller, hero
from bot.actions.characters import creation
from bot.engine.action_context import ActionCall, ActionContext, action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.frozen import replace
from bot.model.items import ItemDefinition, Stack
from bot.model.outcome import Outcome, RuleResult
from bot.rules.holdings import assets
from bot.rules.items import loot
from bot.store.store import open_store

CHARACTERS = 200
ITEMS_EACH = 300
HOMEBREW = 4_999  # the tour adds one more, which is the limit


def _brew(ctx: ActionContext) -> RuleResult:
    """Variations on the shipped items, with no bulk, so that a pack can hold hundreds."""
    models = [
        definition
        for definition in shipped_catalogue().definitions(secrets=False)
        if definition.kind != "service"
    ]
    definitions = [
        replace(model, name=f"Elven {model.name} {number}", aliases=(), bulk=0)
        for number, model in enumerate(random.Random(0).choices(models, k=HOMEBREW))
    ]
    state = replace(ctx.state, homebrew=dict.fromkeys(ctx.define(definitions), True))
    return RuleResult(state, Outcome("catalogue", "The catalogue grows"))


def _hoard(ctx: ActionContext, definitions: list[ItemDefinition]) -> RuleResult:
    who = ctx.actor(None)
    wanted = definitions[: ITEMS_EACH - len(ctx.state[who].pack)]
    stacks = [Stack(loot.gift(ctx.state, definition, None, 0), 1) for definition in wanted]
    return RuleResult(
        assets.gain_items(ctx.state, who, stacks), Outcome("loot", "A hoard is found")
    )


async def build(database: Path, entries: int) -> None:
    """All its characters have players, so whatever touches the party touches them all."""
    venue, chance = Venue(0), random.Random(0)
    async with open_store(database) as store:
        runner = ActionRunner(store, shipped_catalogue())
        await play(runner, venue, entries)
        brewed = await runner.perform(caller(venue.gm), ActionCall(_brew))
        definitions = list(brewed.campaign.definitions.values())
        for ctx in range(1, CHARACTERS + 1):
            player = venue.player(ctx)
            if ctx > PLAYERS:
                joining = action_call(creation.create_character, name=hero(ctx))
                await runner.perform(caller(player), joining)
            await runner.perform(
                caller(player),
                action_call(_hoard, definitions=chance.sample(definitions, ITEMS_EACH)),
            )
        await runner.perform(caller(venue.gm), ActionCall(restock))
    mark_seen(database)
