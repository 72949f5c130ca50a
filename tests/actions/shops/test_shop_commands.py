import pytest

from tests.support.game import text_of
from tests.support.shops import form_text, open_shop, pick
from tests.support.world import EXAMPLE_STOCK


@pytest.fixture
async def town(server):
    game = await server.begin("coins")
    await game.gm("campaign counter", action="add", name="downtime")
    await game.gm("gm loot", resource="coins", amount=200)
    await game.gm("gm loot", resource="downtime", amount=5)
    return game


async def test_a_week_at_the_example_shop(town):
    gm, ana, bo = town.gm, town.ana, town.bo
    await gm("catalogue add", name="Awl", tags="tools", coins=5)
    asked = await gm.submit(await gm("shop open", name="Forge"), name="Forge", stock=EXAMPLE_STOCK)
    (await gm.press(asked.tells("Silvered Blade: new"), "Confirm")).shows(
        "Forge opens", "Anvil", "Awl"
    )

    (await ana("buy", item="Longsword", shop="Forge", quantity=2)).shows("Bought for 24 gp")
    (await bo("buy", item="sword", shop="forge")).tells("sold out", "restocks in 7 days")
    (await bo("buy", item="Silvered Blade")).tells("That takes Longsword")
    (await ana("buy", item="Silvered Blade")).shows("at Forge", "arrives in 3 days")
    (await ana("sheet")).tells("Silvered Blade arrives in 3 days")
    (await ana("sell", item="Longsword", shop="Forge")).shows("60%")
    await ana("buy", item="Awl", shop="Forge")
    (await ana("sell", item="Awl", shop="Forge")).tells(
        "does not buy Awl", "weapons and valuables at 60%"
    )

    await town.restart()
    (await gm("gm time", days=7)).shows("Silvered Blade arrives for Mira")
    assert await town.pack("Mira") == {"Awl": 1, "Silvered Blade": 1}
    (await bo("buy", item="Longsword", shop="Forge")).shows("1 left")
    (await gm("history", kind="shop")).tells("Forge opens")
    (await gm("shop close", name="Forge")).shows("Forge closes")
    (await gm("gm undo", entry=str(await town.entries()))).shows()
    (await bo("shop visit")).tells("Longsword · 12 gp · 1 left")


async def test_the_form_shows_stock_that_reads_back_the_same(town):
    extra = (
        "Spell Scroll (A) // Fireball\nRuby (50 gp) x3\n20 gp = 5 downtime\nTorch, takes 2 hours"
    )
    await open_shop(
        town, f"{EXAMPLE_STOCK}\n{extra}\nTorch = 2 Candles + 1 cp\nbuys: Diamond at 90%"
    )
    await town.ana("buy", item="Healing Potion", shop="Forge")
    form = await town.gm("shop edit", name="Forge")
    text = form_text(form)["stock"]
    (await town.gm.submit(form, stock=text)).tells("would change nothing")
    form = await town.gm("shop edit", name="Forge")
    (await town.gm.submit(form, stock=f"{text}\nDagger")).shows("Forge changes")
    (await town.ana("shop visit")).tells("4 left", "Dagger")
    (await town.gm("shop edit", name="Forge", refill=True)).shows("is refilled")
    (await town.ana("buy", item="20 gp", shop="Forge")).shows("Bought for 5 downtime")
    (await town.ana("buy", item="Torch", shop="Forge")).tells("more than one", "Candle ×2")


