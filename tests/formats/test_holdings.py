import json

import pytest

from benchmarks.workbooks import xlsx
from bot.formats.amounts import Unit, money_units, units_named
from bot.formats.imports.cells import Report
from bot.formats.imports.columns import Choices, Use
from bot.formats.imports.holding_columns import holding_layouts
from bot.formats.imports.holding_rows import holdings
from bot.formats.lists.entries import Amount
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.tables.files import read_document
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.text import name_key

LISTED = {name_key(name): name for name in ("Torch", "Dagger", "Arrow", "Bottle, Glass")}
VOCABULARY = Vocabulary(
    money_units(GOLD_SILVER_COPPER) | units_named(Unit("xp", "XP")),
    lambda typed: LISTED.get(name_key(typed)),
)
PARTY = {("Ila", "coins"): 1250, ("Ila", "Torch"): 2, ("Oren", "coins"): 300, ("Oren", "Dagger"): 1}


def read(content, name="a.csv", choices=None):
    data = content if isinstance(content, bytes) else content.encode()
    sheets, report = read_document(name, data).sheets, Report()
    layouts = holding_layouts(sheets, VOCABULARY, lambda _: False, choices or Choices())
    return list(holdings(layouts, VOCABULARY, GOLD_SILVER_COPPER, report)), report


def totals(found):
    held = {}
    for each in found:
        if isinstance(thing := each.thing, Amount):
            key, count = thing.resource, thing.amount
        elif thing:
            key = VOCABULARY.item_named(thing.name) or thing.name
            count = 1 if thing.count is None else thing.count
        else:
            continue
        held[each.owner, key] = held.get((each.owner, key), 0) + count
    return {key: count for key, count in held.items() if count}


