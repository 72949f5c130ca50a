import re

import pytest

from tests.support.game import text_of


async def test_a_search_receipt_shows_its_working(game):
    seen = await game.ana("search", item="spell  SCROLL", dice=[8])
    seen.shows(
        "Mira searches for Spell Scroll",
        "d10 (8) + 1 Obscure skill = 9",
        "●○○○○○ Obscure 2 → 1",
        "Spell Scroll (C): 0 → 1",
    )
    assert re.search(r"#4 · [0-9a-f]{16} · seed 1", seen.text)
    assert seen.labels == ["Boost to A (Awesome): ½ Obscure", "Play"]


async def test_a_boost_outlasts_a_restart_and_acts_once_for_its_owner_only(game):
    seen = await game.ana("search", item="crowbar", dice=[5])
    (await game.bo.press(seen, "Boost")).tells("not yours")
    await game.restart()
    game.env.inject_error("PATCH", "/channels/*/messages/*", status=403)  # so the button stays
    (await game.ana.press(seen, "Boost")).shows("Crowbar (F) → Crowbar (C)")
    (await game.ana.press(seen, "Boost")).tells("has passed")
    assert await game.stat("Mira", "general_goods") == 0.5


async def test_the_next_action_ends_a_boost(game):
    seen = await game.ana("search", item="crowbar", dice=[5])
    await game.ana("wealthroll", event="gain", dice=[1])
    (await game.ana.press(seen, "Boost")).tells("has passed")


async def test_the_wrong_purse_offers_a_barter(game):
    await game.set("Mira", obscure_goods=0, general_goods=6)
    refusal = (await game.ana("search", item="Spell Scroll")).tells("1 Obscure")
    (await game.ana.press(refusal, "Barter 1 General")).shows("Obscure 0 → 1")
    (await game.ana.press(refusal, "Barter 1 General")).tells("has been used")


async def test_a_near_miss_and_a_category_are_offered_not_assumed(game):
    refusal = (await game.ana("search", item="grapling hook")).tells("Did you mean")
    choice = (await game.ana.press(refusal, "Grappling Hook")).tells("General or Grey")
    (await game.ana.press(choice, "Grey", dice=[7])).shows("Grey 2 → 1")
    refusal = await game.ana("search", item="crowbat")
    card = (await game.ana.press(refusal, "No, ")).shows("wants to search for crowbat")
    form = await game.gm.press(card, "Set terms")
    (await game.gm.submit(form, category=["general"], keep=["no"], dice=[7])).shows(
        "Found: crowbat"
    )


async def test_a_gm_settles_an_improvised_item_in_one_form(game):
    card = (await game.ana("search", item="Glider Wings")).shows(
        "Mira wants to search for Glider Wings"
    )
    assert await game.stat("Mira", "grey_goods") == 2
    (await game.bo.press(card, "Set terms")).tells("for a GM")
    await game.restart()
    form = await game.gm.press(card, "Set terms")
    (await game.gm.submit(form, category=["grey"], target="lots")).tells(
        "target must be a whole number"
    )
    form = await game.gm.press(card, "Set terms")
    seen = await game.gm.submit(
        form, category=["grey"], target="8", short=["nothing"], keep=["yes"], dice=[6]
    )
    seen.shows("Found nothing", "target 8")
    (await game.ana.press(seen, "Boost to C")).shows("Glider Wings (C): 0 → 1")
    (await game.bo("search", item="glider wings", dice=[9])).shows("grade A")


async def test_an_improvised_treasure_may_come_in_quantity(game):
    await game.set("Mira", fine_goods=1)
    form = await game.gm.press(
        await game.ana("search", item="Zinc Tacks", treasure=True), "Set terms"
    )
    (await game.gm.submit(form, category=["general"], quantity="5", dice=[8])).shows(
        "lowers a Treasure search"
    )
    assert await game.pack("Mira") == {"Zinc Tacks (C)": 5}


