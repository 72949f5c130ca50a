"""Durable transfers a second at the action layer, in turn with Red's bank."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load import GROUP, Transfer, drive, transfer_rate
from benchmarks.postgresql import Server, postgresql
from benchmarks.red import Round, red_bank
from benchmarks.sizes import IN_FLIGHT, Sizes
from benchmarks.stores import OPENING_ENTRIES, fill
from benchmarks.venues import Venue, caller, hero
from bot.actions.cards import answers
from bot.actions.gm import scenes
from bot.actions.items import sharing
from bot.engine.action_context import ActionCall, action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.hosting.runtime import tuned_interpreter
from bot.store.shards import ALL_SERVERS
from bot.store.store import open_store


def _gift(giver: int, receiver: int) -> ActionCall:
    return action_call(
        sharing.give, character=hero(giver + 1), to=hero(receiver + 1), resource="coins", amount=1
    )


async def give(runner: ActionRunner, job: Transfer) -> None:
    """Like Red's transfer, it asks nobody: a GM moves a coin between two NPCs."""
    group, giver, receiver = job
    done = await runner.perform(caller(Venue(group).gm), _gift(giver, receiver))
    if not done.sealed:
        raise RuntimeError("A gift was not recorded")


async def offer_and_accept(runner: ActionRunner, job: Transfer) -> None:
    """Between players it takes two commits."""
    group, giver, receiver = job
    offered = await runner.perform(caller(Venue(group).player(giver + 1)), _gift(giver, receiver))
    assert offered.card
    accepting = action_call(answers.agree, card_id=offered.card.id)
    done = await runner.perform(caller(Venue(group).player(receiver + 1)), accepting)
    if not done.sealed:
        raise RuntimeError("An accepted offer was not recorded")


@asynccontextmanager
async def lootledger(
    folder: Path, accounts: int, in_flight: int, *, offers: bool, server: Server | None = None
) -> AsyncIterator[Round]:
    database = (
        server.new_database()
        if server
        else folder / f"{'offers' if offers else 'gifts'}-{accounts}.db"
    )
    await fill(database, accounts // GROUP, OPENING_ENTRIES)
    async with open_store(database, ALL_SERVERS) as store:
        runner = ActionRunner(store, shipped_catalogue())

        async def make_npc(account: int) -> None:
            group, player = divmod(account, GROUP)
            await runner.perform(
                caller(Venue(group).gm), action_call(scenes.assign, character=hero(player + 1))
            )

        if not offers:
            await drive(range(accounts), make_npc, in_flight)
        transfer = partial(offer_and_accept if offers else give, runner)
        yield partial(transfer_rate, transfer, accounts, in_flight)


async def compare(folder: Path, sizes: Sizes, accounts: int, in_flight: int) -> dict[str, float]:
    """The median rate of each side."""
    entrants = {
        "lootledger": lootledger(folder, accounts, in_flight, offers=False),
        "lootledger_offer_and_accept": lootledger(folder, accounts, in_flight, offers=True),
        "red_json": red_bank(folder, accounts, in_flight, None),
    }
    async with AsyncExitStack() as stack:
        if sizes.postgresql:
            server = stack.enter_context(postgresql())
            entrants["red_postgresql"] = red_bank(folder, accounts, in_flight, server)
            entrants["lootledger_postgresql"] = lootledger(
                folder, accounts, in_flight, offers=False, server=server
            )
        field = {name: await stack.enter_async_context(each) for name, each in entrants.items()}
        rates: dict[str, list[float]] = {name: [] for name in field}
        for _ in range(sizes.rounds):
            for name, time_round in field.items():
                # Red's JSON driver can take many times the round to finish what it has begun.
                if not rates[name] or in_flight / rates[name][0] < sizes.round_seconds:
                    rates[name].append(await time_round(sizes.round_seconds))
    return {name: median(each) for name, each in rates.items()}


async def measure(folder: Path, sizes: Sizes) -> dict[str, dict[str, float]]:
    with tuned_interpreter():  # as in the bot's own process
        return {
            "serial": await compare(folder, sizes, GROUP, 1),
            "concurrent": await compare(folder, sizes, sizes.accounts, IN_FLIGHT),
        }
