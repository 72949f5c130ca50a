import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.catalogue import files
from bot.formats.catalogue.columns import parse_row
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal

CSV = """\
name,category,value,coins,about
Épée,general,12,1500,"Light, quick – £5"
No,grey,3,2,
1e3,fine,4,10,
"""
YAML = """\
- name: Épée
  category: general
  value: 12
  coins: 1500
  about: Light, quick – £5
- {name: No, category: [grey], value: 3, coins: 2}
- {name: 1e3, category: fine, value: 4, coins: 10}
"""
SPECS = [
    ItemDefinition("Épée", "Light, quick – £5", category=("general",), value=12, coins=1500),
    ItemDefinition("No", category=("grey",), value=3, coins=2),
    ItemDefinition("1e3", category=("fine",), value=4, coins=10),
]
EXCEL = (
    "Name;Category;VALUE; Coins ;Description\r\nÉpée;General;12,0;1.500;Light, quick – "
    "£5\r\n;;;;\r\nNo;gray;3;2,00;\r\n1e3;Fine;4;10;\r\n"
)


def read_catalogue(name, data):
    return files.read_catalogue(name, data).definitions


@pytest.mark.parametrize(
    "name", ["№ 17", "Rope ¤", "™é", "Ø→", "长剑", "🗡", "Büyülü Kılıç öğütücü"]
)
def test_short_utf8_is_never_taken_for_another_encoding(name):
    assert read_catalogue("a.csv", f"name,value\n{name},1\n".encode())[0].name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Шлюпки и вёсла", "cp1251"),
        ("Miecz dwuręczny, żelazny łańcuch", "cp1250"),
        ("回復のくすり", "cp932"),
        ("治疗药水和长剑", "gb18030"),
        ("ÉPÉE DU MAÎTRE CRÉÉE", "utf-8"),
    ],
)
def test_regional_letters_are_read(name, encoding):
    data = f"name;value\n{name};3\n".encode(encoding)
    assert read_catalogue("a.csv", data)[0].name == name


def test_letters_far_into_a_plain_file_are_read():
    rows = [f"Item {number},{'plain ' * 30},1" for number in range(1_500)]
    text = "\n".join(["name,about,value", *rows, "Épée,,1"])
    assert read_catalogue("a.csv", text.encode())[-1].name == "Épée"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CSV),
        ("a.CSV", EXCEL),
        ("a.csv", "sep=;\nMy items;;\n\n" + EXCEL),
        ("a.tsv", EXCEL.replace(";", "\t")),
        ("a.txt", EXCEL.replace("\r\n", "\r")),
        ("a.yaml", YAML),
        ("a.yml.txt", "items:\r\n" + YAML.replace("\n", "\r\n")),
    ],
)
def test_files_as_people_save_them(name, text, encoding):
    assert read_catalogue(name, text.encode(encoding)) == SPECS


def test_every_bad_row_is_named():
    rows = [f"Thing {number};general;7" for number in range(2, 52)]
    rows[15], rows[28] = "Thing 17;;7", rows[0]
    with pytest.raises(Refusal) as caught:
        read_catalogue("a.csv", "\r\n".join(["name;category;target", *rows]).encode())
    first, second = caught.value.message.splitlines()
    assert first == "Row 17 (“Thing 17”): It has a target but no category."
    assert second == "Row 30 (“Thing 2”): It repeats a name from row 2."


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "no header row"),
        ("a.csv", "name,value\n", "lists no items"),
        ("a.csv", "name,valeu\nPole,3\n", "Did you mean value"),
        ("a.csv", "name,value,Value\nPole,3,4\n", "more than one value column"),
        ("a.csv", "name,coins\nPole,1,500\n", "“500” is under no heading"),
        ("a.csv", "name;coins\nPole;1,5\n", "whole number"),
        ("a.csv", 'name,value\n"Pole,3\nRod,4\n', "Row 2 has a quotation mark"),
        ("a.xlsx", "PK", "Save As"),
        ("a.yaml", "- name: Pole\n\tvalue: 3\n", "line 2"),
        ("a.yaml", "- name: Pole\n  value: 3\n  value: 4\n", "given twice"),
        ("a.yaml", "Pole: 3", "list of items"),
        ("a.yaml", "[" * 11 + "]" * 11, "nested more than"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.yaml", "- &a [x, x]\n" + "- {name: [*a, *a], value: 1}\n" * 6_000, "aliases"),
        ("a.yaml", "- &a [x, x]\n- &b [*a, *a]\n- {name: *b}\n", "nothing nested"),
        (
            "a.csv",
            "name,value\n" + "".join(f"n{number},1\n" for number in range(5_001)),
            "at most 5,000",
        ),
        ("a.csv", "x" * (2 * 2**20 + 1), "at most 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_its_cause(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        read_catalogue(name, text.encode())


def exported(definitions, kind):
    return files.heading(kind) + b"".join(
        files.written(definition, kind) for definition in definitions
    )


@pytest.mark.parametrize("kind", ["csv", "yaml"])
def test_the_shipped_list_imports_again_unchanged(kind):
    definitions = shipped_catalogue().definitions(secrets=True)
    assert read_catalogue(f"a.{kind}", exported(definitions, kind)) == definitions


@given(st.text("=+-@'\";, \tNo1é#&*", max_size=12), st.sampled_from(["csv", "yaml"]))
def test_any_text_imports_again_and_never_becomes_a_formula(text, kind):
    definition = parse_row({"name": f"{text}x", "about": text, "value": "1"})
    data = exported([definition], kind)
    assert read_catalogue(f"a.{kind}", data) == [definition]
    for delimiter in ",;" if kind == "csv" else "":
        cells = [
            cell
            for row in csv.reader(io.StringIO(data.decode()), delimiter=delimiter)
            for cell in row
        ]
        assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


@given(
    st.binary(max_size=60) | st.text("name:-,;[]{}&*\n \"'1", max_size=60).map(str.encode),
    st.sampled_from(["a.csv", "a.yaml"]),
)
def test_any_file_gives_items_or_a_refusal(data, name):
    try:
        definitions = read_catalogue(name, data)
    except Refusal:
        return
    assert all(definition.name for definition in definitions)
