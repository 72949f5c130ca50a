from fractions import Fraction

import pytest

from bot.ui.render.figures import percent


async def test_a_search_is_compared_with_treasure_and_costs_nothing(game):
    before = await game.entries()
    seen = (await game.ana("odds", item="crowbar", action="search")).tells(
        "Odds for Mira: Crowbar",
        "Costs 1 General · 50% for Common or better",
        "▰▰▰▱▱▱▱▱▱▱ 30% C (Common)",
        "with Treasure",
        "Costs 1 Fine · 40% for Common or better",
        "That takes 1 Fine, and Mira has 0.",
    )
    (await game.ana.press(seen, "Share")).shows("30% C (Common)")
    assert await game.entries() == before


async def test_odds_follow_the_sheet_and_the_named_character(game):
    (await game.ana("odds", category="grey", treasure=False)).tells("50% for Common")
    await game.set("Mira", grey_skill=3)
    (await game.ana("odds", category="grey", treasure=False)).tells("70% for Common")
    (await game.cy("odds", category="grey", character="Thorn")).tells("Thorn", "50% for Common")
    assert (await game.cy("odds")).labels == ["Join"]


async def test_licence_black_market_and_taking_a_number_fit_on_one_page(game):
    seen = (await game.ana("odds", item="Guild Membership")).tells(
        "50% Granted: issued in 2 days · Wealth −2 (8.3%), −3 (8.3%)",
        "Take 10: Taking 10 makes 15",
        "Take 20: 100% Granted",
        "25% to wait hours",
        "once licensed",
        "Buy on the black market",
        "20% Paid for; it arrives in 2 days",
    )
    assert "Next" not in seen.labels
    black = await game.ana("odds", item="Guild Membership", rush=1)
    assert "licence" not in black.tells("15% Paid for; it arrives in 1 day").text


async def test_options_imply_the_action(game):
    (await game.ana("odds")).tells("Search in General", "Search in Fine")
    (await game.ana("odds", event="spend")).tells("25% Wealth Score −1", "75% No change")
    (await game.ana("odds", kind="regulated")).tells("75% Granted", "Take 10: 100%")
    (await game.ana("odds", action="licence")).tells("Regulated licence", "Restricted licence")
    (await game.ana("odds", action="sell")).tells("Name the item")


async def test_a_sale_is_shown_for_each_grade_held(game):
    await game.give("Mira", "Crowbar", quantity=2)
    await game.give("Mira", "Crowbar", grade="S")
    (await game.ana("odds", item="crowbar", action="sell")).tells(
        "Sell Crowbar (C)", "50% Gone", "Sell Crowbar (S)", "25% Gone"
    )
    (await game.ana("odds", item="crowbar", quantity=2)).tells("×2", "1% Sold · General +3")
    (await game.bo("odds", item="crowbar", action="sell")).tells("Thorn has no")


async def test_another_economy_is_shown_as_needing_a_gm(game):
    (await game.ana("odds", item="crowbar", action="buy")).tells(
        "Buy at Value 6", "Buy at score 1", "using score, which a GM must approve"
    )


async def test_a_group_purchase_uses_its_card_or_else_the_party(game):
    await game.cy("character create", name="Pike")
    (await game.ana("odds", item="pistol")).tells("by Mira, Thorn and Pike", "25% Pike")
    card = await game.bo("grouppurchase", item="pistol")
    (await game.ana("odds", item="pistol")).tells("by Thorn and Mira", "pool 3, needs 3")
    await game.cy.press(card, "Join")
    (await game.ana("odds", item="pistol")).tells("by Thorn, Pike and Mira")


async def test_odds_under_tiers_and_coins(server):
    game = await server.begin("tiers")
    (await game.ana("odds", item="crowbar")).tells("25.9% Bought", "74.1% Bought, but Strapped")
    (await game.ana("odds")).tells("Name an item")
    (await game.ana("odds", event="gain")).tells("score rules")
    await game.gm("campaign rules", preset="weight")
    (await game.ana("odds", item="crowbar")).tells("Costs 20 ¤", "100% Bought", "Mira has 0")


async def test_a_special_item_has_no_odds_until_it_is_given(game):
    for person, options in ((game.ana, {}), (game.gm, {"character": "Mira"})):
        (await person("odds", item="Magpie's Due", **options)).tells("The catalogue has no")
        for command in ("odds", "search", "buy"):
            assert "Due" not in str(await person.suggestions(command, "item", "magpie"))
    await game.give("Mira", "Magpie's Due")
    (await game.ana("odds", item="Magpie's Due")).tells("cannot be sold")


async def label(person, command, name, **filled):
    suggested = await person.suggestions(command, "item", name, **filled)
    return next(label for label, value in suggested.items() if value == name)


async def test_search_labels_show_cost_and_chance_and_resolve(game):
    crowbar = await label(game.ana, "search", "Crowbar")
    assert crowbar == "Crowbar · 1 General, 50% for Common or better"
    assert (await label(game.ana, "search", "Crowbar", treasure=True)).endswith(
        "1 Fine, 40% for Common or better, cannot pay yet"
    )
    assert await label(game.cy, "search", "Crowbar") == "Crowbar · 1 General"
    await game.set("Thorn", general_skill=4)
    assert "80%" in await label(game.gm, "search", "Crowbar", character="Thorn")
    (await game.ana("search", item=crowbar, dice=[7])).shows("Found: Crowbar")


async def test_buy_labels_show_cost_and_chance_and_resolve(game):
    anvil = await label(game.ana, "buy", "Anvil")
    assert anvil == "Anvil · Value 13, 65% to succeed"
    assert "30% to succeed once licensed" in await label(game.ana, "buy", "Guild Membership")
    assert "20%" in await label(game.ana, "buy", "Guild Membership", market="black")
    (await game.ana("buy", item=anvil, dice=[1])).shows("Not this time")
    assert "not possible now" in await label(game.ana, "buy", "Anvil")
    await game.set("Thorn", wealth=7)
    assert "75%" in await label(game.bo, "buy", "Anvil")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), ("1/10000", "<0.1%"), ("1/12", "8.3%"), ("9999/10000", ">99.9%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_impossible_or_certain(chance, shown):
    assert percent(Fraction(chance)) == shown
