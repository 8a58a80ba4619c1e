"""Excel workbooks."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from wherewithal.errors import ColumnError, InputError
from wherewithal.formats.readers import columns, grid, packed
from wherewithal.formats.readers.entry import Entry, Layout, Source

_LINE_END = re.compile(r"\r\n?")


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    with packed.damage("an Excel workbook, or is damaged or has a password"):
        parts = zipfile.ZipFile(source.stream).infolist()
        packed.check(sum(p.file_size for p in parts), sum(p.compress_size for p in parts))
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            book = openpyxl.load_workbook(source.stream, read_only=True, data_only=True)
        sheet = _sheet(book.worksheets, source, layout)
        yield from grid.entries(_rows(sheet), source, layout, "row")


def _sheet(sheets: list[Any], source: Source, layout: Layout) -> Any:
    """The sheet named, or else the only one that has records."""
    listing = f"The sheets are: {', '.join(sheet.title for sheet in sheets)}."
    if layout.sheet:
        for sheet in sheets:
            if columns.key(sheet.title) == columns.key(layout.sheet):
                return sheet
        raise ColumnError(f'There is no sheet "{layout.sheet}". {listing}')
    if len(sheets) == 1:
        return sheets[0]
    usable, refusals = [], []
    for sheet in (each for each in sheets if each.sheet_state == "visible"):
        try:
            if next(grid.entries(_rows(sheet), source, layout, "row"), None):
                usable.append(sheet)
        except InputError as error:
            refusals.append(f'Sheet "{sheet.title}": {error}')
    if len(usable) > 1:
        raise ColumnError(f"Several sheets have records. Choose one with --sheet. {listing}")
    if refusals and not usable:
        raise ColumnError(" ".join(refusals))
    return (usable or sheets)[0]


def _rows(sheet: Any) -> Iterator[grid.Numbered]:
    # Some programs state a size that would cut the sheet short.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_value(cell) for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        yield number, cells


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _LINE_END.sub("\n", unescape(value))
    # A number that is shown as 007 is an id, and keeps its zeros.
    if type(value) is int and len(shown := cell.number_format) > 1 and not shown.strip("0"):
        return str(value).zfill(len(shown))
    return value
