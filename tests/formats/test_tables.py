import json
import sys

import pytest

from benchmarks.workbooks import ods, xlsx, xlsx_of, xlsx_rows
from bot.formats.tables import workbook
from bot.formats.tables.files import read_document
from bot.model.refusals import Refusal

ROWS = [{"name": "Fife", "cost": "2 gp"}, {"name": "Drum", "cost": "6 sp"}]
GRID = [["name", "cost"], ["Fife", "2 gp"], ["Drum", "6 sp"]]


def read(name, content):
    return read_document(name, content if isinstance(content, bytes) else content.encode())


def tables(name, content):
    return [
        (sheet.title, [row.cells for row in sheet.rows]) for sheet in read(name, content).sheets
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "name,cost\nFife,2 gp\nDrum,6 sp"),
        ("a.CSV", "sep=;\rItems\r\rname; cost \r;\rFife;2 gp\rDrum;6 sp\r"),
        ("a.csv", "name,cost\nFife,2 gp\nname,cost\nDrum,6 sp"),
        ("a.csv", "name,cost,,\nFife,2 gp,,\nDrum,6 sp,,\n"),
        ("a.txt", "| name | cost |\n|---|---|\n| Fife | 2 gp |\n| Drum | 6 sp |"),
        ("a.tsv", "name\tcost\r\nFife\t2 gp\r\nDrum\t6 sp".encode("utf-16")),
        ("a.xlsx", xlsx({"Sheet1": [["Our shop"], [], *GRID], "Sheet2": []})),
        ("a.ods", ods({"Sheet1": [[None, *row] for row in GRID]})),
        ("a.yml.txt", "items:\n- {name: Fife, cost: 2 gp}\n- {name: Drum, cost: 6 sp}"),
        ("a.yaml", "name: Fife\ncost: 2 gp\n---\nname: Drum\ncost: 6 sp"),
        ("a.json", json.dumps(ROWS, indent="\t")),
        ("a.json", json.dumps({"_meta": {"name": "x"}, "count": 2, "results": ROWS})),
        ("a.json", json.dumps({"name": "Music", "data": {"equipment": ROWS}})),
        ("a.json", json.dumps({row["name"].lower(): row for row in ROWS})),
        ("a.json", json.dumps({"range": "A1:B3", "values": GRID})),
        ("a.json", "\n".join(map(json.dumps, ROWS))),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_every_kind_of_file_gives_the_same_rows(name, content):
    ((_, rows),) = tables(name, content)
    assert [{key: row[key] for key in ("name", "cost")} for row in rows] == ROWS


@pytest.mark.parametrize("name", ["№ 17", "Rope ¤", "Ø→", "长剑", "🗡", "Jääämpäri", "Büyülü Kılıç"])
def test_short_utf8_is_never_taken_for_another_encoding(name):
    assert tables("a.csv", f"name,value\n{name},1\n")[0][1][0]["name"] == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Épée légère – £5", "cp1252"), ("Шлюпки и вёсла", "cp1251"), ("Épée", "utf-16-le")],
)
def test_other_encodings_are_read(name, encoding):
    assert tables("a.csv", f"name;value\n{name};3\n".encode(encoding))[0][1][0]["name"] == name


def test_nested_records_are_flattened():
    item = {
        "name": "Fife",
        "cost": {"quantity": 2, "unit": "gp"},
        "group": {"index": "music", "name": "Music", "url": "/music"},
        "desc": ["Shrill.", "Small."],
        "system": {"price": {"value": {"gp": 1, "sp": 5}}, "weight": 1.125, "rare": False},
    }
    assert tables("a.json", json.dumps([item]))[0][1] == [
        {
            "name": "Fife",
            "cost": "2 gp",
            "group": "Music",
            "desc": "Shrill. Small.",
            "system.price.value.gp": "1",
            "system.price.value.sp": "5",
            "system.weight": "1.1250",
            "system.rare": "no",
        }
    ]


