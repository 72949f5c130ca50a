async def test_an_unlicensed_buyer_is_offered_both_ways_with_their_costs(game):
    await game.set("Thorn", wealth=12)
    both = ["Licence: Value 26, 4 days", "Black market: Value +4, 4 days"]
    assert (await game.bo("buy", item="Poison")).labels == both
    refusal = (await game.ana("buy", item="Poison")).tells("for Poison (Illegal)", "Even a 20")
    assert refusal.labels == both[1:]
    order = await game.ana.press(refusal, "Black market", dice=[13, 2])
    order.shows("14 listed + 4 black market = 18", "arrives in 4 days", "Wealth +5 → +2")
    (await game.ana("sheet")).tells("Poison arrives in 4 days")
    (await game.gm.press(order, "GM: advance 4 days")).shows("Poison arrives for Mira")
    refusal = (await game.ana("sell", item="Poison")).tells("licence")
    (await game.ana.press(refusal, "Black market")).shows("− 3 black market = 8")


async def test_another_economy_needs_a_gm(game):
    request = (await game.ana("buy", item="Longsword", using="score")).shows(
        "at score 2, instead of Value 15"
    )
    (await game.gm.press(request, "Approve", dice=[3])).shows("Mira buys Longsword", "Spend roll")
    (await game.ana("buy", item="Datapad", dice=[3])).shows("Spend roll")
    (await game.ana("buy", item="Rope", using="coins")).tells("does not use")


async def test_an_unlisted_item_is_priced_in_one_form_in_every_economy(server):
    game = await server.begin("value")
    for preset, terms, dice in [
        ("value", {"value": "4"}, []),
        ("score", {"credits": "1,500"}, [2]),
        ("tiers", {"tier": "0"}, [1, 1, 1]),
        ("weight", {"coins": "7"}, []),
    ]:
        await game.gm("campaign rules", preset=preset)
        await game.gm("gm set", character="Mira", stat="coins", value=7)
        form = await game.gm.press(await game.ana("buy", item="Zither Strings"), "Set terms")
        (await game.gm.submit(form, dice=dice, **terms)).shows("Mira buys Zither Strings")
    assert sum((await game.pack("Mira")).values()) == 4


async def test_nothing_is_bought_under_goods_alone(server):
    (await (await server.begin("goods")).ana("buy", item="Rope")).tells("/search")


async def test_strict_oversight(server):
    game = await server.begin(oversight="strict")
    await game.give("Mira", "Crowbar")
    sale = (await game.ana("sell", item="Crowbar")).shows("wants to sell Crowbar (C)")
    (await game.gm.press(sale, "Approve", dice=[9])).shows("Sold for 1 General")
    (await game.ana("wealthroll", event="gain")).shows("A request for a GM")
    (await game.ana("wealthroll", event="spend", dice=[2])).shows("stays at 2")
    (await game.cy("character create", name="Pike")).shows("A request for a GM")


async def test_appraising_then_listing_or_asking_to_buy(game):
    options = {"item": "Longsword", "power": 1, "more_abilities": "1; power 1", "name": "Trinity"}
    seen = (await game.ana("appraise", **options)).tells(
        "Value 27", "21 base + 3 for power 1", "no licence"
    )
    assert seen.labels == ["Share"]  # even a 20 would not buy it
    await game.set("Mira", wealth=27)
    seen = await game.ana("appraise", **options)
    request = (await game.ana.press(seen, "Ask to buy")).shows("Trinity, at Value 27")
    await game.restart()
    (await game.gm.press(request, "Approve")).shows("Mira buys Trinity")
    lamp = await game.gm("appraise", power=2, divine=True, limited_uses=True, name="Dawn Lamp")
    (await game.gm.press(lamp.tells("Value 28", "Restricted"), "Add to")).shows(
        "Dawn Lamp joins the catalogue"
    )
    (await game.ana("buy", item="dawn lamp")).tells("Restricted")
    (await game.ana("appraise", value=11, quantity=4)).tells("Value 14")
    (await game.ana("appraise", more_abilities="2 shiny")).tells("is not an ability")


async def test_on_hand_investing_and_spending(game):
    (await game.ana("onhand", item="Candle", dice=[7])).shows(
        "− 10 on hand = 2", "Candle (elsewhere)"
    )
    (await game.ana("sell", item="Candle")).tells("/item fetch")
    seen = (await game.ana("invest", value=14, take=10)).shows("like a sale at Value 7")
    question = (await game.gm.press(seen, "GM: advance 365 days")).tells("Advance the clock 365")
    (await game.gm.press(question, "Confirm")).shows("Return of Value 7 for Mira", "+4 → +5")
    (await game.ana("spend", resource="grey", amount=0.5, reason="A bribe")).shows(
        "Grey 2 → 1½", "A bribe"
    )
    (await game.ana("spend", resource="coins", amount=1)).tells("does not use")


