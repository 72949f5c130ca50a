import json

import pytest

from benchmarks.workbooks import ods, xlsx
from bot.ui.flows import imports as flow


async def test_a_published_list_goes_in_as_it_is(imports):
    rows = [
        ["The Copper Kettle, price list"],
        [],
        [None, "Item", "Category", "Cost", "Weight", "Description", "Source"],
        [None, "Wind Instruments:"],
        [0, "Fife", "Music", 15, "1 lb.", "Shrill. " * 250, "p. 3"],
        [1, "Reed", "Music", "2 sp (a dozen)", "1/2", None, "p. 3"],
        [2, "Pebble", "Simple Weapons", "free", "L"],
        [3, "Organ", "Music", "Varies", "58½ lb."],
        [4, "Keg (1.5 gal)", "Drink", "1 gp, 5 sp", "—"],
        [5, "Keg (15 gal)", "Drink", "1,250 gp", 1.125],
        [6, "Lute", "Music", "a song"],
        [None, "Total", None, 1266.7],
    ]
    preview = (await imports.preview("catalogue", xlsx({"Shop": rows}), "shop.xlsx")).tells(
        "6 added, 0 changed",
        "“Cost” → price, in gp",
        "Ignored: “Column A”, “Source”",
        "1 row cannot be read. Confirm goes on with the rest",
        "Row 11 (“Lute”): “a song” is not an amount of money",
        "Skipped as a heading: Row 4",
        "Skipped as a total: Row 12",
        "Text cut to 200 characters: Row 5",
        "A remark after the price is left out: Row 6",
        "a GM is asked when one is wanted: Organ",
    )
    entries = await imports.game.entries()
    await imports.game.restart()
    (await imports.confirm(preview)).shows("6 added")
    listed = await imports.listed()
    assert {name: (each.coins, each.weight) for name, each in listed.items()} == {
        "Fife": (1_500, 1),
        "Reed": (20, 0.5),
        "Pebble": (0, 0.1),
        "Organ": (None, 58.5),
        "Keg (1.5 gal)": (150, None),
        "Keg (15 gal)": (125_000, 1.125),
    }
    assert (listed["Pebble"].kind, listed["Pebble"].tags) == ("weapon", ("simple-weapons",))
    (await imports.confirm(preview)).tells("has been used")
    assert await imports.game.entries() == entries + 1
    await imports.game.gm("gm undo", entry=str(entries + 1))
    assert await imports.listed() == {}


FIFE = {"name": "Fífe Þöç", "cost": {"quantity": 15, "unit": "sp"}, "id": "w1"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps({"count": 1, "results": [FIFE]})),
        ("a.json", json.dumps({"Fífe Þöç": {"price": {"gp": 1, "sp": 5}}})),
        ("a.yaml", "Fífe Þöç: 1.5"),
        ("a.csv", "Name,Value\nFífe Þöç,1.5"),
        ("a.csv", "Ware;Cost (cp)\nFífe Þöç;150"),
        ("a.csv", "name,price,currency\nFífe Þöç,15,sp"),
        ("a.tsv", "Fífe Þöç\t15 sp"),
        ("a.ods", ods({"Read me": [["Ask Gwen"]], "Shop": [["Item", "GP"], ["Fífe Þöç", 1.5]]})),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_the_price_is_found_however_it_is_given(imports, name, content):
    await imports.confirm(await imports.preview("catalogue", content, name))
    assert {name: each.coins for name, each in (await imports.listed()).items()} == {
        "Fífe Þöç": 150
    }


async def test_a_missing_column_changes_nothing_and_an_emptied_one_is_warned_of(imports):
    await imports.game.import_items("name,about,hidden,coins\nIdol,Cursed.,yes,5\nFife,Shrill.,,1")
    await imports.game.import_items("name,coins\nIdol,25", "0 added, 1 changed")
    idol = (await imports.listed())["Idol"]
    assert (idol.about, idol.hidden, idol.coins) == ("Cursed.", True, 2_500)
    (await imports.preview("catalogue", "name,hidden,cost\nIdol,,25\nFife,,—")).tells(
        "would be seen by players: Idol", "Would lose a price: Fife"
    )


async def test_the_gm_changes_a_guess_and_leaves_a_sheet_out(imports):
    book = {
        "Music": [["Name", "Cost", "Abuot"], ["Fife", 150, "Shrill."]],
        "Drafts": [["Name", "Cost"], ["Lute", 1]],
    }
    seen = (await imports.preview("catalogue", xlsx(book), "a.xlsx")).tells("Did you mean about?")
    seen = await imports.pick(await imports.pick(seen, "Cost"), "price, in cp")
    await imports.game.restart()
    seen = await imports.pick(await imports.pick(seen, "Abuot"), "about")
    seen = await imports.pick(seen, "Leave out the sheet “Drafts”")
    await imports.confirm(seen.tells("Add Fife: 1 gp 5 sp", "Not read: the sheet “Drafts”"))
    assert [(each.coins, each.about) for each in (await imports.listed()).values()] == [
        (150, "Shrill.")
    ]