LAYOUTS = {
    "a row for each thing": "Who,Item,Qty\nIla,gp,12.5\nIla,Torch,2\n"
    "Oren,Gold (gp),3\nOren,Dagger,",
    "counts in the names": "Name,Item\nIla,12 gp 5 sp\nIla,Torch x2\nOren,3gp\nOren,Dagger",
    "money under worth": (
        "Item,Qty,Value,Carried by\nCoins,,12 gp 5 sp,Ila\nTorches,x2,1 cp,Ila\n,,3,Oren\n"
        "Dagger,1,2,Oren\n,,17.52,"
    ),
    "a row for each character": (
        "Player,Character,Level,PP,GP,SP,Total GP,Gear\nSam,Ila,3,1,2,5,12.5,2 torches\n"
        "Kim,Oren,2,0,3,,3,Dagger\nTotal,,,1,5,5,15.5,"
    ),
    "names and purses": "Name,Gold,Item 1,Item 2\nIla,12.5,Torch,Torch\nOren,3,Dagger,",
    "counts for each character": "Item,Ila,Oren,Total\nGold,12,3,15\nSilver,5,,5\n"
    "Torch,2,,2\nDagger,,x,1",
    "a list for each character": "Ila,Oren\n12 gp 5 sp,Dagger\nTorch (2),3 gp",
    "a column for each item": "Crew,gp,Torch,Dagger\nIla,12.5,2,\nOren,3,,1",
    "gains and spending": (
        "Who,Item,Qty,Sold\nIla,gp,20,\nIla,gp,-7.5,\nIla,Torch,2,no\nIla,Ruby,1,yes\n"
        "Oren,gp,3,\nOren,Dagger,1,"
    ),
    "coins with remarks": (
        "Who,Item,Qty,Total (gp)\nIla,Coins (silver),25,2.5\nIla,Coins (from the inn),1,10\n"
        "Ila,Torch,2,\nOren,Coins,1,3\nOren,Dagger,1,2"
    ),
    "side by side": "Ila,,,Oren\nItem,Qty,,Item,Qty\nTorch,2,,Dagger,1\ngp,12.5,,gp,3",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layouts_of_party_sheets(layout):
    found, report = read(LAYOUTS[layout])
    assert (totals(found), report.faults) == (PARTY, [])


def test_a_tab_for_each_character():
    book = {
        "Ila": [["Gold:", 12, None, "Silver:", 5], [], ["Item", "Qty"], ["Torch", 2]],
        "Oren's gear": [["Item", "Qty"], ["Dagger", 1], ["gp", 3]],
        "Shop prices": [["Item", "Cost"], ["Dagger", 2]],
        "Party loot": [["Item", "Qty"], ["Arrows", 5]],
    }
    assert totals(read(xlsx(book), "a.xlsx")[0]) == PARTY | {("", "Arrow"): 5}


@pytest.mark.parametrize(
    "tree",
    [
        {"Ila": ["12 gp 5 sp", "2 Torches"], "Oren": ["3 gp", "Dagger"]},
        {"Ila": {"gp": 12.5, "items": {"Torch": 2}}, "Oren": {"gp": 3, "items": ["Dagger"]}},
        {
            "characters": [
                {
                    "name": "Ila",
                    "currency": {"gp": 12, "sp": 5},
                    "inventory": [{"name": "Torch", "quantity": 2}],
                },
                {"name": "Oren", "currency": {"gp": 3}, "inventory": [{"name": "Dagger"}]},
            ]
        },
    ],
    ids=["lists", "keyed", "nested"],
)
def test_a_party_as_json(tree):
    found, report = read(json.dumps(tree), "a.json")
    assert (totals(found), report.faults) == (PARTY, [])


def test_a_blank_owner_is_the_stash_unless_the_gm_carries_owners_down():
    text = "Owner,Item\nIla,Torch\n,Dagger\nThe Party,Arrow"
    assert [each.owner for each in read(text)[0] if each.thing] == ["Ila", "", ""]
    found, _ = read(text, choices=Choices({"Owner": Use("owner_down")}))
    assert [each.owner for each in found if each.thing] == ["Ila", "Ila", ""]


@pytest.mark.parametrize(
    ("item", "quantity", "name", "count"),
    [
        ("+1 Longbow", "", "+1 Longbow", 1),
        ("10 foot pole", "2", "10 foot pole", 2),
        ("Room Key 12", "", "Room Key 12", 1),
        ("Gold Ring", "2", "Gold Ring", 2),
        ("Silver Coffer", "", "Silver Coffer", 1),
        ("Bottle, Glass", "3", "Bottle, Glass", 3),
        ("Arrows (20)", "1", "Arrow", 20),
        ("Arrows (20)", "2", "Arrows (20)", 2),
    ],
)
def test_an_item_cell_is_one_name(item, quantity, name, count):
    assert totals(read(f'item,qty\n"{item}",{quantity}')[0]) == {("", name): count}


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Item,Qty,Worth\nOpal,2,25", 2_500),
        ("Item,Qty,Value (sp)\nOpal,2,25", 250),
        ("Item,Qty,GP,SP\nOpal,2,2,5", 250),
        ("Item,Qty,Total value\nOpal,2,50 gp", 2_500),
        ("Item,Qty,Value (gp),Estimated Total Value (gp)\nOpal,2,,~50", 2_500),
        ("Item,Qty,Total Weight,Total\nOpal,2,4,25 each", 2_500),
        ("Item,Qty,Unit price,Total\nOpal,2,25 gp each,50", 2_500),
    ],
)
def test_an_unlisted_item_takes_the_price_of_one(text, price):
    ((opal,), _) = read(text)
    assert (opal.thing.count, opal.thing.prices) == (2, {"coins": price})


def test_rows_that_cannot_be_read_are_named_and_the_rest_go_on():
    found, report = read(
        "Who,Item,Qty\nIla,Torch,1.5\nIla,2d6 gp,\nIla,Gold,\nIla,,4\nIla,XP,300\nIla,Dagger,lots"
    )
    assert totals(found) == {("Ila", "xp"): 300}
    assert [shown.split(" (")[0] for shown, _ in report.faults] == [
        f"Row {number}" for number in (2, 3, 4, 5, 7)
    ]


def test_one_bad_entry_does_not_lose_the_rest_of_its_list():
    found, report = read('Character,Items\nIla,"+1 Longbow, 2.5 Torches, Dagger"')
    assert totals(found) == {("Ila", "+1 Longbow"): 1, ("Ila", "Dagger"): 1}
    assert len(report.faults) == 1


def test_a_purse_above_the_header_is_brought_in_and_a_total_is_not():
    found, _ = read(
        'Current party coin,"1,611.94 gp"\nTotal gold,9000\n4 gp,16 gp\n\nItem,Qty\nTorch,2'
    )
    assert totals(found) == {("", "coins"): 161_194, ("", "Torch"): 2}
