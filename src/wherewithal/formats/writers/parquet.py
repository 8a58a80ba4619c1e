"""Tables as Parquet, a file for each."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import pyarrow
from pyarrow.parquet import ParquetWriter

from wherewithal.formats.tables import Row, Tables

_TYPES = {str: "string", int: "int64", float: "float64", bool: "bool"}
_GROUP_ROWS = 10_000


def write(tables: Tables, paths: Mapping[str, Path]) -> None:
    schemas = {
        table: pyarrow.schema([(name, _TYPES[kind]) for name, kind in columns.items()])
        for table, columns in tables.columns.items()
    }
    waiting: dict[str, list[Row]] = {name: [] for name in paths}
    with ExitStack() as stack:
        files = {name: stack.enter_context(path.open("wb")) for name, path in paths.items()}
        writers = {
            name: stack.enter_context(ParquetWriter(files[name], schemas[name])) for name in paths
        }

        def flush(name: str) -> None:
            columns = list(zip(*waiting[name], strict=True))
            writers[name].write_table(pyarrow.table(columns, schema=schemas[name]))
            waiting[name].clear()

        for name, row in tables.rows:
            waiting[name].append(row)
            if len(waiting[name]) == _GROUP_ROWS:
                flush(name)
        for name in filter(waiting.get, paths):
            flush(name)
