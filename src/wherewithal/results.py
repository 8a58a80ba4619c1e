"""What the library returns. The types are frozen, and mirror the JSON field for field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

Use = Literal["used", "anticipated", "none"]
Modality = Literal["actual", "ordered", "future", "possible"]
Source = Literal["lexicon", "predicted", "user"]
Status = Literal["found", "ambiguous", "none"]
RecordId = str | int | float | None
R = TypeVar("R", bound="Result")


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
    id: RecordId

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, equal to its line of the command's `--json`."""
        plain: dict[str, Any] = _plain(self)
        return plain

    @classmethod
    def from_dict(cls: type[R], plain: Mapping[str, Any]) -> R:
        """The result that `to_dict` or a line of `--json` stands for."""
        kind: Any = cls
        result: R = (_builder(kind) or kind)(plain)
        return result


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


_SCALARS = frozenset([str, int, float, bool, type(None)])


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if not is_dataclass(value):
        return value
    return {
        name: each if type(each := getattr(value, name)) in _SCALARS else _plain(each)
        for name in value.__dataclass_fields__
    }


@cache
def _builder(kind: Any) -> Callable[[Any], Any] | None:
    """What makes a value of a type from plain data. None where the data is the value."""
    if isinstance(kind, type) and is_dataclass(kind):
        parts = [(name, _builder(each)) for name, each in get_type_hints(kind).items()]
        return lambda plain: kind(
            **{name: build(plain[name]) if build else plain[name] for name, build in parts}
        )
    if get_origin(kind) is tuple:
        each = _builder(get_args(kind)[0])
        return lambda plain: tuple(map(each, plain) if each else plain)
    if isinstance(kind, UnionType) and (some := _builder(get_args(kind)[0])):
        return lambda plain: None if plain is None else some(plain)
    return None
