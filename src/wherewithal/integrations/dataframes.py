"""A pandas or Polars column as tidy tables."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from wherewithal.errors import InputError
from wherewithal.formats import tables
from wherewithal.formats.readers import columns
from wherewithal.formats.readers.entry import Layout
from wherewithal.reading.reader import Reader
from wherewithal.results import Failure, Reading

_PANDAS_TYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}


class Frames(NamedTuple):
    """A row for each event, and a row for each object, in the library that the input was in."""

    events: Any
    objects: Any


def read_table(
    data: Any,
    column: str | None = None,
    *,
    id_column: str | None = None,
    keep: Sequence[str] = (),
    reader: Reader | None = None,
) -> Frames:
    """Reads a pandas or Polars series, or one column of a data frame.

    The arguments are the command's. Ids and kept columns keep their types. With no column of ids,
    they are pandas' index or Polars' row numbers. A missing text has no rows.
    """
    library = next((name for name in ("pandas", "polars") if _is_of(data, name)), None)
    if library is None or not hasattr(data, "shape"):
        raise InputError(f"Give a pandas or Polars series or data frame, not {type(data)}.")
    if len(data.shape) == 1:
        data, column = data.to_frame("text"), "text"
    if len(set(map(str, data.columns))) < len(data.columns):
        raise InputError("Two columns have the same name. Rename one.")
    own = {str(name): data[name] for name in data.columns}
    heads = (_cells(each.head(columns.SAMPLE), library) for each in own.values())
    sample = [dict(zip(own, row, strict=True)) for row in zip(*heads, strict=True)]
    kept = (keep,) if isinstance(keep, str) else tuple(keep)
    layout = Layout(column=column, id_column=id_column, keep=kept)
    chosen = columns.choose(list(own), sample, layout)

    texts = _cells(own[chosen.text], library)
    items = (chosen.entry({chosen.text: text}, None, "").item for text in texts)
    results = (reader or Reader()).read_many(items, errors="keep")
    # Rows are numbered here, and given their ids and kept columns by the library itself.
    carried = tables.Carried(kept={name: set() for name in chosen.keep})
    tidy = tables.tables(Reading, map(_answered, results, range(len(data))), carried)
    rows = defaultdict(list)
    for name, row in tidy.rows:
        rows[name].append(row)
    taken = [own[name] for name in chosen.keep]
    ids = None if chosen.id is None else own[chosen.id]
    build = _pandas if library == "pandas" else _polars
    return Frames(*(build(rows[n], each, data, ids, taken) for n, each in tidy.columns.items()))


def _is_of(data: Any, library: str) -> bool:
    return any(kind.__module__.partition(".")[0] == library for kind in type(data).__mro__)


def _cells(series: Any, library: str) -> list[Any]:
    if library == "pandas":
        series = series.astype(object).where(series.notna(), None)
    return list(series.to_list())


def _answered(result: Reading | Failure, number: int) -> tables.Answered:
    if isinstance(result, Failure):
        raise InputError(f"Row {number}: {result.error}")
    return tables.Answered(result)


def _pandas(
    rows: list[tables.Row], kinds: tables.Columns, data: Any, ids: Any, kept: list[Any]
) -> Any:
    import pandas

    frame = pandas.DataFrame(rows, columns=list(kinds))
    frame = frame.astype({name: _PANDAS_TYPES[kind] for name, kind in kinds.items()})
    places = [row[0] - 1 for row in rows]
    ids = data.index.to_flat_index() if ids is None else ids
    for name, series in zip(_carried(kinds, kept), [ids, *kept], strict=True):
        frame[name] = series.take(places).array
    return frame


def _polars(
    rows: list[tables.Row], kinds: tables.Columns, data: Any, ids: Any, kept: list[Any]
) -> Any:
    import polars

    frame = polars.DataFrame(rows, schema=kinds, orient="row")
    places = frame["id"] - 1
    ids = polars.int_range(len(data), eager=True) if ids is None else ids
    pairs = zip(_carried(kinds, kept), [ids, *kept], strict=True)
    return frame.with_columns(series.gather(places).alias(name) for name, series in pairs)


def _carried(kinds: tables.Columns, kept: list[Any]) -> list[str]:
    return ["id", *list(kinds)[len(kinds) - len(kept) :]]
