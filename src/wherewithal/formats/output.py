"""Where results go, and their JSON lines."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from wherewithal.errors import InputError
from wherewithal.formats.sources import JSON_SUFFIXES
from wherewithal.results import Result

_SUFFIXES = (*JSON_SUFFIXES, ".txt", "")


def json_line(result: Result) -> str:
    line = json.dumps(result.to_dict(), ensure_ascii=False)
    # Some programs take these for line ends.
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"


def check(path: Path, inputs: Iterable[Path], *, as_json: bool) -> None:
    """Refuses a path before any work is done."""
    if path.is_file() and any(os.path.samestat(path.stat(), each.stat()) for each in inputs):
        raise InputError(f"{path} is also an input. Choose another --output.")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give --output a file's name.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.suffix.lower() not in _SUFFIXES and not as_json:
        raise InputError(f"{path}: cannot write {path.suffix} files. Use .jsonl or .txt.")


@contextmanager
def opened(path: Path | None) -> Iterator[TextIO]:
    """A file takes its name only once it is whole. No path means standard output.

    A lone surrogate is written as its escape, which JSON reads back.
    """
    if path is None or (path.exists() and not path.is_file()):
        with _open(path or sys.stdout.fileno()) as stream:
            yield stream
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with _open(partial) as stream:
            if path.exists():
                shutil.copymode(path, partial)
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _open(file: Path | int) -> TextIO:
    named = isinstance(file, Path)
    return open(file, "w", encoding="utf-8", errors="backslashreplace", closefd=named)
