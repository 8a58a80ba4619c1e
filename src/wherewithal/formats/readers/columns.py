"""Which columns of a table hold the text and the id, and a row as a record."""

import datetime
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any

from wherewithal import fields
from wherewithal.errors import ColumnError, InputError
from wherewithal.formats.readers.entry import Entry, Layout
from wherewithal.results import Failure, RecordId

Row = Mapping[str, Any]

# How many rows are looked at to choose.
SAMPLE = 100
_USUAL_NAMES = frozenset(
    """body command comment content description instruction message narrative order report sentence
    text transcript utterance""".split()
)
_LABEL_NAMES = frozenset("class item label name object tool".split())
# The other fields of a record. A cell of text gives a list as "a, b, c".
_LISTS = {"text": ("choices",), "instruction": ("objects",)}
_STRUCTURES = ("triggers", "objects", "detections", "choices")
_WORD = re.compile(r"(?<!\S)[^\w\s]*[^\W\d_]+(?:['’-][^\W\d_]+)*[^\w\s]*(?!\S)")


def key(name: object) -> str:
    return " ".join(str(name).replace("_", " ").split()).casefold()


def is_usual(name: str) -> bool:
    return key(name).removesuffix("s") in _USUAL_NAMES


def word_count(cell: object) -> int:
    return len(_WORD.findall(cell[:400])) if isinstance(cell, str) else 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Columns:
    """The columns chosen, by the names that the table gives them."""

    main: str
    text: str
    id: str | None
    keep: tuple[str, ...]

    def entry(self, row: Row, number: RecordId, where: str) -> Entry:
        """`number` is the id where the table has none."""
        id = number if self.id is None else plain(row.get(self.id))
        kept = self.kept(row)
        if isinstance(cell := row.get(self.text), list | dict | bytes):
            return Entry(Failure(id, f'"{self.text}" holds no text.'), where, kept)
        text = "" if cell is None else str(plain(cell))
        item: dict[str, Any] = {"id": id, self.main: text}
        for name, value in row.items():
            if name != self.text and (field := name.strip().lower()) in _STRUCTURES:
                if isinstance(value, str) and field in _LISTS.get(self.main, ()):
                    item[field] = fields.split(value)
                elif isinstance(value, list | dict):
                    item[field] = value
        size = sum(len(each) + 1 for each in row.values() if isinstance(each, str))
        return Entry(item, where, kept, size)

    def kept(self, row: Row) -> dict[str, Any]:
        return {name: plain(row.get(name)) for name in self.keep}


def choose(names: Sequence[str], sample: Sequence[Row], layout: Layout) -> Columns:
    """Raises `ColumnError`, which lists the columns, unless the choice is plain."""
    wanted = layout.column or _matching(layout.main, names) or _plausible(names, sample, layout)
    text = find(wanted, names)
    id = find(layout.id_column, names) if layout.id_column else _matching("id", names)
    # One --keep can list several, unless a column has just that name.
    listed = [[name] if _matching(name, names) else fields.split(name) for name in layout.keep]
    keep = [find(name, names) for each in listed for name in each if name != "all"]
    if "all" in layout.keep:
        keep = [name for name in names if name not in (text, id)]
    return Columns(main=layout.main, text=text, id=id, keep=tuple(keep))


def find(wanted: str, names: Sequence[str]) -> str:
    if (found := _matching(wanted, names)) is None:
        raise ColumnError(f'There is no column "{wanted}". {listing(names)}')
    return found


def listing(names: Sequence[str]) -> str:
    shown = ", ".join(name[:60] for name in names[:60]) or "none"
    return f"The columns are: {shown}{', ...' if len(names) > 60 else '.'}"


def plain(cell: Any) -> Any:
    """A cell as JSON can hold it: text, a finite number, a truth value or null."""
    if isinstance(cell, float):
        whole = cell.is_integer() and abs(cell) < 2**53
        return int(cell) if whole else cell if math.isfinite(cell) else None
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return cell if isinstance(cell, str | int | None) else str(cell)


def unique(header: Sequence[object]) -> list[str]:
    """Names for a header's cells, where some are empty or repeated."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = "" if cell is None else str(plain(cell)).strip()
        names[name if name and name not in names else f"{name or 'column'} {number}"] = None
    if len(names) < len(header):
        raise InputError("Two columns have the same name. Rename one.")
    return list(names)


def _matching(wanted: str, names: Sequence[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if key(name) == key(wanted)), None)


def _plausible(names: Sequence[str], sample: Sequence[Row], layout: Layout) -> str:
    """The one column that is prose, or has a usual name for a text."""
    taken = {"id", key(layout.id_column), *_STRUCTURES}
    words = {
        name: mean(counts)
        for name in names
        if key(name) not in taken
        and (counts := [word_count(row[name]) for row in sample if row.get(name)])
        and any(counts)
    }
    if layout.main == "object":
        # A label is as short as a header, so only a name shows that there is a header at all.
        found = [name for name in names if key(name).removesuffix("s") in _LABEL_NAMES]
    else:
        # A place or a firm's name beside a narrative is not a second text.
        least = max(3, max(words.values(), default=0) / 2.5)
        prose = [name for name, count in words.items() if count >= least]
        # A usual name counts even over short or empty cells, but not over codes.
        is_empty = {name: not any(row.get(name) for row in sample) for name in names}
        usual = [name for name in names if is_usual(name) and (name in words or is_empty[name])]
        found = prose if set(prose) & set(usual) else [*usual, *prose] or list(words)
    if len(found) == 1:
        return found[0]
    cause = f"Several columns could be the {layout.main}: {', '.join(found[:10])}."
    if not found:
        cause = f"No column is plainly the {layout.main}."
    raise ColumnError(f"{cause} Name one with --column. {listing(names)}")
