import pytest


@pytest.fixture
async def gold(server):
    game = await server.begin("coins")
    await game.set("Mira", coins=100)
    return game


async def test_a_table_counts_gold_and_always_has_change(gold):
    (await gold.gm("gm loot", resource="coins", amount=12.5, character="Mira")).shows(
        "100 gp → ", "112 gp 5 sp"
    )
    (await gold.ana("spend", resource="sp", amount=7)).shows("spends 7 sp")
    offer = await gold.ana("give", to="Thorn", resource="coins", amount=3.5)
    (await gold.bo.press(offer, "Accept")).shows("gives 3 gp 5 sp")
    await gold.gm("catalogue add", name="Quill", coins=0.07, weight=0.25)
    (await gold.ana("odds", item="Quill")).tells("7 cp")
    (await gold.ana("buy", item="Quills x3")).shows("Bought for 2 sp 1 cp")
    (await gold.ana("spend", resource="cp", amount=0.5)).tells("smallest step is 1 cp")
    (await gold.ana("spend", resource="pp", amount=201)).tells("takes 2,010 gp")
    assert await gold.stat("Mira", "coins") == 10_809
    assert await gold.ana.suggestions("spend", "resource") == {
        "coins · in gp": "coins",
        "sp": "sp",
        "cp": "cp",
    }
    (file,) = (await (await gold.gm("catalogue export")).files()).values()
    assert b"7 cp" in file


async def test_a_valuable_sells_for_its_whole_price_and_a_gift_costs_nothing(gold):
    await gold.gm("catalogue add", name="Chalice", coins=25, kind="valuable")
    await gold.gm("catalogue add", name="Leaflet", coins=0)
    await gold.give("Mira", "Chalice")
    (await gold.ana("sell", item="Chalice")).shows("Sold for 25 gp")
    (await gold.bo("buy", item="Leaflet")).shows("Bought for 0 gp")


async def test_naming_coins_keeps_each_purse(server):
    game = await server.begin("weight")
    await game.set("Mira", coins=253)
    (await game.ana("sheet")).tells("253 ¤")
    asked = await game.gm("campaign money", denominations="penny=1, crown = 240; shilling: 12")
    await game.gm.press(asked.tells("253 ¤ becomes 1 crown 1 shilling 1 penny"), "Confirm")
    (await game.ana("spend", resource="pennies", amount=2)).shows("1 crown 11 pennies")
    for typed, cause in {
        "crown = 240, shilling = 12": "must be worth 1",
        "crown, penny": "has no worth",
        "a = 1, b = 1": "worth of its own",
        "level = 1": "already names",
        "x2 = 1": "no digits",
    }.items():
        (await game.gm("campaign money", denominations=typed)).tells(cause)


async def test_fractional_weights_add_up_exactly(server):
    game = await server.begin("weight")
    await game.gm("catalogue add", name="Nail", coins=1, weight=0.1)
    (await game.gm("gm give", character="Mira", item="Nail", quantity=200)).shows("20 of 20")
    (await game.gm("gm give", character="Mira", item="Nail")).tells("would make 20.1")


async def test_a_counter_works_wherever_a_resource_does(game):
    await game.gm("campaign counter", action="add", name="XP")
    await game.gm("campaign counter", action="add", name="Favours", tradable=True)
    (await game.gm("gm loot", resource="xp", amount=300)).shows("300 XP each")
    (await game.gm("gm loot", resource="XP", amount=1, split=True)).shows("goes to nobody")
    await game.gm("gm set", character="Mira", stat="Favours", value=3)
    await game.ana("spend", resource="XP", amount=50)
    (await game.ana("give", to="Thorn", resource="XP", amount=1)).tells("cannot be given")
    (await game.ana("stash put", resource="favour", amount=1)).shows("puts 1 Favours")
    offered = (await game.ana.suggestions("give", "resource")).values()
    assert list(offered) == ["general", "grey", "obscure", "fine", "Favours", "credits"]
    await game.gm("campaign counter", action="remove", name="xp")
    (await game.ana("spend", resource="XP", amount=1)).tells("no resource called")
    await game.gm("gm undo", entry=str((await game.campaign()).head.number))
    await game.restart()
    (await game.ana("sheet")).tells("XP", "250")
    (await game.gm("campaign counter", action="add", name="Grey")).tells("already names")
    mira = next(each for each in (await game.export())["characters"] if each["name"] == "Mira")
    assert mira["counters"] == {"XP": 250, "Favours": 2}


async def test_a_campaign_can_keep_to_its_own_catalogue(gold):
    await gold.gm("catalogue add", name="Quill", coins=1)
    await gold.gm("campaign rules", catalogue="own")
    assert list((await gold.ana.suggestions("buy", "item")).values()) == ["Quill"]
    await gold.gm("campaign rules", catalogue="shipped")
    assert "Candle" in (await gold.ana.suggestions("buy", "item", "can")).values()


async def test_a_count_typed_with_an_item_is_used_or_asked_about(gold):
    await gold.gm("gm give", character="Mira", item="5 Healing Potions")
    await gold.ana("stash put", item="Healing Potion x2")
    (await gold.ana("sell", item="Healing Potion x2", quantity=3)).tells("says 2")
    (await gold.ana("sell", item="Healing Potion x1.5")).tells("whole number")
    await gold.ana.press((await gold.ana("use", item="potion x2")).tells("not 2"), "potion")
    await gold.ana("item add", item="Box 2")
    assert await gold.pack("Mira") == {"Healing Potion": 2, "Box 2 (junk)": 1}