async def test_barter_in_bulk_and_fine_both_ways(game):
    (await game.ana("barter", give="general", get="grey", amount=1.5)).shows(
        "General 2 → ½", "Grey 2 → 3½"
    )
    await game.set("Mira", general_goods=3.5, obscure_goods=3)
    (await game.ana("barter", give="mixed", get="fine", general=3.5, grey=3.5, obscure=3)).shows(
        "Fine 0 → 1"
    )
    proposal = (await game.ana("barter", give="fine", get="mixed")).tells(
        "3½ General, 3½ Grey and 3 Obscure"
    )
    assert await game.stat("Mira", "fine_goods") == 1
    (await game.ana.press(proposal, "Confirm")).shows("Fine 1 → 0")
    (await game.ana("barter", give="mixed", get="fine", amount=10, general=3)).tells(
        "does not add up"
    )


async def test_selling_takes_a_label_and_asks_which_of_two(game):
    await game.give("Mira", "First Aid Kit", grade="A", quantity=2)
    await game.give("Mira", "First Aid Kit", grade="S")
    assert list(await game.ana.suggestions("sell", "item", "frist aid kit")) == [
        "First Aid Kit (A) ×2",
        "First Aid Kit (S)",
    ]
    (await game.ana("sell", item="First Aid Kit (A) ×2", dice=[6])).shows("Sold for ½ General")
    which = (await game.ana("sell", item="first aid kit")).tells("Which one?")
    (await game.ana.press(which, "First Aid Kit (S)", dice=[2, 9])).shows(
        "Advantage: Superior", "~~2~~ dropped"
    )
    (await game.ana("sell", item="Diamond")).tells("has no")


async def test_a_licence_is_issued_by_the_clock(game):
    seen = await game.ana("licence", item="House", expedite=True, dice=[12, 4])
    seen.shows(
        "d20 (12) + 5 Wealth = 17", "High Society check", "issued in 1 day", "Wealth +5 → +4"
    )
    (await game.ana("licence")).tells(
        "Regulated licence for House, issued in 1 day", "Illegal: Value 26"
    )
    (await game.ana.press(seen, "GM: advance")).tells("Only a GM")
    (await game.gm.press(seen, "GM: advance")).shows(
        "Mira is issued the Regulated licence for House"
    )
    assert seen.labels == []
    (await game.bo("licence", kind="regulated", take=10)).shows("10 taken + 5 Wealth = 15")


async def test_wealth_rolls(game):
    (await game.ana("wealthroll", event="start", dice=[1])).shows("Wealth Score 2 → 1")
    (await game.ana("wealthroll", event="gain", call="tails", dice=[1])).shows(
        "calling tails", "coin (tails)", "1 → 2"
    )
    (await game.ana("wealthroll", event="spend", dice=[3])).shows("stays at 2")
    (await game.ana("wealthroll", event="start")).tells("already rolled")


async def test_a_group_purchase(game):
    await game.cy("character create", name="Pike")
    await game.set("Pike", wealth_score=3)
    card = (await game.ana("grouppurchase", item="Energy Pistol")).shows("Pool 2, needs 4")
    await game.bo.press(card, "Join")
    (await game.bo.press(card, "Join")).tells("already in")
    assert "Confirm" not in card.shows("Pool 3, needs 4").offered
    (await game.bo.choose(card, "Pike")).tells("Only a GM")
    await game.restart()
    await game.gm.choose(card, "Pike")
    card.shows("2 + 2 → 3", "3 + 3 → 4", "Pool 4, needs 4")
    for label in ("Confirm", "Cancel"):
        (await game.bo.press(card, label)).tells("Only Ana")
    game.guild.remove_member(game.bo.actor)
    (await game.ana.press(card, "Confirm", dice=[1, 4, 6])).shows(
        "The group buys Energy Pistol", "Spend roll for Thorn"
    )
    assert (card.labels, await game.pack("stash")) == ([], {"Energy Pistol": 1})


