"""Random play, races and money loops in shops and trades."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager
from itertools import product

import pytest

from bot.actions.campaign import configuration, resources
from bot.actions.campaign.exporting import export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.cards import answers, trades
from bot.actions.economies import market
from bot.actions.gm import passing_time
from bot.actions.gm.undo import undo
from bot.actions.shops import editing
from bot.catalogue.piles import piles
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.changes import changes_between
from bot.ledger.undo import voided
from bot.model.refusals import Refusal
from bot.rules import invariants
from bot.rules.rule_set import ECONOMIES
from bot.store.store import open_store
from tests.support.direct_game import GM, DirectGame, caller
from tests.support.ledger_check import assert_ledger_adds_up

PLAYERS = (2, 3, 4)


@asynccontextmanager
async def seated(tmp_path, preset, dice=None, players=3, **purse):
    database = tmp_path / "town.db"
    async with open_store(database) as store:
        runner = ActionRunner(store, shipped_catalogue(), dice)
        game = await DirectGame(runner, database).begin(preset, players)
        for user in range(2, 2 + players):
            await game.set(user, **purse)
        yield game
    await assert_ledger_adds_up(database)


async def attempt(game, user, action, **options):
    """None if it is refused. Whatever asks to be confirmed is."""
    call = ActionCall(action, options)
    while call:
        try:
            return await game.runner.perform(caller(user), call)
        except Refusal as refusal:
            call = next((each.call for each in refusal.remedies if each.label == "Confirm"), None)
    return None


def units(state):
    held = Counter()
    for sheet in state.characters.values():
        for stack in (*sheet.pack.values(), *(order.stack for order in sheet.orders.values())):
            held[stack.item.name] += stack.quantity
    return held


def total(state, resource):
    return sum(sheet.has(resource) for sheet in state.characters.values())


async def test_twenty_buyers_of_the_last_unit_get_one_and_so_do_takers_of_an_offer(tmp_path):
    async with seated(tmp_path, "weight", players=21, coins=50) as game:
        await attempt(game, GM, editing.open_shop, name="Forge", stock="Dagger x1")
        buying = (
            attempt(game, user, market.buy, item="Dagger", shop="Forge") for user in range(2, 22)
        )
        (done,) = filter(None, await asyncio.gather(*buying))
        owner = done.campaign.people[done.sealed.entry.person].user_id
        card = (await attempt(game, owner, trades.trade, offer="Dagger", want="7 coins")).card
        taking = (
            attempt(game, user, trades.accept_open_offer, card_id=card.id, shown=card.need.digest)
            for user in range(2, 23)
        )
        assert len([*filter(None, await asyncio.gather(*taking))]) == 1
        state = (await game.campaign()).state
        assert (units(state), total(state, "coins")) == ({"Dagger": 1}, 21 * 50 - 40)


@pytest.mark.parametrize("seed", range(3))
async def test_any_order_of_purchases_trades_restocks_and_undos_creates_and_loses_nothing(
    tmp_path, seed
):
    pick = random.Random(seed).choice
    stock = "Dagger x2 = 10 coins; Torch x3 = 1 coin, takes 1 day; restock: 2 days"
    async with seated(tmp_path, "coins", coins=1_000) as game:
        opened = await attempt(game, GM, editing.open_shop, name="Forge", stock=stock)
        first, money = opened.campaign.head.number + 1, total(opened.campaign.state, "coins")

        async def step():
            campaign, user = await game.campaign(), pick(PLAYERS)
            card, ware = pick([*campaign.cards.values()] or [None]), pick(["Dagger", "Torch"])
            latest = str(max(first, campaign.head.number - pick(range(6))))
            moves = [
                *[(user, market.buy, {"item": ware, "shop": "Forge"})] * 3,
                (
                    user,
                    trades.trade,
                    {"offer": ware, "want": "3 coins", "to": pick([None, "C2", "C3"])},
                ),
                (GM, passing_time.advance_time, {"days": 1}),
                (GM, editing.edit_shop, {"name": "Forge", "refill": True}),
                *[(GM, undo, {"entry": latest})] * 2,
            ]
            if card:
                moves += [
                    (user, answers.agree, {"card_id": card.id}),
                    (user, trades.accept_open_offer, {"card_id": card.id, "shown": ""}),
                    (
                        user,
                        trades.counter_offer,
                        {"card_id": card.id, "offer": "1 coin", "want": ware},
                    ),
                ]
            user, action, options = pick(moves)
            await attempt(game, user, action, **options)

        for _ in range(60):
            await asyncio.gather(*(step() for _ in range(4)))
            state = (await game.campaign()).state
            held, (shop,) = units(state), state.shops.values()
            assert total(state, "coins") + 100 * (10 * held["Dagger"] + held["Torch"]) == money
            assert all(shop.left(ware, state.hour) >= 0 for ware in shop.wares.values())
        ctx = await game.runner.read_context(caller(GM))
        entries = [each.sealed.entry for each in await ctx.records.latest(ctx.campaign.id, 10**6)]
        standing = Counter(e.outcome.kind for e in entries if e.number not in voided(entries))
        assert standing["buy"] == held.total()
        assert min(standing["trade"], standing["undo"]) > 0


LOOPS = {
    "coins": (
        {"coins": 5_000},
        {"coins": 1},
        "Longsword = 1 cp; Dagger; Ruby (9 gp); Diamond = Longsword + Dagger; Torch = 0 gp",
    ),
    "goods": (
        {"general_goods": 3},
        {"general": 1, "grey": 1, "obscure": 1, "fine": 10},
        "Longsword; Diamond = ½ General; Dagger = ½ General; Lockpicks = Dagger",
    ),
    "tiers": (
        {"currency": 30, "treasure": 3, "stamina": 4},
        {"currency": 1, "treasure": 10},
        "Pistol; Diamond = 1 Currency; Lockpicks = 1 Currency; Torch = Pistol; Dagger",
    ),
    "value": (
        {"wealth": 12},
        {"wealth": 1},
        "Longsword; Diamond = Dagger; Dagger; Torch = Value 22",
    ),
    "score": ({"wealth_score": 4}, {"wealth_score": 1}, "Longsword; Diamond = Dagger; Dagger"),
}


@pytest.mark.parametrize(("preset", "luck"), [*product(LOOPS, ("best", "mixed"))])
async def test_no_round_of_shops_and_the_open_market_profits(tmp_path, preset, luck):
    (purse, rates, stock), chance = LOOPS[preset], random.Random(1)

    def dice(sides):
        return chance.randint(1, sides) if luck == "mixed" else 1 if preset == "tiers" else sides

    def worth(state):
        return sum(
            rate * (sheet.has(name) if name in state.rules.resources else sheet[name])
            for sheet in state.people
            for name, rate in rates.items()
        )

    async with seated(tmp_path, preset, dice, **purse) as game:
        assert await attempt(game, GM, editing.open_shop, name="Cheap", stock=stock, markup=-90)
        fence = await attempt(game, GM, editing.open_shop, name="Fence", stock="buys: all at 100%")
        start, done = worth(fence.campaign.state), Counter()
        wares = [
            ware.definition.name
            for shop in fence.campaign.state.shops.values()
            for ware in shop.wares.values()
        ]
        for _ in range(150):
            held = [pile.name for pile in piles(await game.sheet(2))]
            action, items, shops = chance.choice(
                [
                    (market.buy, wares, ["Cheap"] * 3 + [None]),
                    (market.sell, held or wares, ["Cheap", "Fence", None]),
                ]
            )
            options = {"item": chance.choice(items), "quantity": chance.choice([1, 1, 2])}
            result = await attempt(game, 2, action, shop=chance.choice(shops), **options)
            if result and result.card:
                await attempt(game, 2, answers.decline, card_id=result.card.id)
            elif result:
                done[action] += 1
                assert worth(result.campaign.state) <= start, result.sealed.entry.outcome
        assert min(done[market.buy], done[market.sell]) > 3


@pytest.mark.parametrize("carrying", ["none", "bulk", "weight"])
async def test_random_play_under_changing_rules_undoes_exactly_and_moves_whole(tmp_path, carrying):
    chance = random.Random(carrying)
    pick, wares = (
        chance.choice,
        ["Longsword", "Dagger", "Poison", "Pistol", "Torch", "Charm", "5 coins"],
    )
    stock = (
        "Longsword x3 (A) // Etched; Dagger = 1 General + 1 Currency; Poison x2; tag: light; "
        "Pistol, takes 1 day; Charm x4 = Dagger + 1 rest, takes 2 days; restock: 3; "
        "5 coins = 1 rest, takes 1 hour"
    )
    async with seated(tmp_path, "mixed", lambda sides: chance.randint(1, sides)) as game:
        everything = {
            "economies": dict.fromkeys(ECONOMIES, True),
            "settings": {"carrying": carrying},
        }
        await game.do(GM, configuration.set_rules, preset=None, **everything)
        await game.do(GM, resources.set_counter, action="add", name="rest")
        for user in PLAYERS:
            await game.set(user, currency=12, coins=900, wealth=12, wealth_score=4, rest=30)
        assert await attempt(game, GM, editing.open_shop, name="Forge", stock=stock, markup=50)
        for _ in range(250):
            before, user = await game.campaign(), pick(PLAYERS)
            owned = pick([pile.name for pile in piles(await game.sheet(user))] or wares)
            switched = {"economies": {pick(list(ECONOMIES)): pick([True, True, False])}}
            user, action, options = pick(
                [
                    *[
                        (
                            user,
                            market.buy,
                            {"item": pick(wares), "quantity": pick([1, 1, 2, 0]), "shop": "Forge"},
                        )
                    ]
                    * 4,
                    (user, market.buy, {"item": pick(wares), "shop": "Forge", "pay_with": owned}),
                    (user, market.sell, {"item": owned, "shop": "Forge"}),
                    (
                        GM,
                        trades.trade,
                        {
                            "offer": owned,
                            "want": pick(["1 Grey", "credits", "Dagger"]),
                            "character": f"C{user}",
                            "to": "C2",
                        },
                    ),
                    (GM, answers.agree, {"card_id": pick([*before.cards] or [""])}),
                    (GM, passing_time.advance_time, {"days": pick([1, 4])}),
                    (GM, editing.edit_shop, {"name": "Forge", "markup": pick([-50, 0, 200])}),
                    (GM, configuration.set_rules, {"preset": None, "settings": {}, **switched}),
                ]
            )
            done = await attempt(game, user, action, **options)
            if done is None:
                assert await game.campaign() is before
            elif done.sealed:
                after = done.campaign.state
                assert not list(invariants.faults(before.state, after, after.characters))
                if chance.random() < 0.3 and (
                    undone := await attempt(game, GM, undo, entry=str(done.sealed.entry.number))
                ):
                    assert changes_between(before.state, undone.campaign.state) == ()
        ctx = await game.runner.read_context(caller(GM))
        (upload,) = [upload async for upload in export(ctx, 2**25)]
        call = ActionCall(import_campaign, {"old": read_export(upload.data)})
        moved = (await game.runner.create_campaign(caller(GM, channel=11), call)).campaign
        assert {each.field for each in changes_between(ctx.state, moved.state)} == {
            "channels",
            "commitment",
        }
        assert moved.cards == ctx.campaign.cards
