"""Which row of a sheet is its header, when a title or notes may stand above it."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from wherewithal.errors import ColumnError
from wherewithal.formats.readers import columns
from wherewithal.formats.readers.columns import key, word_count
from wherewithal.formats.readers.entry import Layout

Cells = Sequence[Any]

_MOST_TITLE_ROWS = 20


def filled(cells: Cells) -> list[str]:
    return [text for cell in cells if cell is not None and (text := str(cell).strip())]


def find(rows: Sequence[tuple[int, Cells]], layout: Layout) -> int:
    """The header's place among numbered rows that are not empty.

    The first row of names stands unless a later one is plainly better, before any record.
    """
    top = [filled(cells) for _, cells in rows[:_MOST_TITLE_ROWS]]
    if layout.column:
        named = [i for i, row in enumerate(top) if key(layout.column) in _keys(row)]
        wide = (i for i in named if len(top[i]) > 1 and _could_be_names(top[i]))
        if named:
            return next(wide, named[0]) if len(top[named[0]]) == 1 else named[0]
    is_narrow = median(map(len, top)) == 1
    best, records = None, 0
    for place, row in enumerate(top):
        after_gap = rows[place][0] > rows[place - 1][0] + 1
        if _could_be_names(row) and (best is None or _outranks(row, top[best], after_gap, layout)):
            best, records = place, 1
        elif (len(row) > 1 or is_narrow) and any(map(_is_sentence, row)):
            records += 1
            if records > 1:
                break
    return best or 0


def check(names: Sequence[str], text: str, below: Sequence[columns.Row], layout: Layout) -> None:
    """A first record, or a title, must not pass for the header of the column `text` unnoticed."""
    if layout.column or _known(names, layout):
        return
    cells = [row[text] for row in below if row.get(text)]
    counts = [*map(word_count, cells)] or [0]
    like_a_record = word_count(text) > max(1, median(counts) / 2) or text.endswith((".", "!"))
    like_a_title = counts[0] == 1 and median(counts) > 2 and not _is_sentence(str(cells[0]))
    if like_a_record or (like_a_title and _could_be_names(filled(list(below[0].values())))):
        raise ColumnError(
            f'Cannot tell whether "{text[:80]}" is a header. If it is, name it with --column. If '
            f"not, add a header row, or name the real one. {columns.listing(names)}"
        )


def _outranks(row: list[str], earlier: list[str], after_gap: bool, layout: Layout) -> bool:
    known, known_earlier = _known(row, layout), _known(earlier, layout)
    # A title can be "Reports", but is hardly "text".
    if len(earlier) == 1 < len(row) and key(earlier[0]) != layout.main:
        return True
    if known != known_earlier:
        is_apart = after_gap or len(row) > len(earlier) or len(earlier) == 1
        return known > known_earlier and (is_apart or known > 1)
    is_plain = not any(character.isdigit() for cell in row for character in cell[:100])
    is_wider = len(row) > len(earlier) or (after_gap and len(row) == len(earlier))
    return not known and is_plain and is_wider


def _known(row: Sequence[str], layout: Layout) -> int:
    wanted = {layout.main, key(layout.id_column or "id")}
    return sum(name in wanted or columns.is_usual(name) for name in _keys(row))


def _keys(row: Sequence[str]) -> set[str]:
    return {key(cell) for cell in row if len(cell) < 1000}


def _could_be_names(row: list[str]) -> bool:
    """A name can be a whole question, as in a survey, and a few can be years."""
    worded = sum(any(map(str.isalpha, cell[:100])) for cell in row)
    ends_sentence = any(cell.endswith((".", "!")) and word_count(cell) > 2 for cell in row)
    has_id = "id" in _keys(row[:1])
    return has_id or (
        bool(row) and not ends_sentence and not row[0].isdecimal() and 2 * worded > len(row)
    )


def _is_sentence(cell: str) -> bool:
    return word_count(cell) > 3 or cell.endswith((".", "!"))
