"""The objects that a robot sees."""

import math
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wherewithal import fields
from wherewithal.errors import InputError
from wherewithal.lexicon import names
from wherewithal.results import RecordId

MAX_OBJECTS = 10_000
MAX_LABEL_CHARACTERS = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Seen:
    """`box` is left, top, right, bottom. `attributes` holds each one's words."""

    label: str
    index: int
    id: RecordId = None
    score: float | None = None
    box: tuple[float, ...] | None = None
    attributes: tuple[tuple[str, ...], ...] = ()


def scene(objects: object, name: str = "objects") -> list[Seen]:
    items = fields.listed(objects, name)
    if len(items) > MAX_OBJECTS:
        raise InputError(f"There are {len(items):,} {name}, and the limit is {MAX_OBJECTS:,}.")
    found = []
    for index, item in enumerate(items):
        try:
            found.append(_seen(item, index))
        except InputError as error:
            raise InputError(f"{name}[{index}]: {error}") from None
    return found


def label(item: object) -> tuple[str, fields.Fields]:
    own = fields.record(item, "label", MAX_LABEL_CHARACTERS)
    if not any(map(str.isalpha, own["label"])):
        raise InputError(f"The label {own['label']!r} has no word. Give a name, not a class id.")
    return own["label"], own


def number(value: Any, name: str) -> float:
    """Takes a number, or one written as text."""
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, bool) and math.isfinite(found := float(value)):
            return found
    raise InputError(f'"{name}" must be a finite number, not {reprlib.repr(value)}.')


def _seen(item: object, index: int) -> Seen:
    text, own = label(item)
    box = own.get("box")
    if isinstance(box, Mapping):
        box = [fields.folded(box).get(corner) for corner in ("x1", "y1", "x2", "y2")]
    if box is not None and len(box := fields.listed(_as_list(box), "box")) != 4:
        raise InputError('"box" is four numbers: left, top, right, bottom.')
    return Seen(
        label=text,
        index=index,
        id=fields.id_of(own),
        score=None if own.get("score") is None else number(own["score"], "score"),
        box=None if box is None else tuple(number(each, "box") for each in box),
        attributes=_attributes(own.get("attributes")),
    )


def _as_list(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _attributes(value: object) -> tuple[tuple[str, ...], ...]:
    """Takes `["red", "small"]`, `"red"` or `{"colour": "red", "open": true}`."""
    if isinstance(value, Mapping):
        texts = [
            name if each is True else f"not {name}" if each is False else each
            for name, values in value.items()
            for each in (values if isinstance(values, list | tuple) else [values])
        ]
    else:
        texts = (
            value.split(",")
            if isinstance(value, str)
            else list(fields.listed(value or (), "attributes"))
        )
    return tuple(
        names.plain_words(each[:MAX_LABEL_CHARACTERS]) for each in texts if isinstance(each, str)
    )
