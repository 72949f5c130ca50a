"""The kinds of file that can be imported, and the one way in to all of them."""

from collections.abc import Callable

from bot.formats.encoding import decode
from bot.formats.tables.delimited import read_delimited
from bot.formats.tables.records import read_records
from bot.formats.tables.sheet import MAX_SHEETS, Document
from bot.formats.tables.trees import json_tree, yaml_tree
from bot.formats.tables.workbook import read_workbook
from bot.model.refusals import Refusal

MAX_FILE_BYTES = 2 * 2**20

Reader = Callable[[bytes], Document]
_READERS: dict[str, Reader] = {
    **dict.fromkeys(("csv", "tsv", "tab", "txt"), lambda data: read_delimited(decode(data))),
    **dict.fromkeys(("xlsx", "xlsm", "ods"), read_workbook),
    **dict.fromkeys(("yaml", "yml"), lambda data: read_records(yaml_tree(decode(data)))),
    **dict.fromkeys(("json", "jsonl"), lambda data: read_records(json_tree(decode(data)))),
}


def reader_for(filename: str, size: int) -> Reader:
    """Refuses what need not be downloaded."""
    if size > MAX_FILE_BYTES:
        raise Refusal(
            f"A file to import can be at most {MAX_FILE_BYTES // 2**20} MB, and this one is "
            f"{size / 2**20:.1f} MB. Split it, or delete the columns and pictures that you do "
            "not need."
        )
    name = filename.lower()
    for each in (name.removesuffix(".txt"), name):  # Notepad adds .txt
        if reader := _READERS.get(each.rpartition(".")[2]):
            return reader
    raise Refusal(
        "A file to import is .csv, .tsv, .xlsx, .ods, .yaml or .json. From a spreadsheet, choose "
        "Save As or Download, and one of those."
    )


def read_document(filename: str, data: bytes) -> Document:
    document = reader_for(filename, len(data))(data)
    if not document.sheets:
        raise Refusal("The file lists no items. It needs a row for each, or a list of them.")
    if len(document.sheets) > MAX_SHEETS:
        raise Refusal(f"The file has more than {MAX_SHEETS} separate tables. Make it one list.")
    return document