async def test_wrong_stock_is_refused_with_its_cause_and_kept(town):
    before = await town.entries()
    for stock, cause in {
        "Torch = 2 gp, Candle x5": "Join the parts of a price with +",
        "Torch x0": "at least one",
        "1d4 Torches": "Dice belong",
        "Odd Key": "has no price under this campaign's rules",
        "Torch = 1 gp, takes 0 days": "is not a time",
        "Torch; restock: soon": "is not a time",
        "Torch, tag: magic": "line of its own",
        "Torch; Torch": "already listed",
        "buys: weapons at 101%": "0% to 100%",
        "buys: wepons": "Did you mean weapon",
        "Torch = 2 Currency": "has no “Currency”",
        "Torch (equipped)": "only with a grade",
        "Candle of the Thirteenth Hour = 1 gp": "hidden or Special",
        "20 gp = 10 gp": "over and over",
        "2 downtime = 1 gp; 5 gp = 1 downtime": "over and over",
    }.items():
        refusal = (await town.gm("shop open", name="Forge", stock=stock)).tells(cause)
        assert form_text(await town.gm.press(refusal, "Fix it"))["stock"] == stock
    (await town.gm("shop open", name="Forge", stock="Torch", markup=-100)).tells("The markup")
    (await town.ana("shop open", name="Forge", stock="Torch")).tells("Only a GM")
    assert await town.entries() == before


@pytest.mark.parametrize(
    ("preset", "stats", "price", "dice", "receipt"),
    [
        ("goods", {}, "2 General", (), "Bought for 2 General"),
        ("value", {"wealth": 17}, "Value 17", (), "2 markup"),
        ("score", {"wealth_score": 3}, "score 3", (4,), "needs 3"),
        ("tiers", {"currency": 1}, "tier 1", (1, 1, 1), "−2 (markup)"),
        ("weight", {"coins": 600}, "600 ¤", (), "Bought for 600 ¤"),
    ],
)
async def test_each_economy_sells_by_its_rule_and_delivers(
    server, preset, stats, price, dice, receipt
):
    game = await server.begin(preset)
    await game.set("Mira", **stats)
    await open_shop(game, "Longsword x1, takes 2 days", markup=100)
    (await game.ana("shop visit")).tells(f"Longsword · {price}", "1 left")
    (await game.ana("odds", item="Longsword", shop="Forge")).tells(price)
    (await game.ana("buy", item="Longsword", shop="Forge", dice=dice)).shows(receipt, "2 days")
    (await game.bo("buy", item="Longsword", shop="Forge")).tells("sold out")
    assert not await game.pack("Mira")
    (await game.gm("gm time", days=2)).shows("Longsword arrives")
    assert sum((await game.pack("Mira")).values()) == 1


async def test_a_failed_check_leaves_the_shelf_and_licences_apply_at_any_price(game):
    await open_shop(game, "Longsword x1; Poison = 1 Grey; Dagger = Value 3")
    (await game.ana("buy", item="Longsword", shop="Forge", dice=[1])).shows("Not this time")
    (await game.bo("shop visit")).tells("1 left · 🎲 55%", "needs a licence", "Value 3")
    assert (await game.ana("buy", item="Poison", shop="Forge")).tells("licence").private
    (await game.bo("buy", item="Poison", shop="Forge", market="black")).tells("not the black")


async def test_the_panel_buys_and_sells_in_place_and_after_a_restart(town):
    ana = town.ana
    await open_shop(town, "Dagger x3 = 1 gp; tag: magic")
    panel = await ana("shop visit")
    panel = await ana.press(panel.tells("Page 1 of"), "Next")
    ware = await pick(ana, await ana.press(panel, "Previous"), "Dagger")
    await town.restart()
    bought = await pick(ana, ware.tells("3 left"), "2 ·")
    bought.tells("Dagger · 1 gp · 1 left")
    assert "Mira buys Dagger ×2 at Forge" in text_of(bought.result.followups[0])
    sold = await ana.press(await pick(ana, await ana.press(bought, "Sell"), "Dagger"), "Sell")
    assert "Mira sells Dagger at Forge" in text_of(sold.result.followups[0])

    ware = await pick(ana, await ana.press(sold, "Back"), "Dagger")
    await town.gm("shop edit", name="Forge", stock="Dagger x3 = 90 gp")
    (await ana.press(ware, "Buy")).tells("nothing was done", "Buy for 90 gp")


