"""What a reading holds. The types are frozen, and mirror the JSON field for field."""

from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

Use = Literal["used", "anticipated", "none"]
Modality = Literal["actual", "ordered", "future", "possible"]
RecordId = str | int | float | None


@dataclass(frozen=True, slots=True)
class Span:
    """Code points into the caller's string, end exclusive: `source[start:end] == text`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Role:
    """A participant or circumstance: FrameNet's `name` for it, and its `slot` in a motion."""

    name: str
    slot: str | None
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """A frame that a trigger evokes. `figurative`, `negated` and `modality` are for motion only.

    `particle` is the separated part of a trigger: "up" in "pick it up".
    """

    frame: str
    lexical_unit: str
    confidence: float
    trigger: Span
    particle: Span | None
    figurative: bool | None
    negated: bool | None
    modality: Modality | None
    roles: tuple[Role, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A mention of a human-made object. `typical_use` is None when the object is not used."""

    text: str
    start: int
    end: int
    lemma: str
    use: Use
    confidence: float
    stated_action: str | None = None
    implied_action: str | None = None
    typical_use: bool | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """The events and objects of one text, in the order of the text."""

    id: RecordId
    text: str
    events: tuple[Event, ...]
    objects: tuple[Mention, ...]

    def to_dict(self) -> dict[str, Any]:
        """The reading as plain data, equal to its line of `wherewithal read --json`."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in the place of a record that could not be read."""

    id: RecordId
    error: str

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "error": self.error}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if is_dataclass(value):
        return {name: _plain(getattr(value, name)) for name in value.__dataclass_fields__}
    return value
