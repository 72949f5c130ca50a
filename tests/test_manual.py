import re
from pathlib import Path

import pytest

from bot.formats.catalogue.columns import COLUMNS
from bot.formats.tables.files import read_document
from scripts import commands

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


async def test_the_command_reference_is_current():
    assert text_of(commands.PAGE) == await commands.reference(), (
        "run: uv run python -m scripts.commands"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere_and_commands_exist(page):
    for target, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            assert heading in [
                line.lower().replace(" ", "-") for line in re.findall(r"#+ (.*)", text_of(linked))
            ]
    known = re.findall(r"## (/.*)", text_of(commands.PAGE))
    for used in re.findall(r"`(/[a-z]+(?: [a-z]+)?)[ `]", text_of(page)):
        assert used == "/data" or any(
            f"{used} ".startswith(f"{each} ") or each.startswith(used) for each in known
        ), used


def test_the_catalogue_page_has_every_column_and_examples_that_load():
    page = text_of("docs/catalogue.md")
    assert [column for column in COLUMNS if f"`{column}`" not in page] == []
    from_yaml, from_csv = (
        [row.cells for row in read_document(f"a.{kind}", text.encode()).sheets[0].rows]
        for kind, text in re.findall(r"```(\w+)\n(.*?)```", page, re.S)
    )
    assert from_yaml == from_csv
