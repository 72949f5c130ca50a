"""A receipt says what happened, and goes on saying so."""

import pytest

from tests.support.game import text_of


@pytest.mark.both_engines
async def test_an_undo_voids_the_receipt_and_its_log_copy_and_a_redo_restores_them(game):
    log = game.guild.create_text_channel("log")
    await game.gm("campaign channel", action="log", channel=log)
    search = await game.ana("search", item="Crowbar", dice=[5])
    labels = search.labels
    assert labels
    await game.restart()

    undo = await game.gm("gm undo", entry="5")
    search.shows("Void: Mira searches for Crowbar", "undone by #6", "🎲", "#5 ·")
    assert "General 2" not in search.text
    assert search.labels == []
    (copy,) = [each for each in log.history() if "#5 ·" in text_of(each)]
    assert "undone by #6" in text_of(copy)
    assert text_of(copy).endswith("Ashfall")

    await game.gm("gm undo", entry="6")
    search.shows("Found: Crowbar", "General 2 → 1", "Crowbar (F): +1", "Restored by #7")
    undo.shows("Void: Undone: #5")
    (copy,) = [each for each in log.history() if "#5 ·" in text_of(each)]
    assert "Void" not in search.text + text_of(copy)
    assert (search.labels, copy.components) == (labels, [])
    (await game.ana.press(search, "Boost to C")).shows("grade C")


async def test_every_receipt_undone_together_loses_its_tick(game):
    gift = await game.gm("gm loot", resource="fine", amount=1, character="Mira")
    spent = await game.ana("spend", resource="fine", amount=1)
    assert "✅" in gift.text
    await game.gm.press(await game.gm("gm undo", entry="4"), "Confirm")
    for receipt in (gift, spent):
        assert "✅" not in receipt.shows("undone by #6").text


async def test_a_receipt_that_only_mentioned_the_undone_entry_is_left_alone(game):
    await game.set("Mira", level=2)
    later = await game.give("Thorn", "Candle")
    campaign = await game.campaign()
    address = f"{game.channel.id}/{later.response.id}"
    await game.env.bot.runner.store.note_receipt(campaign.id, [4], address)  # as if #4 went unseen
    (await game.gm("gm undo", entry="4")).shows()
    assert "Void" not in later.text


async def test_boost_on_an_undone_search_is_told_so_when_the_edit_failed(game):
    search = await game.ana("search", item="First Aid Kit", dice=[5])
    game.env.inject_error("PATCH", f"/channels/*/messages/{search.response.id}", status=403)
    (await game.gm("gm undo", entry="4")).shows("Undone")
    (await game.ana.press(search, "Boost")).tells("a GM undoes the search")
    assert search.labels == []


@pytest.mark.parametrize(
    ("mira", "thorn", "verdict"),
    [(2, 2, "✅ 2 Grey each"), (6, 6, "None of the 2 Grey fits"), (5, 2, "Only 3 of 4 Grey fits")],
)
async def test_loot_says_how_much_was_kept(game, mira, thorn, verdict):
    for name, goods in (("Mira", mira), ("Thorn", thorn)):
        if goods != 2:
            await game.set(name, grey_goods=goods)
    loot = (await game.gm("gm loot", resource="grey", amount=2)).shows(verdict)
    assert ("✅" in loot.text) == (mira == 2)


async def test_a_split_that_gives_nothing_says_where_it_went(game):
    split = await game.gm("gm loot", resource="fine", amount=0.5, split=True)
    split.shows("Too little to split 2 ways", "½ Fine, goes to the stash")
    assert "✅" not in split.text
    await game.set("stash", fine_goods=6)
    full = await game.gm("gm loot", resource="fine", amount=0.5, split=True)
    assert "goes to the stash" not in full.shows("½ Fine is left behind").text


async def test_wealth_that_stops_at_zero_is_not_said_to_be_lost(game):
    await game.set("Mira", wealth=0)
    (await game.ana("buy", item="Candle", dice=[20])).shows("0 in fact, as Wealth stops at +0")


