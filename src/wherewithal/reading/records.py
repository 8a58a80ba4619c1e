"""What a caller asks to have read."""

from dataclasses import dataclass
from operator import index
from typing import Any

from wherewithal import fields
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
    own = fields.record(item, "text", MAX_CHARACTERS)
    return Record(own["text"], fields.id_of(own), _given(own, "triggers"), _given(own, "objects"))


def _given(own: fields.Fields, name: str) -> tuple[Given, ...] | None:
    if own.get(name) is None:
        return None
    spans = enumerate(fields.listed(own[name], name))
    return tuple(_span(span, own["text"], f"{name}[{number}]") for number, span in spans)


def _span(span: Any, text: str, where: str) -> Given:
    own = fields.folded(span)
    try:
        start, end = index(own["start"]), index(own["end"])
    except (KeyError, TypeError):
        raise InputError(f'{where} needs whole numbers as its "start" and "end".') from None
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"{where} is {start} to {end}, not a span of a text of {len(text)} characters. "
            "Offsets count code points, and the end is exclusive."
        )
    if end - start > MAX_GIVEN_CHARACTERS:
        raise InputError(f"{where} is longer than {MAX_GIVEN_CHARACTERS} characters.")
    if not isinstance(own.get("frame"), str | None):
        raise InputError(f'The "frame" of {where} must be a name, not {fields.kind(own["frame"])}.')
    return Given(start, end, own.get("frame"))
