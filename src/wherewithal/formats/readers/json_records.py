"""JSON Lines, and JSON files that hold a list of records."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from wherewithal import fields
from wherewithal.decoding import Parts, decode
from wherewithal.errors import InputError
from wherewithal.formats.readers import columns, plain
from wherewithal.formats.readers.entry import MOST_BYTES, TOO_LONG, Entry, Layout, Source

MOST_DEPTH = 100
TOO_DEEP = f"The JSON is nested too deeply: the limit is {MOST_DEPTH} levels."
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def line_entries(source: Source, layout: Layout) -> Iterator[Entry]:
    def parse(line: str, _: int) -> Any:
        return parsed(line, 'Each line must be one whole record, such as {"text": "..."}.')

    return _arranged(plain.by_line(source, parse, numbered=False), source, layout)


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    """The items of a list, or of the one list that an object wraps, or else each value itself."""
    return _arranged(_values(source, _wrapped_list(source, layout)), source, layout)


def parsed(text: str, advice: str = "") -> Any:
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        cause = error.msg.removesuffix(" at")
        message = f"Not valid JSON at {line}column {error.colno}: {cause}. {advice}"
        raise InputError(message.strip()) from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError:
        raise InputError("The JSON has a number that is too long.") from None
    if text.count("[") + text.count("{") > MOST_DEPTH:
        level = [value]
        for _ in range(MOST_DEPTH):
            inner = (each.values() if isinstance(each, dict) else each for each in level)
            level = [each for each in chain.from_iterable(inner) if isinstance(each, dict | list)]
        if level:
            raise InputError(TOO_DEEP)
    return value


def _arranged(found: Iterable[Entry], source: Source, layout: Layout) -> Iterator[Entry]:
    """Gives the chosen fields their usual names. Only a pipe's first record is waited for."""
    rest = iter(found)
    sample = list(islice(rest, columns.SAMPLE if source.stream.seekable() else 1))
    rows = [each.item for each in sample if isinstance(each.item, dict)]
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    is_named = layout.column or layout.id_column or layout.keep
    has_prose = any(columns.word_count(cell) > 2 for row in rows for cell in row.values())
    lacks_text = source.path and has_prose and layout.main not in map(columns.key, names)
    if not (rows and (is_named or lacks_text)):
        yield from chain(sample, rest)
        return
    chosen = columns.choose(names, rows, layout)
    for entry in chain(sample, rest):
        if not isinstance(entry.item, dict):
            yield entry
            continue
        own = fields.folded(entry.item)
        item = entry.item | {
            field: own.get(name, own.get(name.strip().lower()))
            for field, name in ((layout.main, chosen.text), ("id", chosen.id))
            if name is not None
        }
        yield replace(entry, item=item, kept=chosen.kept(entry.item))


class _Events:
    """The parser's events, each with its depth, within the limits on nesting and size."""

    def __init__(self, source: Source) -> None:
        source.stream.seek(0)
        self._parts = Parts(source.stream)
        # Bytes since the last whole value that was used.
        self.pending = 0

    def read(self, size: int) -> bytes:
        # A long string is parsed anew with each part, so the parts grow with it.
        data = self._parts.read(size and max(size, self.pending))
        self.pending += len(data)
        if self.pending > MOST_BYTES:
            raise InputError(TOO_LONG)
        return decode(data).encode()

    def __iter__(self) -> Iterator[tuple[int, str, Any]]:
        import ijson

        depth = 0
        try:
            for event, value in ijson.basic_parse(self, multiple_values=True):
                step = _STEPS.get(event, 0)
                depth += step
                if depth > MOST_DEPTH:
                    raise InputError(TOO_DEEP)
                if event == "number" and not isinstance(value, int):
                    value = float(value)
                yield depth - (step > 0), event, value
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(f"Not valid JSON: {' '.join(str(error).split())[:200]}") from None


def _wrapped_list(source: Source, layout: Layout) -> str | None:
    """The key of the records in a file such as `{"count": 2, "data": [...]}`."""
    events, name, before = _Events(source), "", ""
    # Each list's key, under the event of its first item.
    lists: dict[str, list[str]] = defaultdict(list)
    for depth, event, value in events:
        events.pending = 0
        if depth == 0 and event != "start_map":
            break
        if depth == 1 and event == "map_key":
            name = value
        elif depth == 1 and event == "string":
            if columns.key(name) == columns.key(layout.column or layout.main):
                return None
            if columns.word_count(value) > 2:
                lists["prose"].append(name)
        elif depth == 2 and before == "start_array":
            lists[event].append(name)
        before = event if depth == 1 else ""
    # A list of strings beside prose or other lists is a record's field, such as its tags.
    found = lists["string"] if set(lists) == {"string"} else lists["start_map"]
    if len(found) > 1:
        raise InputError(f"It holds several lists: {', '.join(found[:10])}. Save just one.")
    return found[0] if found else None


def _values(source: Source, wrapped: str | None) -> Iterator[Entry]:
    from ijson import ObjectBuilder

    events, builder, count = _Events(source), ObjectBuilder(), 0
    level, name = 2, None
    for depth, event, value in events:
        if wrapped is None and depth == 0 and not event.startswith("end"):
            level = int(event == "start_array")
        if depth == 1 and event == "map_key" and wrapped is not None:
            name = value
        if depth < level or name != wrapped:
            events.pending = 0
            continue
        builder.event(event, value)
        if depth == level and not event.startswith("start"):
            count += 1
            yield Entry(builder.value, f"{source.name}, record {count}", size=events.pending)
            builder, events.pending = ObjectBuilder(), 0
