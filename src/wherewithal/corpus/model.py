"""What a corpus holds. These types are also its JSON Lines format, field for field."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from wherewithal.errors import InputError
from wherewithal.results import Modality
from wherewithal.text import Offsets

FORMAT_VERSION = 1
GOLD = "gold"

Kind = Literal["event", "object"]
# The model found it; its word can evoke the frame; or a person marked it.
Origin = Literal["suggested", "potential", "added"]
Verdict = Literal["accepted", "rejected", "used", "anticipated", "none", "wrong"]
Name = Annotated[str, Meta(min_length=1, max_length=200)]


class Role(Struct, frozen=True, order=True, omit_defaults=True, forbid_unknown_fields=True):
    """FrameNet gives words a second role, on a further `rank`, where one holds another."""

    start: int
    end: int
    name: Name
    rank: Annotated[int, Meta(ge=1, le=3)] = 1


class Label(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A FrameNet label that is only carried along. One with no span has an `itype`."""

    layer: str
    name: str
    span: Offsets | None = None
    itype: str | None = None
    rank: int = 1


class Answer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one layer, or the model, says of an item. None is a question not answered.

    `particles` are a trigger's further parts. `blind` means that no suggestion was in sight.
    """

    verdict: Verdict
    roles: tuple[Role, ...] | None = None
    particles: tuple[Offsets, ...] = ()
    figurative: bool | None = None
    negated: bool | None = None
    modality: Modality | None = None
    typical: bool | None = None
    blind: bool = False
    labels: tuple[Label, ...] = ()


class Item(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One question: whether these words evoke the frame `label`, or how the object `label` is used.

    It is `queued` if every annotator is asked it.
    """

    kind: Kind
    start: int
    end: int
    label: Name
    origin: Origin
    queued: bool
    lexical_unit: str | None = None
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None
    suggestion: Answer | None = None
    answers: dict[Name, Answer] = {}


class Document(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """`sentences` holds where each starts. `suggested` names the model that last read it."""

    corpus_format: int
    name: str
    domain: Name
    source: str
    text: str
    sentences: list[int]
    suggested: str | None = None
    labels: tuple[Label, ...] = ()
    items: list[Item] = []


def settled(answers: Mapping[str, Answer]) -> Answer | None:
    """The gold answer, or else as much as all annotators agree on."""
    if gold := answers.get(GOLD):
        # Adjudication can come before the pass for literal and figurative.
        judged = dict(_given(answers))["figurative"]
        is_open = gold.verdict == "accepted" and gold.figurative is None and len(judged) == 1
        return replace(gold, figurative=judged.pop()) if is_open else gold
    if len({each.verdict for each in answers.values()}) != 1:
        return None
    agreed = {name: given.pop() if len(given) == 1 else None for name, given in _given(answers)}
    return replace(next(iter(answers.values())), **agreed)


def disputed(answers: Mapping[str, Answer]) -> bool:
    """Whether annotators differ on something that the gold layer has not settled."""
    if len(answers) < 2:
        return False
    if gold := answers.get(GOLD):
        is_open = gold.verdict == "accepted" and gold.figurative is None
        return is_open and len(dict(_given(answers))["figurative"]) > 1
    verdicts = {each.verdict for each in answers.values()}
    return len(verdicts) > 1 or any(len(given) > 1 for _, given in _given(answers))


def spans(item: Item, answer: Answer | None) -> Iterator[Offsets]:
    yield item.start, item.end
    if answer:
        yield from answer.particles
        yield from ((role.start, role.end) for role in answer.roles or ())
        yield from (label.span for label in answer.labels if label.span)


def check(item: Item, answer: Answer | None, length: int) -> None:
    """Refuses an answer that does not fit its item, or a span outside a text of this length."""
    for start, end in spans(item, answer):
        if not 0 <= start < end <= length:
            raise InputError(f"{start} to {end} is not a span of a text of {length} characters.")
    if answer and (answer.verdict in ("accepted", "rejected")) != (item.kind == "event"):
        raise InputError(f'"{answer.verdict}" is not an answer for an {item.kind}.')


def _given(answers: Mapping[str, Answer]) -> Iterator[tuple[str, set[object]]]:
    for name in ("roles", "figurative", "typical"):
        yield name, {getattr(each, name) for each in answers.values()} - {None}
