"""Tables as one Excel workbook, a sheet for each."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from wherewithal.formats.tables import Tables

# Excel's own limits. A longer table goes on in a further sheet.
MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767
_WIDTHS = {"id": 10, "sentence": 70, "instruction": 50, "reason": 40, "frame": 24}


def write(tables: Tables, paths: Mapping[str, Path]) -> None:
    (path,) = set(paths.values())
    book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    sheets = {name: _sheet(book, name, list(each)) for name, each in tables.columns.items()}
    counts: Counter[str] = Counter()
    for name, row in tables.rows:
        full, place = divmod(counts[name], MOST_ROWS)
        if full and not place:
            sheets[name] = _sheet(book, f"{name} {full + 1}", list(tables.columns[name]))
        counts[name] += 1
        sheet = sheets[name]
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                sheet.write_string(place + 1, column, _text(cell))
            elif cell is not None:
                sheet.write(place + 1, column, cell)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


def _sheet(book: Workbook, name: str, header: list[str]) -> Any:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    for column, title in enumerate(header):
        sheet.set_column(column, column, _WIDTHS.get(title, 16))
        sheet.write_string(0, column, _text(title), bold)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, 0, len(header) - 1)
    return sheet


def _text(cell: str) -> str:
    if len(cell) > _MOST_CHARACTERS:
        return cell[: _MOST_CHARACTERS - 1] + "…"
    # XlsxWriter takes a text of this shape for its own markup, and would not escape it.
    return cell + " " if cell.startswith("<r>") and cell.endswith("</r>") else cell
