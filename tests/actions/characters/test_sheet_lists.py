import pytest

from tests.actions.characters.test_sheet_edit import prefilled


async def add_lines(game, person, lines):
    form = await person("character edit", character="Mira")
    return await person.submit(form, sheet=f"{prefilled(form)}\n{lines}")


@pytest.fixture
async def gold(server):
    game = await server.begin("coins")
    await game.set("Mira", coins=100)
    return game


async def test_items_are_read_however_they_are_laid_out(gold):
    for lines, pack in {
        "Weapons:\n- Club\nArmor:\n- Buckler\nTreasure:": {"Club": 1, "Buckler": 1},
        "Armor: Plate Armour": {"Plate Armour": 1},
        "Oil (10)\nLute (x3)\n4xSoap\n3 x Knives": {"Oil": 10, "Lute": 3, "Soap": 4, "Knife": 3},
        "３ｘ Torch": {"Torch": 3},
        "| Item | Qty |\n|---|---|\n| Bell | 4 |\n**Mace** x2 (oiled)": {"Bell": 4, "Mace": 2},
        "Sack, Chalk, Tent": {"Sack": 1, "Chalk": 1, "Tent": 1},
    }.items():
        (await add_lines(gold, gold.gm, lines)).shows("is updated")
        assert await gold.pack("Mira") == pack
        await gold.gm("gm undo", entry=str((await gold.campaign()).head.number))


async def test_money_is_set_or_added_however_it_is_spelt(gold):
    for lines, purse in {
        "coins: +20": "120 gp",
        "-2 sp": "99 gp 8 sp",
        "coins: 0.300": "3 sp",
        "coins：40": "40 gp",
        "60gp": "60 gp",
        "60 gp\ngold: 60": "60 gp",
        "GP: 6\nSP: 3": "6 gp 3 sp",
    }.items():
        (await add_lines(gold, gold.ana, lines)).shows(f"Coins: 100 gp → {purse}")


async def test_each_wrong_line_is_refused_with_its_cause(gold):
    causes = {
        "2,5 x Oil": "whole number",
        "1d4 x Oil": "Dice belong in a GM's haul",
        "-1 x Oil": "from 0 to",
        "Class: Rogue": "“Class” is not on this sheet",
        "60 gp, 70 gp; 5 gp": "given twice",
        "300 xp": "no “xp”",
    }
    (await add_lines(gold, gold.ana, "\n".join(causes))).tells(*causes.values())


async def test_a_new_item_is_shown_as_new_before_a_gm_writes_it(gold):
    asked = await add_lines(gold, gold.gm, "Signet (250 gp)\nSpy")
    asked.tells("Signet: new, a valuable worth 250 gp", "Did you mean Spyglass?")
    assert await gold.pack("Mira") == {}
    await gold.gm.press(asked, "Confirm")
    (await gold.ana("sell", item="Signet")).shows("Sold for 250 gp")


async def test_a_declined_edit_is_kept_for_its_sender(gold):
    declined = await gold.gm.press(await add_lines(gold, gold.ana, "9 Bells"), "Decline")
    await gold.restart()
    assert (await gold.bo.press(declined, "Fix it")).private
    assert prefilled(await gold.ana.press(declined, "Fix it")).endswith("\n9 Bells")


async def test_use_takes_a_named_skill_unless_a_modifier_is_given(game):
    await game.gm("catalogue add", name="Gizmo", category="general", test="Tinkering")
    await add_lines(game, game.gm, "tinkering: +2\nGizmo")
    (await game.ana("sheet")).tells("tinkering")
    (await game.ana("use", item="Gizmo", dice=[5])).shows("+ 2 Tinkering")
    (await game.ana("use", item="Gizmo", modifier=1, dice=[5])).shows("+ 1 Tinkering")
    form = await game.ana("character edit")
    request = await game.ana.submit(form, sheet=prefilled(form).replace("tinkering: +2", ""))
    request.shows("No skill in tinkering")
