"""CSV and TSV, with whichever separator a spreadsheet chose."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from wherewithal.decoding import decode, lines
from wherewithal.errors import InputError
from wherewithal.formats.readers import columns, grid
from wherewithal.formats.readers.entry import MOST_BYTES, TOO_LONG, Entry, Layout, Source
from wherewithal.formats.readers.header import Cells, find
from wherewithal.reading.records import MAX_CHARACTERS

_SEPARATORS = "\t;,|"
# No line holds this, so with it a line is one cell.
_NONE = "\x1f"
_SAMPLE_LINES = 400
_BAD_QUOTES = "A double quote is not closed, or one inside a quoted cell is not doubled."

# A line's number, and its text or why it has none.
_Line = tuple[int, str | InputError]


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    rest = _lines(source)
    sample = list(islice(rest, _SAMPLE_LINES))
    if sample and isinstance(first := sample[0][1], InputError):
        raise first
    # Excel's own way to state the separator.
    if sample and len(stated := str(sample[0][1]).rstrip("\n")) == 5 and stated[:4] == "sep=":
        separator, sample = stated[4], sample[1:]
    else:
        separator = max([_NONE, *_SEPARATORS], key=lambda each: _fit(sample, each, layout))
    # A header typed as "id, text" has rows typed the same way.
    later = _table(sample, separator, layout)[0][1:]
    is_spaced = bool(later) and all(cell.startswith(" ") for cell in later)
    rows = _rows(chain(sample, rest), separator, is_spaced)
    return grid.entries(rows, source, layout, "line")


def _lines(source: Source) -> Iterator[_Line]:
    for number, data in enumerate(lines(source.stream, MOST_BYTES), 1):
        try:
            yield number, InputError(TOO_LONG) if data is None else decode(data)
        except InputError as error:
            yield number, error


def _fit(sample: list[_Line], separator: str, layout: Layout) -> tuple[float, int]:
    """The share of rows that are as wide as the header, plus one if it has the name sought."""
    if separator == _NONE:
        return 0.3, 1
    header, *below = _table(sample, separator, layout)
    if len(header) < 2:
        return 0, 0
    alike = sum(1 if len(row) == len(header) else 0.35 for row in below)
    is_named = columns.key(layout.column or layout.main) in map(columns.key, header)
    return is_named + (1 + alike) / (1 + len(below)), len(header)


def _table(sample: list[_Line], separator: str, layout: Layout) -> list[Cells]:
    """The first rows, from the header on."""
    found = grid.sampled(_rows(sample, separator))[0]
    rows = [(number, row) for number, row in found if not isinstance(row, str)]
    return [row for _, row in rows[find(rows, layout) :]] if rows else [[]]


def _rows(
    source: Iterable[_Line], separator: str, is_spaced: bool = False
) -> Iterator[grid.Numbered]:
    """The lines of a row with stray quotes are read one by one, so that it swallows no others."""
    coming = iter(source)
    taken: list[_Line] = []

    def feed(first: list[_Line]) -> Iterator[str]:
        for line in chain(first, coming):
            taken.append(line)
            if isinstance(line[1], InputError):
                raise csv.Error
            yield line[1]

    def parsed(lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=True)

    def alone(text: str | InputError) -> Cells | str:
        if isinstance(text, InputError):
            return str(text)
        if len(text) > MAX_CHARACTERS:
            return TOO_LONG
        with suppress(csv.Error):
            return next(parsed([text]))
        cells = text.rstrip("\n").split(separator)
        is_cut = separator not in ("\t", _NONE) and any(cell.count('"') % 2 for cell in cells)
        return _BAD_QUOTES if is_cut else cells

    again: list[_Line] = []
    while True:
        try:
            for cells in parsed(feed(again)):
                # A TSV that quotes nothing can open a quotation in one row and close it in another.
                tabs = {str(text).count("\t") + 1 for _, text in taken}
                if separator == "\t" and taken[1:] and tabs == {len(cells)} != {1}:
                    raise csv.Error
                is_tail = again and taken == again and separator not in ("\t", _NONE)
                yield (
                    taken[0][0],
                    _BAD_QUOTES if is_tail and str(taken[0][1]).count('"') % 2 else cells,
                )
                taken.clear()
            return
        except csv.Error:
            # The line that showed the fault may itself start a good row.
            bad, again = (taken[:-1], taken[-1:]) if taken[1:] else (taken[:], [])
            taken.clear()
        yield from ((number, alone(text)) for number, text in bad)
