"""What the library returns. The types are frozen, and mirror the JSON field for field."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any, Literal

Use = Literal["used", "anticipated", "none"]
Modality = Literal["actual", "ordered", "future", "possible"]
Source = Literal["lexicon", "predicted", "user"]
Status = Literal["found", "ambiguous", "none"]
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


class Result:
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, equal to its line of the command's `--json`."""
        plain: dict[str, Any] = _plain(self)
        return plain


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading(Result):
    """The events and objects of one text, in the order of the text."""

    id: RecordId
    text: str
    events: tuple[Event, ...]
    objects: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Function:
    """A role in a PropBank roleset: a box is ARG0 of contain.01."""

    roleset: str
    role: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ObjectFunctions(Result):
    """What an object is for, the most typical function first."""

    id: RecordId
    object: str
    frame: str | None
    functions: tuple[Function, ...]
    source: Source


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """An object of the scene, at `index` in the caller's list. `score` is a probability."""

    label: str
    index: int
    id: RecordId
    score: float
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Need:
    """A thing that an instruction calls for. `phrase` is None where it is only implied.

    `function` is None where the phrase names the thing, or describes it in another way.
    """

    phrase: Span | None
    event: int | None
    slot: str | None
    function: Function | None
    status: Status
    unverified: tuple[str, ...]
    matches: tuple[Match, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Grounding(Result):
    id: RecordId
    instruction: str
    events: tuple[Event, ...]
    avoid: tuple[Match, ...]
    needs: tuple[Need, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Cloze(Result):
    """The best choice for a blank. `scores` gives each choice its share, and sums to one."""

    id: RecordId
    choice: str
    scores: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Failure(Result):
    """Stands in the place of a record that could not be answered."""

    id: RecordId
    error: str


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if is_dataclass(value):
        return {name: _plain(getattr(value, name)) for name in value.__dataclass_fields__}
    return value
