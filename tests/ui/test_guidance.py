"""Refusals, empty results and help name a step that would work, in good English."""

import pytest

from bot.formats.amounts import read_money
from bot.formats.denominations import read_denominations
from bot.model.money import format_money
from bot.model.plurals import with_article
from tests.support.game import Seen, text_of
from tests.support.shops import open_shop


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("penny", "pennies"),
        ("crown", "crowns"),
        ("piece of eight", "pieces of eight"),
        ("silver piece", "silver pieces"),
        *((same, same) for same in ("gp", "gold", "credits", "pence", "yen", "GP", "$")),
    ],
)
def test_a_coin_takes_its_plural_and_reads_back(name, shown):
    coins = read_denominations(f"{name} = 1")
    assert [format_money(count, coins) for count in (1, 11)] == [f"1 {name}", f"11 {shown}"]
    assert read_money(f"11 {shown}", coins) == 11


def test_articles_go_by_sound():
    phrases = ["an Obscure", "a Grey", "an Illegal licence", "a unique ring", "an 8"]
    assert [with_article(each.partition(" ")[2]) for each in phrases] == phrases


async def test_sentences_read_as_english(game):
    (await game.gm("gm improve", character="Mira", skill="obscure")).shows("an Obscure")
    (await game.ana("stash take", item="Rope")).tells("The stash has no")
    (await game.ana("stash take", resource="grey", amount=1)).tells(", and the stash has 0")
    (await game.gm("gm set", character="Mira", stat="level", value=3)).shows("Level is set to 3")
    await game.give("Mira", "Candle", quantity=5)
    (await game.ana("equip", item="Candle", action="drop", quantity=5)).shows(
        "Candle (C) ×5 → Candle (C, dropped) ×5"
    )
    (await game.ana("buy", item="Medkit", quantity=2)).tells("at most 1 of Medkit")
    (await game.ana("buy", item="House", market="black", rush=1)).tells("must be 0.")
    await game.set("Mira", wealth=0)
    (await game.ana("buy", item="Crowbar", dice=[20])).shows("0 in fact")
    await game.give("Mira", "Crowbar")
    offer = await game.ana("give", to="Thorn", item="Crowbar (C)")
    (await game.cy.press(offer, "Accept")).tells("for the player of Thorn to answer")


async def test_a_shortfall_names_only_what_could_mend_it(server):
    game = await server.begin("coins")
    refusal = (await game.ana("buy", item="Longsword")).tells("A GM can award more.")
    assert "/sell" not in refusal.text
    await game.give("Mira", "Chain Mail")
    await game.gm("gm loot", resource="coins", amount=100, character="stash")
    refusal = (await game.ana("buy", item="Longsword")).tells("/sell", "Mira has Chain Mail")
    (await game.ana.press(refusal, "Take")).shows("from the stash")
    (await game.ana("buy", item="Longsword")).shows("Bought")


async def test_a_new_tiers_character_is_led_to_tier_0(server):
    game = await server.begin("tiers")
    (await game.ana("help")).tells("Tier 0 needs no money")
    refusal = (await game.ana("buy", item="Longsword")).tells("search:tier 0")
    assert "/barter" not in refusal.text
    listed = (await game.ana("catalogue browse", search="tier 0")).tells("Candle")
    assert "tier 1" not in listed.text
    await game.set("Mira", treasure=1)
    refusal = await game.ana("buy", item="Longsword")
    (await game.ana.press(refusal, "Barter 1 Treasure")).shows("10 Currency")
    bought = await game.ana("buy", item="Candle", quantity=20, dice=[1, 2, 3] * 20)
    assert bought.shows("20 rolls of 3d6").text.count("🎲") == 1
    assert bought.text.count("1,2,3→6") == 20


async def test_a_tier_0_sale_explains_itself_and_its_old_buttons_go(server):
    game = await server.begin("tiers")
    await game.give("Mira", "Candle", quantity=5)
    first = await game.ana("sell", item="Candle", quantity=3, dice=[2, 2, 3])
    assert "Roll again" in first.shows("every 10 progress pays 1 Currency").labels
    second = await game.ana("sell", item="Candle", dice=[6, 6, 6])
    second.shows("More was lost than was on offer, which leaves Mira Strapped")
    assert "Roll again" not in first.labels
    assert "Quit" in second.labels
    await game.gm("gm time", hours=1)
    assert "Quit" not in second.labels


async def test_one_press_gets_round_what_stands_in_the_way(game):
    await game.give("Mira", "Crowbar")
    await game.ana("equip", item="Crowbar", action="drop")
    (await game.ana.press(await game.ana("use", item="Crowbar"), "Fetch")).shows("fetches")
    await game.gm("gm market", state="closed")
    assert (await game.ana("buy", item="Candle")).tells("A GM opens it").labels == []
    (await game.gm.press(await game.gm("buy", item="Candle"), "Open the market")).shows("is open")
    (await game.gm.press(await game.gm("buy", item="Candle"), "As Thorn")).shows("Thorn buys")
    await game.gm("expedition start", name="Delve")
    await game.ana("stash put", item="Crowbar")
    refusal = await game.bo("stash take", item="Crowbar")
    (await game.bo.press(refusal, "Join the expedition")).shows("Thorn asks to join")


