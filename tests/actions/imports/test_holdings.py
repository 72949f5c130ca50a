import json

from benchmarks.workbooks import xlsx
from bot.model.state import STASH

SHEET = """\
Our loot

Who,Item,Qty,Worth,Notes
Mira,Healing Potions,2,50 gp,
thorn,gp,"1,250",,
Party,Jade Heron,1,250 gp,from the barrow
,Candle,10,1 cp,
Oren,Crowbar,1,,
Oren,Candle,some,,
"""


async def test_a_party_of_five_buys_something_in_six_actions(new_imports):
    imports, gm = new_imports, new_imports.game.gm
    prices = {
        "results": [
            {
                "index": "fife",
                "name": "Fife",
                "cost": {"quantity": 15, "unit": "sp"},
                "weight": 0.5,
            },
            {"index": "oar", "name": "Oar, ash", "cost": {"quantity": 2, "unit": "gp"}},
            {"index": "ferry", "name": "Ferry", "cost": "ask the ferryman"},
        ]
    }
    party = [
        ["The Heron Company"],
        ["Character", "Class", "GP", "SP", "CP", "Items"],
        ["Ila", "Bard", 12, 5, 3, "Oar, ash, 2 candles"],
        ["Oren", "Thief", 1_250, None, None, "Crowbar; Jade Heron (250 gp)"],
        ["Sefa", "Druid", 0, 14, 0, None],
        ["Brannock", "Fighter", 3, None, 7, "+1 Longbow"],
        ["Wren", "Wizard"],
        ["Party fund", None, 40],
        ["Total", None, 1_305, 19, 10],
    ]
    await gm("campaign create", name="Heron", preset="coins")
    await imports.confirm(await imports.preview("catalogue", json.dumps(prices), "srd.json"))
    await imports.confirm(await imports.preview("character", xlsx({"Party": party}), "party.xlsx"))
    (await gm("buy", item="Fife", character="Ila")).shows("1 gp 5 sp")

    names = ("Ila", "Oren", "Sefa", "Brannock", "Wren")
    assert [await imports.purse(name) for name in names] == [1_103, 125_000, 140, 307, 0]
    assert (await imports.game.campaign()).state[STASH]["coins"] == 4_000
    assert await imports.game.pack("Ila") == {"Oar, ash": 1, "Candle": 2, "Fife": 1}
    assert await imports.game.pack("Oren") == {"Crowbar": 1, "Jade Heron": 1}


async def test_holdings_are_one_entry_that_can_be_undone(imports):
    game = imports.game
    await game.gm("gm loot", character="Thorn", resource="coins", amount=100)
    before = (await game.campaign()).state.characters
    preview = (await imports.preview("character", SHEET)).tells(
        "“Who” → owner",
        "New NPCs, ready for /gm assign: Oren",
        "sell for their whole price: Jade Heron",
        "Row 9 (“Candle”): A quantity must be a whole number",
        "Mira: Healing Potion ×2",
    )
    assert (await game.campaign()).state.characters == before
    await game.restart()
    (await imports.confirm(preview)).shows("/gm assign: Oren")
    entry, campaign = await game.entries(), await game.campaign()
    assert await game.pack("Mira") == {"Healing Potion": 2}
    assert await imports.purse("Thorn") == 135_000
    heron, candles = campaign.state[STASH].pack.values()
    assert (heron.item.definition.coins, campaign.words(heron.item.note)) == (
        25_000,
        "from the barrow",
    )
    assert (candles.item.name, candles.quantity) == ("Candle", 10)
    (await imports.preview("character", SHEET)).tells("Already held", "Healing Potion (Mira)")
    (await game.gm("gm undo", entry=str(entry))).shows()
    assert (await game.campaign()).state.characters == before


async def test_a_new_owner_is_given_a_player(imports):
    game = imports.game
    preview = await imports.preview("character", "Name,Gold\nOren,5\nThorne,2")
    await imports.confirm(preview.tells("Thorne (Thorn)"))
    await game.gm("gm assign", character="Oren", player=game.cy.actor)
    (await game.cy("sheet")).tells("Oren", "5 gp")


async def test_what_cannot_be_held_is_stashed_or_named(new_imports):
    game = await new_imports.game.begin("weight")
    rows = "Who,Item,Qty,Weight\nOren,Quern,1,90\nOren,Candle,3,\n"
    rows += "Oren,Candle,-1,\nOren,Grey,2,\nOren,¤,-5,"
    preview = (await new_imports.preview("character", rows)).tells(
        "goes to the stash: Quern (Oren)", "less than nothing", "no “Grey”"
    )
    await new_imports.confirm(preview)
    assert await game.pack("Oren") == {"Candle": 2}
    assert [each.item.name for each in (await game.campaign()).state[STASH].pack.values()] == [
        "Quern"
    ]


async def test_moving_in_points_to_the_steps_that_follow(imports):
    prices = "name,cost\n" + "".join(f"Ware {number},1\n" for number in range(25))
    (await imports.confirm(await imports.preview("catalogue", prices))).shows("catalogue:own")
    await imports.confirm(await imports.preview("character", "Who,Item\nPike,Ware 3\n"))
    (await imports.game.cy("character create", name="pike")).tells("/gm assign")
    assert "/gm assign" not in (await imports.game.cy("character create", name="Mira")).tells().text
