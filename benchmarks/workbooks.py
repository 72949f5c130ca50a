"""The smallest XLSX and ODS files that hold some rows."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from string import ascii_uppercase
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

Cell = str | float | None
Tabs = Mapping[str, Sequence[Sequence[Cell]]]

_OOXML = "http://schemas.openxmlformats.org"
_RELATION = f"{_OOXML}/officeDocument/2006/relationships"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(tabs: Tabs) -> bytes:
    return xlsx_of(
        {name: f"<sheetData>{xlsx_rows(rows)}</sheetData>" for name, rows in tabs.items()}
    )


def xlsx_rows(rows: Sequence[Sequence[Cell]]) -> str:
    return "".join(
        f'<row r="{number}">'
        + "".join(_xlsx_cell(f"{ascii_uppercase[at]}{number}", cell) for at, cell in enumerate(row))
        + "</row>"
        for number, row in enumerate(rows, 1)
    )


def xlsx_of(bodies: Mapping[str, str], hidden: Sequence[str] = ()) -> bytes:
    """From the XML inside each worksheet."""
    main = f'xmlns="{_OOXML}/spreadsheetml/2006/main"'
    sheets = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{n}" r:id="r{n}" '
        f'state="{"hidden" if name in hidden else "visible"}"/>'
        for n, name in enumerate(bodies, 1)
    )
    files = {
        f"xl/worksheets/sheet{n}.xml": f"<worksheet {main}>{body}</worksheet>"
        for n, body in enumerate(bodies.values(), 1)
    }
    parts = [("worksheet", path.removeprefix("xl/")) for path in files]
    return _zipped(
        {
            "_rels/.rels": _relations([("officeDocument", "xl/workbook.xml")]),
            "xl/_rels/workbook.xml.rels": _relations(parts),
            "xl/workbook.xml": (
                f'<workbook {main} xmlns:r="{_RELATION}"><sheets>{sheets}</sheets></workbook>'
            ),
            **files,
        }
    )


def ods(tabs: Tabs) -> bytes:
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(f"<table:table-row>{''.join(map(_ods_cell, r))}</table:table-row>" for r in rows)
        + "</table:table>"
        for name, rows in tabs.items()
    )
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
            "content.xml": (
                f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
                "</office:spreadsheet></office:body></office:document-content>"
            ),
        }
    )


def _relations(parts: Sequence[tuple[str, str]]) -> str:
    each = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_OOXML}/package/2006/relationships">{each}</Relationships>'


def _xlsx_cell(place: str, cell: Cell) -> str:
    if isinstance(cell, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
    return "" if cell is None else f'<c r="{place}"><v>{cell}</v></c>'


def _ods_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        text = f"<text:p>{escape(cell)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
    value = "" if cell is None else f'office:value-type="float" office:value="{cell}"'
    return f"<table:table-cell {value}/>"


def _zipped(files: Mapping[str, str]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return data.getvalue()
