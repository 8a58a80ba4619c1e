"""Plain text: one document, or one record a line."""

from collections.abc import Callable, Iterator
from typing import Any

from wherewithal.decoding import decode, lines
from wherewithal.errors import InputError
from wherewithal.formats.readers.entry import MOST_BYTES, TOO_LONG, Entry, Layout, Source
from wherewithal.results import Failure


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    if not layout.by_line:
        return document(source, layout, decode)
    return by_line(source, lambda line, id: {"id": id, layout.main: line.strip()}, numbered=True)


def document(source: Source, layout: Layout, text_of: Callable[[bytes], str]) -> Iterator[Entry]:
    data = source.stream.read(MOST_BYTES)
    item: Any
    try:
        if len(data) == MOST_BYTES:
            raise InputError(TOO_LONG)
        item = {"id": source.path, layout.main: text_of(data)}
    except InputError as error:
        item = Failure(source.path, str(error))
    yield Entry(item, source.name, size=len(data))


def by_line(source: Source, parse: Callable[[str, int], Any], *, numbered: bool) -> Iterator[Entry]:
    """`parse` takes a line that is not empty, and its number."""
    for number, data in enumerate(lines(source.stream, MOST_BYTES), 1):
        try:
            if data is None:
                raise InputError(TOO_LONG)
            if data.isspace() or not (line := decode(data)).strip():
                continue
            item = parse(line, number)
        except InputError as error:
            item = Failure(number if numbered else None, str(error))
        yield Entry(item, f"{source.name}, line {number}", size=len(data or b""))