async def test_a_sale_project_card(server):
    game = await server.begin("tiers")
    await game.give("Mira", "Candle", quantity=6)
    await game.give("Mira", "Chalk", quantity=6)
    first = (await game.ana("sell", item="Candle", quantity=6, dice=[1, 1, 1])).shows(
        "Progress 5 of 10, with 1 item"
    )
    assert first.labels == ["Roll again", "Offer more", "Quit", "Play"]
    for label in first.labels[:-1]:
        (await game.bo.press(first, label)).tells("not yours")
    await game.restart()
    (await game.bo("party")).tells("Mira has a sale under way")
    sheet = (await game.ana("sheet")).tells("A sale is under way")
    more = await game.ana.submit(await game.ana.press(first, "Offer more"), item=["Chalk"])
    (await game.ana.press(sheet, "Roll again")).tells("moved on")
    paid = await game.ana.press(
        more.shows("7 items on offer"), "Roll until paid", dice=[2, 2, 2, 1, 1, 2]
    )
    (await game.ana.press(paid.shows("Paid 1 Currency"), "Quit")).shows(
        "1 progress not yet paid is lost"
    )


async def test_tiers_money_and_supply(server):
    game = await server.begin("tiers")
    await game.gm("gm loot", resource="currency", amount=11)
    (await game.ana("barter", give="currency", get="treasure")).shows(
        "Currency 11 → 1", "Treasure 0 → 1"
    )
    (await game.gm("gm market", item="Lockpicks", supply="rare")).shows("Lockpicks is rare here")
    (await game.ana("buy", item="Lockpicks", pay_with="Currency", dice=[2, 2, 3])).shows(
        "−2 (rare here)", "Now Strapped"
    )
    (await game.ana("barter", give="treasure", get="currency")).shows("No longer Strapped")
    (await game.ana("buy", item="Longsword", pay_with="lockpicks", dice=[1, 1, 1])).shows(
        "Lockpicks: 1 → 0"
    )
    sheet = (await game.ana("sheet")).tells("Currency 10", "Bulk")
    assert "General" not in sheet.text
    assert "Wealth" not in sheet.text


async def test_what_one_score_cannot_buy_offers_a_group_purchase(game):
    refusal = (await game.ana("buy", item="Pistol")).tells("needs Wealth Score 3")
    (await game.ana.press(refusal, "Open a group purchase")).shows("Pool 2, needs 3")


async def test_a_closed_market_stops_all_trade(game):
    await game.give("Mira", "Crowbar")
    await game.gm("gm market", state="closed")
    for command in ("buy", "sell", "grouppurchase"):
        (await game.ana(command, item="Crowbar")).tells("market is closed")
    (await game.ana("invest", value=5)).tells("market is closed")


async def test_a_group_purchase_checks_the_listing_and_every_members_wait(server):
    game = await server.begin(pool_limit=6)
    card = await game.bo("grouppurchase", item="Greatsword")
    await game.ana.press(card, "Join")
    game.refuse_edits()
    await game.ana("buy", item="Greatsword", dice=[1])
    (await game.bo.press(card, "Confirm")).tells("Mira failed to buy")
    await game.gm("catalogue remove", item="Greatsword")
    (await game.bo.press(card, "Confirm")).tells("listing of Greatsword has changed")
    for name in ("Mira", "Thorn"):
        await game.set(name, wealth_score=6)
    (await game.ana.press(await game.bo("grouppurchase", item="Shuttle"), "Join")).shows(
        "Pool 6, needs 7"
    )


async def test_an_unlisted_item_that_needs_a_licence_is_listed_so_the_player_can_choose(game):
    form = await game.gm.press(await game.ana("buy", item="Zorbline"), "Set terms")
    (await game.gm.submit(form, value="12", licence=["restricted"], keep=["yes"])).shows(
        "joins the catalogue", "Mira has none"
    )
    assert len((await game.ana("buy", item="Zorbline")).labels) == 2


async def test_a_licence_covers_nothing_stricter_of_the_same_name(game):
    await game.set("Mira", wealth=40)
    await game.ana("licence", item="House")
    await game.gm("gm time", days=1)
    seen = await game.ana("appraise", item="House", power=1, prohibited=True, name="House")
    (await game.ana.press(seen, "Ask to buy")).tells("House (Illegal)")


async def test_sixteen_bought_together_and_sold_singly_gain_nothing(game):
    await game.set("Mira", wealth=14)
    (await game.ana("buy", item="Longsword", quantity=16, dice=[20])).shows("Bought")
    for _ in range(16):
        (await game.ana("sell", item="Longsword")).shows("Mira sells")
    assert await game.stat("Mira", "wealth") <= 14


async def test_stashing_and_retaking_currency_is_no_way_out_of_being_strapped(server):
    game = await server.begin("tiers")
    await game.set("Mira", currency=2)
    (await game.ana("buy", item="Candle", dice=[6, 6, 6])).shows("Now Strapped")
    (await game.ana("stash put", resource="currency", amount=1)).tells("is Strapped")
    (await game.ana("give", to="Thorn", resource="currency", amount=1)).tells("is Strapped")
    assert (await game.sheet("Mira")).strapped
