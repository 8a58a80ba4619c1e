"""Records from rows of cells, as a spreadsheet or a CSV file holds them, title and all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median
from typing import Any

from wherewithal.errors import ColumnError
from wherewithal.formats.readers import columns
from wherewithal.formats.readers.columns import SAMPLE, key, word_count
from wherewithal.formats.readers.entry import Entry, Layout, Source
from wherewithal.results import Failure

Cells = Sequence[Any]
# A row's number in the file, and its cells or why it has none.
Numbered = tuple[int, Cells | str]

_MOST_TITLE_ROWS = 20


def filled(cells: Cells) -> int:
    return sum(cell is not None and bool(str(cell).strip()) for cell in cells)


def sampled(rows: Iterable[Numbered]) -> tuple[list[Numbered], Iterator[Numbered]]:
    """The first rows that are not empty, and the rest."""
    rest = (row for row in rows if filled(row[1]))
    return list(islice(rest, SAMPLE)), rest


def header(rows: Sequence[Cells], layout: Layout) -> int:
    """The header's place among rows that are not empty. A title above it has fewer cells."""
    counts = Counter(map(filled, rows))
    width = max(counts, key=lambda count: (counts[count], count))
    top = list(enumerate(rows[:_MOST_TITLE_ROWS]))
    # An index column has no name.
    full = [i for i, row in top if filled(row) + (len(row) > 1 and not filled(row[:1])) >= width]
    wanted = {key(name) for name in (layout.column or layout.main, layout.id_column or "id")}
    named = [i for i, row in top if not wanted.isdisjoint(map(key, row))]
    if not layout.column:
        named = [i for i in named if i <= min(full, default=i) or all(map(_is_name, rows[i]))]
    best = [i for i in named if i in full and all(map(_is_name, rows[i]))]
    wide = [i for i in full if filled(rows[i]) > 1 and all(map(_is_name, rows[i]))]
    return next(chain(best, named, wide[:1] if width == 1 else (), full), 0)


def entries(rows: Iterable[Numbered], source: Source, layout: Layout, unit: str) -> Iterator[Entry]:
    """`unit` is what the rows' numbers count. A row's default id ignores titles and empty rows."""
    sample, rest = sampled(rows)
    if not sample:
        return
    cells = [[] if isinstance(row, str) else row for _, row in sample]
    place = header(cells, layout)
    width = len(cells[place])
    # A column of a sheet can have values and no name. In a CSV line they are a fault.
    if unit == "row":
        width = max(map(len, cells[place:]))
    names = columns.unique([*cells[place], *[None] * (width - len(cells[place]))])
    below = [dict(zip(names, row, strict=False)) for row in cells[place + 1 :]]
    chosen = columns.choose(names, below, layout)
    if not layout.column and key(chosen.text) != layout.main:
        _check_header(names, chosen.text, below)
    for count, (number, row) in enumerate(chain(sample[place + 1 :], rest), 1):
        where = f"{source.name}, {unit} {number}"
        if unit != "row" and not isinstance(row, str) and filled(row[width:]):
            row = (
                f"It has {len(row)} cells, and the header has {width}. "
                "Put a cell that holds the separator in double quotes."
            )
        if isinstance(row, str):
            yield Entry(Failure(None, row), where)
        else:
            yield chosen.entry(dict(zip(names, row, strict=False)), source.id(count), where)


def _is_name(cell: Any) -> bool:
    text = "" if cell is None else str(cell).strip()
    return not text or (any(map(str.isalpha, text)) and word_count(text) <= 3 and text[-1] != ".")


def _check_header(names: Sequence[str], text: str, below: Sequence[columns.Row]) -> None:
    """A first record or a title must not pass for the header unnoticed."""
    counts = [word_count(row[text]) for row in below if row.get(text)] or [0]
    like_a_record = word_count(text) > max(1, median(counts) / 2) or text.endswith((".", "!"))
    like_a_title = len(names) == 1 and counts[0] == 1 and median(counts) > 2
    if like_a_record or like_a_title:
        raise ColumnError(
            f'Cannot tell whether "{text[:80]}" is a header. If it is, name it with --column. If '
            f"not, add a header row, or name the real one. {columns.listing(names)}"
        )