async def test_where_value_could_be_either_the_gm_is_asked(imports):
    await imports.game.gm("campaign rules", turn_on="value")
    for answer, name in (("It is the price", "Fife"), ("It is the Value", "Shawm")):
        asked = (await imports.preview("catalogue", f"Name,Value\n{name},15")).tells("“Value” is")
        assert "Confirm" not in asked.labels
        await imports.confirm(await imports.game.gm.press(asked, answer))
    assert [(each.coins, each.value) for each in (await imports.listed()).values()] == [
        (1_500, None),
        (None, 15),
    ]


async def test_confirm_writes_only_what_was_shown(imports):
    preview = await imports.preview("catalogue", "name,cost,hidden\nFife,1,no")
    await imports.game.gm("catalogue add", name="Fife", hidden=True)
    again = (await imports.confirm(preview)).tells("nothing was imported", "seen by players: Fife")
    assert (await imports.listed())["Fife"].hidden
    (await imports.confirm(again)).shows("1 changed")


async def test_a_long_preview_fits_a_phone_and_is_whole_in_a_file(imports):
    rows = [f"**Ware** @everyone {n},{n if n % 2 else 'lots'},x" for n in range(2_000)]
    preview = await imports.preview("catalogue", "\n".join(["name,cost,note", *rows]))
    assert len(preview.text.splitlines()) < 40
    assert "@everyone" not in preview.response.embeds[0].description
    whole = (await preview.files())["preview.txt"].decode()
    assert (whole.count("is not an amount"), whole.count("Add **Ware**")) == (1_000, 1_000)
    await imports.confirm(await imports.pick(await imports.pick(preview, "note"), "left out"))
    assert {each.about for each in (await imports.listed()).values()} == {""}
    assert len(await imports.listed()) == 1_000


async def test_too_many_items_are_refused(imports):
    rows = "".join(f"n{number},1\n" for number in range(5_001))
    (await imports.preview("catalogue", f"name,cost\n{rows}")).tells("at most 5,000")


@pytest.mark.parametrize("kind", ["csv", "yaml"])
async def test_an_export_imports_again_as_the_same_items(imports, kind):
    game = imports.game
    await game.import_items(
        "name,about,cost,weight,value\n=Fife,+1 to hit,1 gp 5 cp,1.125,3\nCrowbar,,,,"
    )
    listed, entry = await imports.listed(), await game.entries()
    files = await (await game.gm("catalogue export", format=kind, shipped=True)).files()
    for name, data in files.items():
        (await imports.preview("catalogue", data, name)).tells("0 added, 0 changed")
    await game.gm("gm undo", entry=str(entry))
    name, data = next(iter(files.items()))
    await imports.confirm(await imports.preview("catalogue", data, name))
    assert await imports.listed() == listed


async def test_what_is_meant_for_gms_stays_with_them(imports):
    await imports.game.import_items("name,cost,DM's notes\nIdol,5,Cursed.")
    await imports.game.import_items("name,cost,Secret\nMask,5,yes")
    idol, mask = (await imports.listed()).values()
    assert (idol.about, idol.secret_text, mask.hidden) == ("", "Cursed.", True)
    receipt = await imports.confirm(await imports.preview("character", "Item,GM notes\nBell,Fake."))
    receipt.shows("Bell")
    assert all(text.words != "Fake." for text in (await imports.game.campaign()).texts.values())


async def test_an_unreadable_row_and_a_repeated_one_are_both_named_before_any_write(game):
    rows = ["name;category;target", *(f"Pole {number};general;5" for number in range(2, 51))]
    rows[16], rows[29] = "Pole 17;;5", rows[1]
    before, saved = await game.entries(), "\r\n".join(rows).encode("utf-8-sig")
    (await game.gm("catalogue import", file=("items.csv", saved))).tells(
        "47 added", "Row 17 (“Pole 17”): It has a target but no category", "earlier row: Row 30"
    )
    assert await game.entries() == before


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("catalogue add", {"name": "Fife", "about": "Shrill.", "coins": 2}),
        ("campaign money", {"denominations": "crown = 12, penny = 1"}),
    ],
    ids=["listing", "coins"],
)
async def test_a_change_since_the_preview_brings_another(imports, command, options, restarts):
    preview = await imports.preview("catalogue", "name,coins\nFife,15\nLute,3")
    await imports.game.gm(command, **options)
    if restarts:
        await imports.game.restart()
    again = (await imports.confirm(preview)).tells("has changed since that preview")
    assert "Lute" not in await imports.listed()
    await imports.confirm(again)
    assert (await imports.listed()).keys() == {"Fife", "Lute"}


async def test_confirm_does_not_read_the_file_again(imports, monkeypatch):
    preview = await imports.preview("catalogue", "name,coins\nFife,15")
    await imports.game.gm("catalogue add", name="Lute", coins=2)
    monkeypatch.delattr(flow, "read_document")
    (await imports.confirm(preview)).shows("1 added")


async def test_a_change_of_economy_since_the_preview_brings_another(imports):
    preview = await imports.preview("catalogue", "name,value\nFife,15")
    await imports.game.gm("campaign rules", preset="value")
    (await imports.confirm(preview)).tells("has changed since that preview")
    assert await imports.listed() == {}


async def test_a_type_makes_the_same_tag_however_its_accents_are_saved(imports):
    await imports.game.import_items("name,type,cost\nFife,Épées,1\nShawm,E\u0301pe\u0301es,1")
    assert [each.tags for each in (await imports.listed()).values()] == [("épées",)] * 2
