"""Records from rows of cells, as a spreadsheet or a CSV file holds them, title and all."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wherewithal.formats.readers import columns, header
from wherewithal.formats.readers.columns import SAMPLE
from wherewithal.formats.readers.entry import Entry, Layout, Source
from wherewithal.formats.readers.header import Cells, filled
from wherewithal.results import Failure

# A row's number in the file, and its cells or why it has none.
Numbered = tuple[int, Cells | str]


def sampled(rows: Iterable[Numbered]) -> tuple[list[Numbered], Iterator[Numbered]]:
    """The first rows that are not empty, and the rest."""
    rest = (row for row in rows if isinstance(row[1], str) or filled(row[1]))
    return list(islice(rest, SAMPLE)), rest


def entries(rows: Iterable[Numbered], source: Source, layout: Layout, unit: str) -> Iterator[Entry]:
    """`unit` is what the rows' numbers count. A row's default id ignores titles and empty rows."""
    sample, rest = sampled(rows)
    if not sample:
        return
    cells = [[] if isinstance(row, str) else row for _, row in sample]
    place = header.find([(n, row) for (n, _), row in zip(sample, cells, strict=True)], layout)
    width = len(cells[place])
    # A column of a sheet can have values and no name. In a CSV line they are a fault.
    if unit == "row":
        width = max(map(len, cells[place:]))
    names = columns.unique([*cells[place], *[None] * (width - len(cells[place]))])
    below = [dict(zip(names, row, strict=False)) for row in cells[place + 1 :]]
    chosen = columns.choose(names, below, layout)
    header.check(names, chosen.text, below, layout)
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
