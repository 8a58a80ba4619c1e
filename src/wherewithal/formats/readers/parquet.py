"""Parquet files."""

from collections.abc import Iterator
from typing import Any

import pyarrow
from pyarrow import parquet

from wherewithal.formats.readers import columns, packed
from wherewithal.formats.readers.entry import Entry, Layout, Source


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    with packed.damage("a whole Parquet file"):
        file = parquet.ParquetFile(source.stream, buffer_size=2**20, pre_buffer=False)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        packed.check(sum(group.total_byte_size for group in groups), source.stream.seek(0, 2))
        chosen, count = None, 0
        names = file.schema_arrow.names
        for batch in file.iter_batches(columns.SAMPLE, use_threads=False):
            rows = [
                dict(zip(names, cells, strict=True))
                for cells in zip(*map(_values, batch.columns), strict=True)
            ]
            chosen = chosen or columns.choose(names, rows, layout)
            for row in rows:
                count += 1
                yield chosen.entry(row, source.id(count), f"{source.name}, row {count}")


def _values(column: Any) -> list[Any]:
    # Python has no type for nanoseconds.
    if getattr(column.type, "unit", None) == "ns":
        column = column.cast(pyarrow.string())
    values: list[Any] = column.to_pylist()
    return values