async def test_a_sale_that_pays_nothing_has_no_tick(server):
    game = await server.begin("weight", sell_percent=0)
    await game.give("Mira", "Dagger")
    assert "✅" not in (await game.ana("sell", item="Dagger")).shows("Gone, for nothing").text


async def test_a_sale_offers_only_the_buttons_that_can_work(server):
    game = await server.begin("tiers")
    await game.give("Mira", "Candle", quantity=6)
    sale = await game.ana("sell", item="Candle", quantity=6, dice=[1, 1, 1])
    assert sale.labels == ["Roll again", "Quit", "Play"]
    await game.give("Mira", "Chalk")
    assert "Offer more" in (await game.ana("sheet")).labels
    await game.gm("gm market", state="closed")
    assert not {"Roll again", "Offer more"} & {*(await game.ana("sheet")).labels}


async def test_the_buttons_of_a_sale_that_is_over_are_removed(server):
    game = await server.begin("tiers")
    await game.give("Mira", "Candle", quantity=7)
    sale = await game.ana("sell", item="Candle", quantity=6, dice=[1, 1, 1])
    assert "Offer more" in sale.labels
    await game.gm("gm time", hours=1)
    assert "Offer more" not in sale.labels


async def test_an_investment_that_returns_nothing_warns_first(game):
    await game.set("Mira", wealth=15)
    nothing = "returns nothing unless Wealth falls below +10"
    (await game.ana("odds", value=20)).tells("Invest at Value 20", "80%", "Wealth −2", nothing)
    question = (await game.ana("invest", value=20)).tells("costs Mira 2 Wealth", nothing)
    assert await game.stat("Mira", "wealth") == 15
    (await game.ana.press(question, "Confirm", dice=[12])).shows("Invested", nothing)
    assert "nothing" not in (await game.bo("odds", action="invest", value=14)).tells("Value 7").text
    (await game.bo("odds", action="invest")).tells("value option")


async def test_the_effect_of_a_gift_keeps_its_words(game):
    await game.import_items("name,category,common,flawed\nAcid,grey,no item survives it,no item")
    (await game.give("Mira", "Acid")).shows("no item survives it")
    assert "no item" not in (await game.give("Mira", "Acid", grade="F")).text


async def test_under_strict_a_search_is_a_request(server):
    game = await server.begin(oversight="strict")
    card = await game.ana("search", item="Crowbar")
    card.shows("Mira wants to search for Crowbar, for 1 General")
    assert await game.stat("Mira", "general_goods") == 2
    found = (await game.gm.press(card, "Approve", dice=[5])).shows("Agreed by Gwen")
    (await game.ana.press(found, "Boost to C")).shows("grade C")
    (await game.ana("search", item="Crowbar")).tells("That takes 1 General")
    (await game.gm("search", item="Candle", character="Thorn", dice=[7])).shows("Found")

    unlisted = await game.bo("search", item="Zorbline")
    form = await game.gm.press(unlisted, "Set terms")
    (await game.gm.submit(form, category=["grey"], dice=[7])).shows("Found: Zorbline")


async def test_braces_in_names_are_only_text(game):
    name = "{0} of {who}"
    (await game.ana("search", item=name)).shows(f"search for {name}")
    await game.gm("catalogue add", name=name, value=3)
    (await game.gm("catalogue add", name=name, about="{x}")).tells(name, "{x}")
    await game.import_items("name,special,{y}\n{relic},SS,z", "{relic}", "{y}")
    await game.give("Mira", "{relic}")
    gift = await game.entries()
    await game.ana.press((await game.ana("item discard", item="{relic}")).tells("{relic}"), "Conf")
    (await game.gm("gm undo", entry=str(gift))).tells("discards {relic}")
    (await game.cy("character create", name="{a}", wealth=9)).shows("{a}")