async def test_buying_points_to_a_search(game):
    card = await game.ana("buy", item="Spell Scroll")
    assert "unlisted" not in card.shows("/search finds it, for 1 Obscure").text
    await game.gm("campaign rules", preset="goods")
    refusal = await game.ana("buy", item="Spell Scroll")
    (await game.ana.press(refusal, "Search for it", dice=[8])).shows("Found")


async def test_a_price_that_the_player_cannot_pay_waits_for_them(server):
    game = await server.begin("coins")
    form = await game.gm.press(await game.ana("buy", item="Zorblat"), "Set terms")
    card = (await game.gm.submit(form, coins="40")).shows("40 gp", "Mira has 0")
    assert str(game.ana.actor.id) in card.response.content
    assert "Accept" not in card.offered
    await game.gm("gm loot", resource="coins", amount=40, character="Mira")
    (await game.ana.press(card, "Accept")).shows("Mira buys Zorblat")


async def test_a_barter_for_fine_points_to_a_mix_and_asks_first(game):
    await game.set("Mira", general_goods=6)
    (await game.ana("barter", give="general", get="fine")).tells("5 General for ½ Fine?")
    refusal = (await game.ana("barter", give="general", get="fine", amount=10)).tells("give:mixed")
    question = await game.ana.press(refusal, "Barter with a mix")
    (await game.ana.press(question, "Confirm")).shows("for 1 Fine")


async def test_a_search_says_what_a_boost_would_take(game):
    found = await game.ana("search", item="Crowbar", dice=[1])
    found.shows("A Boost to C would take 2½ General, and Mira has 1.")


async def test_an_appraised_item_can_be_bought_by_taking_10_and_by_a_gm_for_a_player(game):
    choice = await game.gm.press(await game.gm("appraise", item="Idol", value=12), "Take 10")
    assert "character option" not in choice.text
    (await game.gm.press(choice, "As Mira")).shows("Mira buys Idol", "10 taken")


async def test_help_opens_on_what_this_person_can_do_now(game):
    page = (await game.cy("help")).tells("You have no character yet")
    assert "For GMs" not in page.labels
    await game.cy.press(page, "Join")
    page.tells("You play Cy", "/search", "/catalogue browse", "/item info")
    assert len(page.text.splitlines()) <= 8
    assert "/shop" not in page.text
    await open_shop(game, "Candle")
    await game.gm("gm haul", contents="Candle")
    await game.gm("expedition start", name="Delve", at=game.thread())
    page = (await game.ana("help")).tells("/shop visit", "loot to claim")
    for topic, command in [("Items", "/spend"), ("Together", "/expedition"), ("The rec", "/recap")]:
        page = (await game.ana.press(page, topic)).tells(command)
    (await game.gm.press(await game.gm("help"), "For GMs")).tells("/gm undo")


async def test_an_expeditions_first_receipt_follows_its_roster(game):
    start = await game.gm("expedition start", name="Delve")
    await game.ana.press(start, "Join")
    await game.bo("expedition join")
    assert "Party: Mira and Thorn." in text_of(start.response)
    assert not any("options" in each for each in start.controls)
    await game.gm("expedition end")
    assert "Join" not in start.labels


async def test_licences_by_kind_and_waits_are_told_truly(game):
    await game.set("Mira", wealth=12)
    await game.ana("licence", kind="regulated")
    await game.give("Mira", "Printing Press")
    refusal = (await game.ana("sell", item="Printing Press")).tells("A licence by kind")
    assert "has none" not in refusal.text
    await game.bo("buy", item="Chain Mail", dice=[1])
    (await game.bo("sheet")).tells("⏳ Buying Chain Mail: again in")


async def test_browsing_takes_plurals_and_prices_and_gives_a_hint(game):
    (await game.ana("catalogue browse", search="potions")).tells("Healing Potion")
    (await game.ana("catalogue browse", search="special")).tells("only a GM gives them")
    (await game.gm("catalogue browse", search="special")).tells("Special SS")
    (await game.ana("catalogue browse", search="qqq")).tells("Try part of a name", "gear")


async def test_an_items_page_says_how_to_get_it_and_what_its_tags_mean(game):
    await open_shop(game, "Longsword")
    (await game.ana("item info", item="Longsword")).tells("/search finds", "/buy it", "Forge sells")
    (await game.ana("item info", item="Sulking Rapier")).tells("Jealous: A Test with it has 2")
    await game.import_items("name,tier,tags\nVase,1,fragile\n")
    assert "effect die" not in (await game.ana("item info", item="Vase")).tells("asks a GM").text
    await game.gm("campaign rules", preset="tiers")
    (await game.ana("item info", item="Vase")).tells("Fragile: A 4 or more", "/buy it, at tier 1")


async def test_a_private_copy_of_a_card_has_only_its_readers_controls(game):
    await game.give("Mira", "Crowbar")
    await game.ana("give", to="Thorn", item="Crowbar")
    (card_id,) = (await game.campaign()).cards
    for person, labels in [(game.ana, ["Withdraw"]), (game.bo, ["Accept", "Decline"])]:
        party = await person("party")
        copy = await person.actor.select(party.response, [card_id], custom_id="reopen")
        assert Seen(copy).labels == labels


async def test_an_appraisal_says_why_it_cannot_be_bought(game):
    page = (await game.ana("appraise", item="Idol", value=40)).tells("Even a 20 makes 25")
    assert "Ask to buy it" not in page.labels
