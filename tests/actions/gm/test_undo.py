from tests.support.game import Seen, text_of
from tests.support.shops import open_shop


async def test_an_undo_restores_the_sheet_and_keeps_the_roll_on_show(game):
    await game.ana("search", item="Crowbar", dice=[3])
    await game.gm("gm loot", resource="general", amount=0.5)
    (label,) = await game.gm.suggestions("gm undo", "entry", "crowbar")
    assert await game.ana.suggestions("gm undo", "entry") == {}
    (await game.gm("gm undo", entry=label)).shows(
        "Undone: #4", "rolled 3 on d10", "General 1½ → 2½", "Crowbar (F): 1 → 0"
    )
    (await game.gm("gm undo", entry="4")).tells("already undone")
    assert "~~Mira searches for Crowbar" in (await game.bo("history")).text
    (await game.gm("gm undo", entry="#6")).shows("Crowbar (F): 0 → 1")
    assert "~~Mira searches" not in (await game.bo("history")).text
    (await game.gm("gm undo", entry="4")).shows("Crowbar (F): 1 → 0")


async def test_entries_in_the_way_are_named_and_undone_together(game):
    await game.give("Mira", "Crowbar")
    await game.bo.press(await game.ana("give", to="Thorn", item="Crowbar"), "Accept")
    await game.ana("wealthroll", event="gain", dice=[4])
    await game.bo("sell", item="Crowbar", dice=[9])
    question = (await game.gm("gm undo", entry="4")).tells("#5 Mira gives", "#7 Thorn sells")
    assert "#6" not in question.text
    (await game.gm.press(question, "Confirm")).shows("Undone: #4, #5 and #7")
    assert (await game.stat("Thorn", "general_goods"), await game.stat("Mira", "wealth_score")) == (
        2,
        3,
    )


async def test_a_confirmation_covers_only_the_entries_that_it_named(game):
    await game.set("Mira", level=2)
    await game.set("Mira", level=3)
    question = await game.gm("gm undo", entry="4")
    await game.set("Mira", level=4)
    (await game.gm.press(question, "Confirm")).tells("#5", "#6")
    assert await game.stat("Mira", "level") == 4


async def test_a_boost_goes_with_its_search_but_other_actions_are_not_in_the_way(game):
    await game.ana.press(await game.ana("search", item="First Aid Kit", dice=[5]), "Boost")
    (await game.gm("gm undo", entry="4")).tells("#5 Mira boosts")
    await game.bo("search", item="Crowbar", dice=[5])
    await game.bo("wealthroll", event="gain", dice=[1])
    (await game.gm("gm undo", entry="6")).shows("Undone: #6")


async def test_an_undo_may_not_overflow(game):
    await game.ana("spend", resource="grey", amount=1)
    await game.gm("gm loot", resource="grey", amount=5, character="Mira")
    (await game.gm("gm undo", entry="4")).tells("#5 Loot for Mira")


async def test_characters_rules_and_homebrew_can_be_undone(game):
    await game.gm("campaign rules", turn_on="tiers")
    await game.gm("catalogue add", name="Pole", value=3)
    await game.bo("search", item="Candle", dice=[7])
    for entry in ("4", "5"):
        (await game.gm("gm undo", entry=entry)).shows()
    (await game.ana("item info", item="Pole")).tells("has no")
    await game.gm.press(await game.gm("gm undo", entry="3"), "Confirm")
    assert "Thorn" not in (await game.ana("party")).text
    (await game.ana("history")).tells("Thorn searches")
    await game.gm("gm undo", entry="9")
    assert await game.pack("Thorn") == {"Candle (C)": 1}


async def test_what_cannot_be_undone(game):
    await game.ana("invest", value=24, take=20, dice=[1, 1])
    question = (await game.gm("gm time", days=400)).tells("cannot be undone")
    await game.gm.press(question, "Confirm", dice=[1])
    for entry, why in [
        ("1", "begins the campaign"),
        ("5", "dice were rolled"),
        ("4", "#5 is in the way"),
        ("99", "from #1 to #5"),
        ("x", "from #1"),
    ]:
        (await game.gm("gm undo", entry=entry)).tells(why)


async def test_undo_from_a_receipts_menu(game):
    receipt = await game.ana("search", item="Candle", dice=[7])
    Seen(await game.ana.actor.context_menu(game.channel, "Undo", receipt.response)).tells(
        "Only a GM"
    )
    chatter = await game.ana.actor.send(game.channel, "#4 · abc")
    Seen(await game.gm.actor.context_menu(game.channel, "Undo", chatter)).tells("not one of")
    Seen(await game.gm.actor.context_menu(game.channel, "Undo", receipt.response)).shows(
        "Undone: #4"
    )


async def test_where_did_the_wand_go(game):
    given = await game.give("Mira", "Wand of Teleportation")
    await game.ana("stash put", item="Wand of Teleportation")
    for _ in range(12):
        await game.gm("gm time", hours=1)
    await game.bo("stash take", item="Wand of Teleportation")
    for typed in ("wand", "Wand of Teleportation (C)"):
        trail = (await game.cy("history", item=typed)).tells("Stash −1", "Thorn +1", "Mira −1")
        assert f"/{game.channel.id}/{given.response.id})" in trail.text
        assert "later" not in trail.text
    assert "Mira" not in (await game.cy("history", person=game.bo.actor)).text
    assert (await game.cy("history", character="Mira", kind="stash")).text.count("[#") == 1
    pages = await game.cy("history")
    await game.cy.press(pages, "Next")
    assert "Ashfall begins" in text_of(pages.response)


