"""Tables as CSV or TSV, a file for each."""

import csv
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from wherewithal.formats.tables import Tables

_FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[-+](?![\d.]*\Z))")


def write(tables: Tables, paths: Mapping[str, Path]) -> None:
    with ExitStack() as stack:
        writers = {}
        for name, path in paths.items():
            # Without the mark, Excel takes UTF-8 for the local code page.
            file = stack.enter_context(path.open("w", encoding="utf-8-sig", newline=""))
            writers[name] = csv.writer(file, "excel-tab" if path.suffix == ".tsv" else "excel")
            writers[name].writerow(map(as_text, tables.columns[name]))
        for name, row in tables.rows:
            writers[name].writerow(map(as_text, row))


def as_text(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if type(cell) is not str:
        return cell
    return ("'" + cell if _FORMULA.match(cell) else cell).replace("\0", "\ufffd")
