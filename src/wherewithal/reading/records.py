"""What a caller asks to have read."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from operator import index
from typing import Any

from wherewithal.errors import InputError
from wherewithal.results import RecordId

# About three times the length of War and Peace.
MAX_CHARACTERS = 10_000_000
MAX_GIVEN_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class Given:
    """A trigger or object that the caller chose. Only a trigger can have a frame."""

    start: int
    end: int
    frame: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """`triggers` and `objects` are None where the model is to find them."""

    text: str
    id: RecordId = None
    triggers: tuple[Given, ...] | None = None
    objects: tuple[Given, ...] | None = None


def record(item: object) -> Record:
    """Checks a text, or a mapping shaped like a line of a `.jsonl` file."""
    if isinstance(item, str):
        item = {"text": item}
    if not isinstance(item, Mapping):
        raise InputError(f'A record is a text or has a "text" field, but this is {_kind(item)}.')
    fields = _fields(item)
    if "text" not in fields:
        names = ", ".join(map(str, list(item)[:10])) or "none"
        raise InputError(f'The record has no "text" field. Its fields: {names}.')
    text = fields["text"]
    if not isinstance(text, str):
        raise InputError(f'"text" must be a string, not {_kind(text)}.')
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Split it into several records."
        )
    if id_of(item) is None and fields.get("id") is not None:
        raise InputError(f'"id" must be a string or a finite number, not {_kind(fields["id"])}.')
    return Record(text, id_of(item), _given(fields, "triggers"), _given(fields, "objects"))


def id_of(item: object) -> RecordId:
    """An item's id, if it has a usable one, even where the rest of it is bad."""
    found = _fields(item).get("id") if isinstance(item, Mapping) else None
    if isinstance(found, float):
        return found if math.isfinite(found) else None
    if isinstance(found, str):
        return found
    return int(found) if isinstance(found, Integral) and not isinstance(found, bool) else None


def _fields(item: Mapping[Any, Any]) -> dict[Any, Any]:
    """Names count in any letter case, the exact one first."""
    return {str(name).strip().lower(): value for name, value in item.items()} | dict(item)


def _given(fields: Mapping[str, Any], name: str) -> tuple[Given, ...] | None:
    spans = fields.get(name)
    if spans is None:
        return None
    if not isinstance(spans, Sequence) or isinstance(spans, str):
        raise InputError(f'"{name}" must be a list of spans, not {_kind(spans)}.')
    return tuple(_span(span, fields["text"], f"{name}[{i}]") for i, span in enumerate(spans))


def _span(span: Any, text: str, where: str) -> Given:
    fields = _fields(span) if isinstance(span, Mapping) else {}
    try:
        start, end = index(fields["start"]), index(fields["end"])
    except (KeyError, TypeError):
        raise InputError(f'{where} needs whole numbers as its "start" and "end".') from None
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"{where} is {start} to {end}, not a span of a text of {len(text)} characters. "
            "Offsets count code points, and the end is exclusive."
        )
    if end - start > MAX_GIVEN_CHARACTERS:
        raise InputError(f"{where} is longer than {MAX_GIVEN_CHARACTERS} characters.")
    if not isinstance(fields.get("frame"), str | None):
        raise InputError(f'The "frame" of {where} must be a name, not {_kind(fields["frame"])}.')
    return Given(start, end, fields.get("frame"))


def _kind(value: object) -> str:
    return "null" if value is None else f"of type {type(value).__name__}"
