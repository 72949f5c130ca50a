"""An evening by taps alone, under every preset. Only the GM types."""

import pytest

from bot.model.state import PRESETS
from tests.support.tapping import Tapper

PURSES = {
    "coins": {"coins": 500},
    "tiers": {"currency": 20, "stamina": 4},
    "goods": {"general_goods": 3},
    "value": {"wealth": 12},
}
HEADLINES = {
    "Search": {"mixed", "goods"},
    "Barter": {"mixed", "goods", "tiers"},
    "Buy": set(PRESETS) - {"goods"},
    "Licence": {"mixed", "value"},
    "Wealth roll": {"mixed", "score"},
    "Group purchase": {"mixed", "score"},
}


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_new_player_plays_an_evening_by_taps(server, preset):
    ana, bo = await join(server, preset)
    offered = (await ana.home()).labels
    assert {name for name in HEADLINES if name in offered} == {
        name for name, presets in HEADLINES.items() if preset in presets
    }
    await claim_and_handle(server, ana, bo)
    for label, scene in SCENES.items():
        if label in offered:
            await scene(await ana.home(), bo)
    await fill_purse(server, preset)
    await shop_and_sell(server, ana)


async def join(server, preset):
    first = await server.gm("campaign create", name="Ashfall", preset=preset)
    assert first.labels == ["Join", "Play"]
    ana, bo = Tapper(server.ana), Tapper(server.bo)
    (await ana.tap("Join", on=first.response)).did("Ana", within=1)
    (await (await bo.home()).tap("Join")).did("Bo", within=1)
    await (await (await ana.home()).tap("Rename")).fill(name="Mira")
    ana.did("Ana is now called Mira")
    await fill_purse(server, preset)
    return ana, bo


async def fill_purse(server, preset):
    for economy in PRESETS[preset].economies:
        for stat, value in PURSES.get(economy, {}).items():
            await server.gm("gm set", character="Mira", stat=stat, value=value)


async def claim_and_handle(server, ana, bo):
    await server.gm("gm haul", contents="Dagger, 3 Candles, Crowbar")
    for item in ("Dagger", "Candle", "Candle", "Candle"):
        (await (await ana.home()).tap("Claim loot", item)).did(item)
    (await (await bo.home()).tap("Claim loot", "Crowbar")).did("Crowbar")
    assert "Claim loot" not in (await ana.home()).labels

    (await ana.tap("Dagger", "Equip")).did("Mira equips Dagger")
    assert "equipped)" in ana.text
    (await (await ana.home()).tap("Candle", "Use")).did("Mira uses Candle")
    (await (await (await ana.home()).tap("Candle", "Give")).fill()).did("offers Candle")
    (await (await bo.home()).tap("Mira offers", "Accept")).did("gives Candle")

    await (await ana.home()).tap("Trade", "Bo")
    (await ana.fill(offer="Dagger", want="Crowbar")).did("Mira gives")
    (await (await bo.home()).tap("Mira offers", "Accept")).did("trade")
    (await (await ana.home()).tap("Crowbar", "Stash")).did("Crowbar")
    (await (await ana.home()).tap("Stash", "Crowbar")).did("Crowbar")
    (await (await (await ana.home()).tap("Crowbar", "Note")).fill(note="bent")).did("bent")


async def search(ana, bo):
    await (await ana.tap("Search", "Find")).fill(search="knife")
    (await ana.tap("Search", dice=[7])).did("Found: Knife")
    ana.taps = 0  # the panel has gone home by itself
    (await ana.tap("Boost")).did("Knife", within=1)


async def barter(ana, bo):
    await ana.tap("Barter")
    (await ana.tap(ana.labels[-1])).did("Mira barters", within=2)


async def buy(ana, bo):
    await (await ana.tap("Buy", "Find")).fill(search="Compass")
    (await ana.tap("Buy")).did("Compass")


async def licence(ana, bo):
    (await ana.tap("Licence", "Regulated", "Apply for a licence")).did("Regulated licence")


async def wealth_roll(ana, bo):
    (await ana.tap("Wealth roll", "Gain roll")).did("Gain roll", within=2)


async def group_purchase(ana, bo):
    await (await ana.tap("Group purchase", "Find")).fill(search="Compass")
    (await ana.tap("Open a group purchase")).did("Group purchase: Compass")
    assert "Open to the party" in (await bo.home()).text
    assert "Enough" in (await bo.tap("Group purchase: Compass", "Join")).text
    (await (await ana.home()).tap("Group purchase: Compass", "Confirm")).did("Compass")


async def shop_and_sell(server, ana):
    await server.gm("shop open", name="Forge", stock="Dagger x3")
    (await (await ana.home()).tap("Shop", "Dagger", "Buy")).did("at Forge")
    await server.gm("shop open", name="Pedlar", stock="Compass")
    await (await ana.home()).tap("Shop: Pedlar", "Compass")
    assert "Mira" in (await ana.tap("Back", "Home")).text
    (await (await ana.home()).tap("Sell", "Crowbar", "Sell")).did("Crowbar")


SCENES = {
    "Search": search,
    "Barter": barter,
    "Buy": buy,
    "Licence": licence,
    "Wealth roll": wealth_roll,
    "Group purchase": group_purchase,
}
