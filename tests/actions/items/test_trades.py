import pytest

from tests.support.shops import form_text


@pytest.fixture
async def town(server):
    game = await server.begin("coins")
    await game.gm("gm loot", resource="coins", amount=20)
    await game.give("Mira", "Dagger", quantity=2)
    return game


async def test_everything_moves_or_nothing_and_one_undo_reverses_it(town):
    ana, bo = town.ana, town.bo
    card = await ana("trade", offer="2 daggers", want="15 gp", to="Thorn")
    assert card.shows("Mira offers Dagger ×2 to Thorn, for 15 gp").labels[:3] == [
        "Accept",
        "Counter",
        "Decline",
    ]
    (await ana.press(card, "Accept")).tells("is for the player")
    town.refuse_edits()
    await bo("spend", resource="coins", amount=10)
    (await bo.press(card, "Accept")).tells("That takes 15 gp")
    assert await town.pack("Mira") == {"Dagger": 2}
    await town.gm("gm undo", entry=str(await town.entries()))
    await town.restart()
    (await bo.press(card, "Accept")).shows("Mira trades with Thorn", "Dagger ×2 for 15 gp")
    assert (await town.pack("Thorn"), await town.stat("Mira", "coins")) == ({"Dagger": 2}, 3_500)
    (await bo("history", kind="trade")).tells("Mira trades with Thorn")
    await town.gm("gm undo", entry=str(await town.entries()))
    assert (await town.pack("Mira"), await town.stat("Mira", "coins")) == ({"Dagger": 2}, 2_000)


async def test_a_counter_offer_clears_consent(town):
    ana, bo = town.ana, town.bo
    card = await ana("trade", offer="Dagger", want="15 gp", to="Thorn")
    form = await bo.press(card, "Counter")
    assert form_text(form) == {"offer": "15 gp", "want": "Dagger"}
    wrong = (await bo.submit(form, offer="5 gp", want="Dager")).tells("no “Dager”")
    form = await bo.press(wrong, "Fix it")
    counter = (await bo.submit(form, offer="5 gp", want="Dagger")).shows(
        "Thorn offers 5 gp to Mira"
    )
    assert len((await town.campaign()).cards) == 1
    (await bo.press(counter, "Accept")).tells("is for the player")
    (await ana.press(counter, "Accept")).shows("Thorn trades with Mira")


async def test_an_open_offer_is_listed_and_goes_to_one_taker_with_what_was_asked(town):
    ana, bo, cy = town.ana, town.bo, town.cy
    card = (await ana("trade", offer="5 gp", want="Wand of Unlocking")).shows("An open offer")
    (await cy("party")).tells("Mira offers 5 gp to anyone, for Wand of Unlocking")
    (await ana.press(card, "Accept")).tells("your own offer")
    (await cy.press(card, "Accept")).tells("no character")
    (await bo.press(card, "Decline")).tells("open to everyone")
    (await bo.press(card, "Accept")).tells("Thorn has no")
    await town.give("Thorn", "Wand of Unlocking")
    await bo("use", item="Wand of Unlocking")
    (await bo.press(card, "Accept")).tells("Press Counter")
    await cy("character create", name="Pike")
    await town.give("Pike", "Wand of Unlocking")
    town.refuse_edits()
    (await cy.press(card, "Accept")).shows("Mira trades with Pike")
    (await bo.press(card, "Accept")).tells("already settled")


async def test_what_was_wanted_cannot_be_swapped_for_something_worse(town):
    await town.give("Thorn", "Wand of Unlocking")
    card = await town.ana("trade", offer="5 gp", want="Wand of Unlocking", to="Thorn")
    town.refuse_edits()
    await town.bo("use", item="Wand of Unlocking")
    (await town.bo.press(card.shows("5 of 5 uses"), "Accept")).tells("no longer as Mira saw it")


async def test_namesakes_are_told_apart_as_the_sheet_names_them(town):
    await town.ana("item note", item="Dagger", note="Etched")
    card = await town.ana("trade", offer="Dagger (Etched)", want="1 gp", to="Thorn")
    (await town.bo.press(card.shows("Dagger · Etched"), "Accept")).shows()
    (await town.bo("sheet")).tells("Etched")