async def test_no_chain_of_undos_reverses_an_entry_twice(game):
    await game.ana("spend", resource="grey", amount=1)
    for entry in ("4", "5", "4"):
        (await game.gm("gm undo", entry=entry)).shows()
    (await game.gm("gm undo", entry="6")).tells("brings back #4")
    assert await game.stat("Mira", "grey_goods") == 2


async def test_words_that_start_with_a_number_name_no_entry(game):
    (await game.gm("gm undo", entry="3 General")).tells("Name an entry")


async def test_a_redo_needs_its_character_and_a_free_name(game):
    await game.give("Thorn", "Candle")
    for entry in ("4", "3"):
        (await game.gm("gm undo", entry=entry)).shows()
    question = (await game.gm("gm undo", entry="5")).tells("#6 Undone: #3")
    await game.cy("character create", name="Thorn")
    (await game.gm.press(question, "Confirm")).tells("two characters with one name")
    await game.cy("character rename", name="Briar")
    await game.gm.press(await game.gm("gm undo", entry="5"), "Confirm")
    (await game.bo("sheet")).tells("Thorn", "Candle")


async def test_a_void_search_cannot_be_boosted(game):
    search = await game.ana("search", item="First Aid Kit", dice=[5])
    await game.ana("spend", resource="grey", amount=1)
    for entry in ("4", "5"):
        (await game.gm("gm undo", entry=entry)).shows()
    assert (search.labels, (await game.sheet("Mira")).boost) == ([], None)


async def test_an_undo_warns_of_loot_that_the_cap_turned_away(game):
    await game.gm("gm loot", resource="grey", amount=4, character="Mira")
    await game.gm("gm loot", resource="grey", amount=3)
    question = (await game.gm("gm undo", entry="4")).tells("leaves Mira 3 Grey short", "#5")
    assert await game.stat("Mira", "grey_goods") == 6
    (await game.gm.press(question, "Confirm")).shows("Grey 6 → 2", "3 Grey short")


async def test_loot_that_was_itself_undone_is_no_cause_for_a_warning(game):
    await game.gm("gm loot", resource="grey", amount=4, character="Mira")
    await game.gm("gm loot", resource="grey", amount=3)
    for entry in ("5", "4"):
        (await game.gm("gm undo", entry=entry)).shows("Undone")


async def test_a_long_move_of_the_clock_asks_first_and_can_be_undone(game):
    order = await game.ana("buy", item="Crowbar", take=20)
    before = (await game.campaign()).state
    question = (await game.gm("gm time", days=7, hours=1)).tells("7 days 1 hour", "/gm undo")
    assert (await game.campaign()).state == before
    (await game.gm.press(question, "Confirm")).shows("Crowbar arrives")
    (await game.gm("gm undo", entry="5")).shows("Crowbar: 1 → 0")
    assert (await game.campaign()).state.characters == before.characters
    (await game.gm.press(order, "GM: advance")).shows("Crowbar arrives")
    (await game.gm("gm time", days=7)).shows()


async def test_what_was_dated_by_the_clock_is_in_the_way_of_turning_it_back(game):
    await game.gm("gm time", days=5)
    await game.ana("spend", resource="grey", amount=1)
    await game.bo("buy", item="Longsword", dice=[1])
    question = (await game.gm("gm undo", entry="4")).tells("#6 Thorn tries to buy")
    assert "#5" not in question.text
    await game.gm.press(question, "Confirm")
    assert ((await game.campaign()).state.clock, (await game.sheet("Thorn")).waits) == (0, {})


async def test_a_rename_can_be_undone_and_breaks_no_offer(game):
    offer = await game.bo("give", to="Mira", resource="grey", amount=1)
    await game.ana("character rename", name="Zed")
    (await game.ana.press(offer, "Accept")).shows("to Zed")
    await game.gm("gm undo", entry="4")
    (await game.ana("history")).tells("~~Mira is now called Zed", "to Mira")


async def test_the_latest_entry_can_be_undone_even_into_an_overloaded_pack(server):
    game = await server.begin("weight")
    await game.give("Mira", "Rock", quantity=20)
    await game.set("Mira", body=0)
    await game.ana("item discard", item="Rock")
    (await game.gm("gm undo", entry="6")).shows("20 of 10")
    await game.ana("item discard", item="Rock")
    await game.set("Thorn", level=2)
    (await game.gm("gm undo", entry="8")).tells("could not carry it all")


async def test_a_closed_shop_does_not_come_back_beside_its_namesake(game):
    await open_shop(game, "Crowbar")
    await game.gm("shop close", name="Forge")
    closing = await game.entries()
    await open_shop(game, "Candle")
    (await game.gm("gm undo", entry=str(closing))).tells("two shops with one name")