async def test_leaving_and_cancelling_a_group_purchase(game):
    card = await game.ana("grouppurchase", item="Pistol")
    await game.bo.press(card, "Join")
    await game.bo.press(card, "Leave")
    assert "Thorn:" not in card.text
    await game.ana.press(card, "Cancel")
    card.shows("Cancelled by Ana")


async def test_a_price_that_a_player_names_needs_a_gm(game):
    request = (await game.ana("grouppurchase", item="Shuttle", credits=90_000)).shows(
        "at score 6 (it is listed at 7)"
    )
    (await game.gm.press(request, "Approve")).shows("Mira: score 2", "needs 6")


async def test_fine_improvements(game):
    (await game.gm("gm fine", character="Mira", action="grant", reason="Won the duke over")).shows(
        "Fine skill −1 → +0", "Friendship Points 0 → 1", "Won the duke over"
    )
    question = (await game.gm("gm fine", character="Mira", action="revoke")).tells("no warning")
    (await game.gm.press(question, "Confirm")).shows("+0 → −1")
    await game.gm("gm fine", character="Mira", action="grant")
    await game.gm("gm fine", character="Mira", action="warn")
    (await game.ana("sheet")).tells("at risk")
    (await game.gm("gm fine", character="Mira", action="revoke")).shows("loses")


async def test_loot_take_improve_and_market(game):
    (await game.gm("gm loot", resource="grey", amount=1.5, split=True)).shows(
        "½ Grey each", "remainder, ½ Grey"
    )
    (await game.gm("gm loot", resource="grey", amount=4, character="Mira")).shows(
        "½ Grey is left behind"
    )
    (await game.gm("gm take", character="Mira", resource="grey", amount=2)).shows("Grey 6 → 4")
    (await game.gm("gm improve", character="Mira", skill="grey")).shows("Grey skill +1 → +2")
    await game.gm("gm market", state="closed")
    (await game.ana("barter", give="grey", get="general")).tells("closed")
    (await game.ana("search", item="lockpicks", dice=[5])).shows("grade C")
    (await game.gm("gm take", character="Mira", item="lockpicks")).shows("Lockpicks (C): 1 → 0")


async def test_the_export(game):
    await game.ana("search", item="candle", dice=[9])
    await game.set("Mira", grey_goods=0.5)
    exported = await game.export()
    mira = exported["characters"][0]
    assert (exported["format"], [entry["number"] for entry in exported["ledger"]]) == (
        2,
        [1, 2, 3, 4, 5],
    )
    assert mira["goods"] == {"general": 1, "grey": 0.5, "obscure": 2, "fine": 0}
    assert (mira["name"], mira["skills"]["fine"], mira["wealth"], mira["wealth_score"]) == (
        "Mira",
        -1,
        5,
        2,
    )
    assert (mira["items"], exported["stash"]["items"]) == (
        [{"name": "Candle", "grade": "A", "quantity": 1}],
        [],
    )
    assert (await game.campaign()).seed.secret.hex() not in str(exported)


async def test_a_lost_reply_goes_to_the_channel(game):
    game.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    game.dice.faces[:] = [7]
    await game.ana.actor.slash(game.channel, "search", item="candle")
    assert "Mira searches for Candle" in text_of(game.channel.last_message)
    assert await game.stat("Mira", "general_goods") == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_the_next_receipt_names_one_that_nobody_saw(game, restart):
    game.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    game.dice.faces[:] = [7]
    await game.ana.actor.slash(game.channel, "search", item="candle")
    if restart:
        await game.restart()
    (await game.bo("wealthroll", event="gain", dice=[1])).shows(
        "missed #4 Mira searches for Candle"
    )
    assert "missed" not in (await game.bo("search", item="candle", dice=[7])).text


async def test_twelve_halves_are_exactly_six(game):
    await game.set("Mira", general_goods=0)
    for _ in range(12):
        looted = await game.gm("gm loot", resource="general", amount=0.5, character="Mira")
    looted.shows("5½ → 6")