async def test_one_players_two_characters_need_a_gm(town):
    ana, gm = town.ana, town.gm
    await gm.press(await ana("character create", name="Wren"), "Approve")
    await gm("gm loot", resource="coins", amount=1, character="Wren")
    card = await ana("trade", offer="Dagger", want="1 gp", to="Wren", character="Mira")
    (await ana.press(card.shows("One player plays both"), "Approve")).tells("for a GM")
    (await gm.press(card, "Approve")).shows("Mira trades with Wren")
    await ana("character switch", character="Wren")
    card = await ana("trade", offer="Dagger", want="Dagger", character="Mira")
    (await ana.press(card, "Accept")).shows("One player plays both")


async def test_caps_and_capacity_judge_the_net_change_and_gifts_rules_hold(server):
    game = await server.begin("tiers")
    ana, bo = game.ana, game.bo
    await game.give("Mira", "Chain Mail")
    await game.give("Thorn", "Longsword", quantity=2)
    (await ana("trade", offer="Chain Mail", want="Longsword", to="Thorn")).tells("can carry")
    card = await ana("trade", offer="Chain Mail", want="2 Longswords", to="Thorn")
    (await bo.press(card, "Accept")).shows("trades with")
    await game.set("Thorn", currency=1)
    await bo("buy", item="Torch", dice=[6, 6, 6])
    (await bo("trade", offer="1 Currency", want="Longsword")).tells("Strapped")
    await game.gm("campaign rules", carrying="weight")
    await game.gm("gm battle", action="start")
    (await ana("trade", offer="Longsword", want="Torch", to="Thorn")).tells("In battle")


async def test_goods_credits_and_a_jealous_item_change_hands(game):
    await game.give("Mira", "Sulking Rapier", previous_points=1)
    await game.set("Mira", grey_goods=6)
    card = await game.ana(
        "trade", offer="Sulking Rapier, 1 Grey", want="1 Grey, credits", to="Thorn"
    )
    card.shows("previous owner's Friendship 1", "a spend roll")
    (await game.bo.press(card, "Accept", dice=[1, 4])).shows("Spend roll for Thorn")
    assert [await game.stat(name, "wealth_score") for name in ("Mira", "Thorn")] == [3, 1]


async def test_wrong_trades_are_refused_with_their_cause(town):
    await town.gm("campaign counter", action="add", name="xp")
    await town.gm("gm loot", resource="xp", amount=5)
    before = await town.entries()
    for offer, want, cause in [
        ("3 Daggers", "1 gp", "from 1 to 2"),
        ("1 xp", "1 gp", "cannot be given"),
        ("Dagger", "1 xp", "cannot be given"),
        ("Dagger", "0 gp", "fault in want"),
        ("Dagger", "1d6 gp", "Dice belong"),
        ("1 level", "1 gp", "A GM awards"),
        ("Dagger", "Longswrd", "Did you mean Longsword"),
        ("Dagger", "Candle of the Thirteenth Hour", "Nobody has"),
    ]:
        refusal = (await town.ana("trade", offer=offer, want=want)).tells(cause)
        assert form_text(await town.ana.press(refusal, "Fix it")) == {"offer": offer, "want": want}
    (await town.ana("trade", offer="Dagger", want="1 gp", to="Mira")).tells("themselves")
    assert (await town.entries(), (await town.campaign()).cards) == (before, {})


async def test_forgetting_either_side_during_a_trade(town):
    ana, bo = town.ana, town.bo
    await bo("trade", offer="1 gp", want="Dagger", to="Mira")
    card = await ana("trade", offer="Dagger", want="2 gp", to="Thorn")
    await bo.press(await bo("privacy forget"), "Confirm")
    assert [each.options["want"] for each in (await town.campaign()).cards.values()] == ["2 gp"]
    (await bo.press(card, "Accept")).tells("is for a GM")
    (await town.gm.press(card, "Decline")).shows("Declined")
    assert await town.pack("Mira") == {"Dagger": 2}