def test_yaml_values_stay_text_and_merge():
    text = "- &a {name: No, cost: 1e3}\n- {<<: *a, name: 007}"
    assert tables("a.yaml", text)[0][1] == [
        {"name": "No", "cost": "1e3"},
        {"name": "007", "cost": "1e3"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Mira,,,Thorn\nItem,Qty,,Item,Qty\nFife,1,,Drum,2",
        "Mira\nItem,Qty\nFife,1\n\nThorn\nItem,Qty\nDrum,2",
        "Item,Qty\nMira\nFife,1\n\nThorn\nDrum,2",
    ],
    ids=["side by side", "stacked", "in sections"],
)
def test_one_grid_can_hold_several_titled_tables(text):
    found = [(title, row["Item"], row["Qty"]) for title, (row,) in tables("a.csv", text)]
    assert found == [("Mira", "Fife", "1"), ("Thorn", "Drum", "2")]


def test_rows_with_no_header_keep_their_first():
    assert [row["Column A"] for row in tables("a.csv", "Fife,2 gp\nDrum,6")[0][1]] == [
        "Fife",
        "Drum",
    ]


@pytest.mark.parametrize(
    ("name", "text", "place", "cause"),
    [
        ("a.csv", 'name,cost\n"Fife,3\nDrum,4\n', "Row 2", "quotation mark"),
        ("a.csv", "name,cost\n\nFife,1,500\nDrum,4", "Row 3", "“500” is under no heading"),
        ("a.yaml", "- name: Fife\n  name: F\n- name: Drum", "Item 1, line 1", "given twice"),
    ],
)
def test_a_broken_row_does_not_hide_the_next(name, text, place, cause):
    bad, good = read(name, text).sheets[0].rows
    assert bad.place == place
    assert cause in bad.fault
    assert (good.cells["name"], good.fault) == ("Drum", "")


def test_a_workbook_gives_its_visible_tabs_merged_cells_and_exact_numbers():
    rows = xlsx_rows([["who", "cost"], ["Mira", 0.1 + 0.2], [None, 1500.0]])
    body = f'<sheetData>{rows}</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    document = read("a.xlsx", xlsx_of({"One": body, "Two": body, "Plot": body}, hidden=["Plot"]))
    assert [sheet.title for sheet in document.sheets] == ["One", "Two"]
    assert [(row.place, *row.cells.values()) for row in document.sheets[1].rows] == [
        ("Two, row 2", "Mira", "0.3"),
        ("Two, row 3", "Mira", "1500"),
    ]
    assert document.passed_over == ("the hidden sheet “Plot”",)


def test_a_workbook_that_unpacks_past_the_limit_is_never_loaded(monkeypatch):
    monkeypatch.delattr(workbook, "_load")
    with pytest.raises(Refusal, match="unpacks to 33"):
        read("a.xlsx", xlsx_of({"Sheet1": " " * 33 * 2**20}))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the loader's memory")
@pytest.mark.parametrize("column", ["CA", "XFD"])
def test_a_tiny_workbook_that_spans_many_millions_of_cells_is_refused(column):
    far = f'<row r="1000000"><c r="{column}1000000"><v>1</v></c></row>'
    with pytest.raises(Refusal, match="far from the rest"):
        read("a.xlsx", xlsx_of({"Sheet1": f"<sheetData>{xlsx_rows(GRID)}{far}</sheetData>"}))


LAUGHS = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 10)}]\n"
    for old, new in zip("abcdefg", "bcdefgh", strict=True)
)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "lists no items"),
        ("a.csv", "name,value\n", "lists no items"),
        ("a.csv", "name,cost\n" + "x,1\n" * 20_001, "more than 20,000 rows"),
        ("a.csv", "name,cost\n" + '"a"b,1\n' * 200, "So do many others"),
        ("a.csv", "x" * (2 * 2**20 + 1), "at most 2 MB"),
        ("a.pdf", "%PDF", "Save As"),
        ("a.xlsx", "PK", "cannot be opened"),
        ("a.ods", xlsx_of({"Sheet1": "<sheetData><row"}), "cannot be opened"),
        ("a.yaml", "- name: Pole\n\tvalue: 3\n", "line 2"),
        ("a.yaml", "[" * 11 + "]" * 11, "nested more than"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.yaml", "- &a [x, x]\n" + "- {name: [*a, *a]}\n" * 6_000, "aliases"),
        ("a.yaml", LAUGHS, "aliases"),
        ("a.json", '[{"name": "Pole",}]', "line 1"),
        ("a.json", "[" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_its_cause(name, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(name, content)