async def test_here_and_the_house_rule_say_where_things_are_bought(town):
    ana, inn = town.ana, town.thread()
    await open_shop(town, "Torch = 1 cp; Dagger", here=True)
    await open_shop(town, "Torch = 2 cp", name="Pedlar")
    (await ana("buy", item="Dagger", shop="Forge", at=inn)).tells("only in its own channel")
    (await ana("buy", item="Crowbar")).shows()
    await town.gm("campaign rules", buying="shops")
    (await ana("buy", item="Crowbar")).tells("only from shops")
    (await ana("buy", item="Torch", at=inn)).shows("at Pedlar")
    (await ana.press(await ana("buy", item="Torch"), "Forge: 1 cp")).shows("at Forge")
    assert list((await ana.suggestions("buy", "item", shop="Pedlar")).values()) == ["Torch"]
    (await ana("shop visit")).tells("Forge · in <#", "Pedlar")
    await town.gm("gm market", state="closed")
    (await ana("buy", item="Torch", shop="Forge")).tells("market is closed")


async def test_stock_outlasts_other_rules_a_hiding_a_forget_and_a_move(town):
    gm, ana = town.gm, town.ana
    await gm("catalogue add", name="Omen", coins=5)
    await open_shop(town, "Longsword x2 = 12 gp; Dagger x4; Omen", here=True)
    await ana("buy", item="Dagger", shop="Forge")
    await gm.press(await gm("catalogue add", name="Omen", coins=5, hidden=True), "Confirm")
    await gm("campaign rules", preset="value")
    shelves = (await ana("shop visit")).tells("Dagger · Value 7 · 3 left")
    assert "Longsword" not in shelves.text
    await gm("campaign rules", preset="coins")
    assert "Omen" not in (await ana("shop visit")).tells("Longsword · 12 gp").text
    (await ana("buy", item="Omen", shop="Forge")).tells("does not sell")

    file = next(iter((await (await gm("campaign export")).files()).items()))
    elsewhere = town.guild.create_text_channel("new")
    (await gm("campaign import", file=file, at=elsewhere)).tells("Done")
    (await ana("buy", item="Dagger", shop="Forge", at=elsewhere)).shows("2 left")
    await gm.press(await gm("privacy forget"), "Confirm")
    (await ana("buy", item="Dagger", shop="Shop 1")).shows("at Shop 1")


async def test_a_strict_sale_waits_for_a_gm_and_keeps_the_shops_rate(town):
    await open_shop(town, "buys: weapons at 80%", here=True)
    await town.give("Mira", "Longsword")
    await town.gm("campaign rules", oversight="strict")
    card = await town.ana("sell", item="Longsword", shop="Forge")
    (await town.gm.press(card, "Approve")).shows("at Forge", "2 gp 4 sp")


async def test_a_real_clock_restocks_and_pays_out_with_no_gm(town):
    await town.gm("campaign rules", clock="real", pace=24)
    await open_shop(town, "Torch x1; 20 gp = 2 downtime, takes 1 day; restock: 1 day")
    await town.ana("buy", item="Torch", shop="Forge")
    await town.ana("buy", item="20 gp", quantity=2)
    (await town.bo("buy", item="Torch", shop="Forge")).tells("sold out")
    await town.env.advance_time(3_700)
    bought = await town.bo("buy", item="Torch", shop="Forge")
    told = "".join(map(text_of, (bought.response, *bought.result.followups)))
    assert "Thorn buys Torch" in told
    assert "Mira is paid 40 gp" in told


async def test_a_number_in_a_wares_name_is_no_count(town):
    await town.gm("campaign counter", action="add", name="fame")
    await open_shop(town, "5 fame = 1 gp; Odd Key = 1 gp")
    (await town.ana("buy", item="5 fame", shop="Forge")).shows("Bought for 1 gp", "0 → 5")
    (await town.ana("buy", item="Odd Key x3")).shows("Bought for 3 gp")


async def test_a_figure_picks_its_economy_though_another_prices_the_item(game):
    await open_shop(game, "Torch = score 1")
    form = await game.gm("shop edit", name="Forge")
    await game.gm.submit(form, stock=f"{form_text(form)['stock']}\nBell")
    (await game.ana("buy", item="Torch", shop="Forge", dice=[3])).shows("Score 2, needs 1")
