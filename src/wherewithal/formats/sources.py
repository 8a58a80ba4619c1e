"""Records from text and JSON Lines, in files or on standard input."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wherewithal.decoding import decode, lines
from wherewithal.errors import InputError
from wherewithal.reading.records import MAX_CHARACTERS
from wherewithal.results import Failure

JSON_SUFFIXES = (".jsonl", ".ndjson")
_TEXT = (".txt", ".text", ".md", ".log", "")
# Room for a text at the limit, in any encoding or with JSON's escapes.
_MOST_BYTES = 6 * MAX_CHARACTERS
_TOO_LONG = f"The record is past the limit of {MAX_CHARACTERS:,} characters. Split it into several."
# An object's brace and its first key's quote, after any byte-order mark, in UTF-8 or UTF-16.
_OPENS_AN_OBJECT = re.compile(rb'[\xef\xbb\xbf\xfe\xff\s\0]*\{[\s\0]*"')


@dataclass(frozen=True, slots=True)
class Entry:
    """A record, or why there is none, with where it stands and how many bytes it took."""

    item: Any
    where: str
    size: int


def check(path: Path) -> None:
    """Refuses a path before any work is done."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name each file with --file.")
    try:
        if not path.is_fifo():
            path.open("rb").close()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if path.suffix.lower() not in JSON_SUFFIXES + _TEXT:
        raise InputError(f"{path}: cannot read {path.suffix} files. Save it as .txt or .jsonl.")


def entries(path: Path | None, line_field: str | None = None) -> Iterator[Entry]:
    """A text is one document, or else each line is the `line_field` of a record.

    No path means standard input. What has no suffix is JSON Lines if it starts like a JSON object.
    """
    name, suffix = (str(path), path.suffix.lower()) if path else ("standard input", "")
    with open(path or 0, "rb", closefd=bool(path)) as stream:
        is_json = suffix in JSON_SUFFIXES or (not suffix and _OPENS_AN_OBJECT.match(stream.peek()))
        if is_json or line_field:
            yield from _by_line(stream, name, None if is_json else line_field)
        else:
            yield _document(stream.read(_MOST_BYTES), name, name if path else None)


def _document(data: bytes, where: str, id: str | None) -> Entry:
    try:
        if len(data) == _MOST_BYTES:
            raise InputError(_TOO_LONG)
        return Entry({"id": id, "text": decode(data)}, where, len(data))
    except InputError as error:
        return Entry(Failure(id, str(error)), where, len(data))


def _by_line(stream: io.BufferedReader, name: str, field: str | None) -> Iterator[Entry]:
    for number, data in enumerate(lines(stream, _MOST_BYTES), 1):
        item: Any
        try:
            if data is None:
                raise InputError(_TOO_LONG)
            line = decode(data)
            if not line.strip():
                continue
            item = {"id": number, field: line.strip()} if field else _parsed(line)
        except InputError as error:
            item = Failure(number if field else None, str(error))
        yield Entry(item, f"{name}, line {number}", len(data or b""))


def _parsed(line: str) -> Any:
    try:
        return json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}. "
            'Each line must be one whole record, such as {"text": "..."}.'
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            "The JSON is nested too deeply, or has a number that is too long."
        ) from None
