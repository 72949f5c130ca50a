"""What an entry of ordinary play takes on disk: python -m benchmarks.disk"""

import asyncio
import random
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.stores import OPENING_ENTRIES, play, restock
from benchmarks.venues import PLAYERS, Venue, caller, hero
from bot.actions.economies import goods, market
from bot.actions.gm import adjustments
from bot.engine.action_context import ActionCall, action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.refusals import Refusal
from bot.store.store import open_store

CAMPAIGNS = 10
ACTIONS_EACH = 400
ACTIONS_BETWEEN_RESTOCKS = 40
RECEIPT = f"{2**60}/{2**60}"  # as long as two real ids


async def _play_on(runner: ActionRunner, venue: Venue, actions: int, chance: random.Random) -> int:
    """Searches, purchases and gifts from all over the catalogue. Returns the entries made."""
    definitions = [
        definition
        for definition in shipped_catalogue().definitions(secrets=False)
        if definition.category
    ]
    entries = 0
    for number in range(actions):
        ctx, item = chance.randint(1, PLAYERS), chance.choice(definitions).name
        member, call = chance.choice(
            [
                *[(venue.player(ctx), action_call(goods.search, item=item))] * 3,
                (venue.player(ctx), action_call(market.buy, item=item, using="value")),
                (venue.gm, action_call(adjustments.give_item, character=hero(ctx), item=item)),
            ]
        )
        if number % ACTIONS_BETWEEN_RESTOCKS == 0:
            member, call = venue.gm, ActionCall(restock)
        with suppress(Refusal):
            done = await runner.perform(caller(member), call)
            if done.sealed:
                entries += 1
                await runner.store.note_receipt(
                    done.campaign.id, [done.campaign.head.number], RECEIPT
                )
    return entries


async def bytes_per_entry(folder: Path, actions_each: int = ACTIONS_EACH) -> float:
    """The file's growth, with its indexes, definitions and game state, and without compacting."""
    database, venues = folder / "disk.db", [Venue(index) for index in range(CAMPAIGNS)]
    async with open_store(database) as store:
        dice = partial(random.Random(0).randint, 1)
        runner = ActionRunner(store, shipped_catalogue(), dice)
        await asyncio.gather(*(play(runner, venue, OPENING_ENTRIES) for venue in venues))
        await store.scrub()
        before = database.stat().st_size
        entries = await asyncio.gather(
            *(
                _play_on(runner, venue, actions_each, random.Random(index))
                for index, venue in enumerate(venues)
            )
        )
        await store.scrub()
        return (database.stat().st_size - before) / sum(entries)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="lootledger-") as scratch:
        print(f"{asyncio.run(bytes_per_entry(Path(scratch))):.0f} bytes for each entry")
