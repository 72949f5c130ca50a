import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from bot.formats.amounts import money_units
from bot.formats.catalogue import files
from bot.formats.catalogue.rows import parse_row
from bot.formats.imports.cells import Report
from bot.formats.imports.columns import Choices
from bot.formats.imports.holding_columns import holding_layouts
from bot.formats.imports.holding_rows import holdings
from bot.formats.imports.item_changes import changed
from bot.formats.imports.item_columns import item_layouts
from bot.formats.imports.item_rows import item_changes
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.tables.files import read_document
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.refusals import Refusal
from bot.model.state import PRESETS

WORDS = "name item who qty cost gp total weight items Mira 2 1.5 x é".split()  # noqa: SIM905
PIECES = st.sampled_from([*WORDS, *',,;\n\n\t "[]{}:-*&', ": ", "- ", '"name"'])


def items_in(name, data):
    layouts = item_layouts(read_document(name, data).sheets, PRESETS["value"], Choices())
    return [changed(None, change) for change in item_changes(layouts, (), Report())]


@given(st.text("=+-@'\";, \tNo1é#&*", max_size=12), st.sampled_from(["csv", "yaml"]))
def test_any_text_imports_again_and_never_becomes_a_formula(text, kind):
    definition = parse_row({"name": f"{text}x", "about": text, "value": "1"})
    data = files.heading(kind) + files.written(definition, kind)
    assert items_in(f"a.{kind}", data) == [definition]
    for delimiter in ",;" if kind == "csv" else "":
        rows = csv.reader(io.StringIO(data.decode()), delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


@given(
    st.binary(max_size=40) | st.lists(PIECES, max_size=40).map("".join).map(str.encode),
    st.sampled_from(["a.csv", "a.yaml", "a.json"]),
)
def test_any_file_gives_rows_or_a_refusal(data, name):
    vocabulary = Vocabulary(money_units(GOLD_SILVER_COPPER), {}.get)
    try:
        sheets = read_document(name, data).sheets
        layouts = holding_layouts(sheets, vocabulary, "Mira".__eq__, Choices())
        held = list(holdings(layouts, vocabulary, GOLD_SILVER_COPPER, Report()))
        items = items_in(name, data)
    except Refusal:
        return
    assert all(each.owner or each.thing for each in held)
    assert all(item.name for item in items)
