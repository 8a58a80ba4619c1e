"""Records from files, folders and standard input."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import cast

from wherewithal import extras
from wherewithal.errors import ColumnError, InputError
from wherewithal.formats.readers import json_records, packed
from wherewithal.formats.readers.entry import Entry, Layout, Source
from wherewithal.results import Failure

__all__ = ["JSON_SUFFIXES", "Entry", "File", "Layout", "all_entries", "entries", "files"]
__all__ += ["size", "suffix"]

JSON_SUFFIXES = (".jsonl", ".ndjson")
# Each suffix's module in `readers`, which is imported only when it is needed.
_READERS = {
    suffix: module
    for module, suffixes in {
        "plain": ".txt .text .md .log",
        "delimited": ".csv .tsv .tab",
        "excel": ".xlsx .xlsm",
        "json_records": ".json .jsonl .ndjson",
        "parquet": ".parquet .pq",
        "web_page": ".html .htm .xhtml",
    }.items()
    for suffix in suffixes.split()
}
_KINDS = ".csv, .tsv, .xlsx, .json, .jsonl, .parquet, .txt or .html"
# An object's brace and its first key's quote, after any byte-order mark, in UTF-8 or UTF-16.
_OPENS_AN_OBJECT = re.compile(rb'[\xef\xbb\xbf\xfe\xff\s\0]*\{[\s\0]*"')
_WHOLE_TEXTS = Layout()
_Reader = Callable[[Source, Layout], Iterator[Entry]]


@dataclass(frozen=True, slots=True)
class File:
    """A damaged file that the user named ends the run. One found in a folder fails alone."""

    path: Path
    in_folder: bool = False


def files(paths: Iterable[Path], passed_over: Callable[[Path], object]) -> list[File]:
    """The files named and those in the folders named. Refuses a path before any work is done."""
    found: list[File] = []
    for path in paths:
        if path.is_dir():
            if not (inside := [File(each, True) for each in sorted(_walk(path, passed_over))]):
                raise InputError(f"The folder {path} has no {_KINDS} file.")
            found += inside
            continue
        try:
            if not path.is_fifo():
                path.open("rb").close()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        if (kind := suffix(path)) and kind not in _READERS:
            raise InputError(f"{path}: cannot read {kind} files. Save it as {_KINDS}.")
        found.append(File(path))
    return found


def all_entries(found: Sequence[File], layout: Layout) -> Iterator[tuple[Path, Entry]]:
    """Every file's records. A wrong column in any of them is refused before the first record."""

    def of(file: File) -> Iterator[Entry]:
        is_text = file.in_folder and _READERS[suffix(file.path)] == "plain"
        own = replace(layout, column=None) if is_text else layout
        try:
            yield from entries(file.path, own, f"{file.path}:" if len(found) > 1 else "")
        except InputError as error:
            if isinstance(error, ColumnError) or not file.in_folder:
                raise
            yield Entry(Failure(str(file.path), str(error)))

    for file in found[1:]:
        is_table = _READERS.get(suffix(file.path)) not in ("plain", "web_page")
        if is_table and file.path.is_file():
            next(of(file), None)
    return ((file.path, entry) for file in found for entry in of(file))


def entries(path: Path | None, layout: Layout = _WHOLE_TEXTS, prefix: str = "") -> Iterator[Entry]:
    """One file's records. `prefix` starts the ids of a table that has none of its own.

    No path means standard input. What has no suffix is JSON Lines if it starts like a JSON object,
    or else a table if a column is named, or else text.
    """
    name = path or "standard input"
    try:
        with open(path or 0, "rb", closefd=bool(path)) as stream, extras.named():
            source = Source(stream, str(path) if path else None, prefix)
            if path and path.suffix.lower() == ".gz":
                source = replace(source, stream=packed.gunzipped(stream))
            yield from _reader(suffix(path) if path else "", source, layout)(source, layout)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error


def size(found: Sequence[File]) -> int:
    """What the sizes of the files' entries will add up to, roughly, or 0 where it is not known."""
    readers = {_READERS.get(file.path.suffix.lower()) for file in found}
    known = readers.isdisjoint([None, "excel", "parquet"])
    return sum(file.path.stat().st_size for file in found) if known else 0


def _reader(suffix: str, source: Source, layout: Layout) -> _Reader:
    if suffix in JSON_SUFFIXES or (not suffix and _OPENS_AN_OBJECT.match(source.stream.peek())):
        return json_records.line_entries
    module = _READERS.get(suffix, "plain")
    # Excel saves "Unicode Text" and "Tab delimited" tables as .txt.
    if module == "plain" and layout.column:
        module = "delimited"
    return cast(_Reader, import_module(f"{__package__}.readers.{module}").entries)


def suffix(path: Path) -> str:
    """In lower case, and under any .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _walk(folder: Path, passed_over: Callable[[Path], object]) -> Iterator[Path]:
    """Without hidden files, Excel's lock files or the assets of saved pages."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        assets = {f"{Path(name).stem}_files" for name in names if ".htm" in name.lower()}
        folders[:] = [name for name in folders if name[0] != "." and name not in assets]
        for path in (Path(parent, name) for name in names):
            if path.name.startswith((".", "~$")):
                continue
            if suffix(path) in _READERS and path.is_file():
                yield path
            else:
                passed_over(path)
