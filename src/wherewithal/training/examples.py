"""A labelled sentence, whatever its source."""

from dataclasses import dataclass
from typing import Literal

from wherewithal.results import Modality, Use
from wherewithal.text import Offsets

# "frames": the triggers of every frame; "events": those of motion frames; "objects": mentions.
Layer = Literal["frames", "events", "objects"]
MOST_LABEL_BYTES = 500_000_000


@dataclass(frozen=True, slots=True)
class Status:
    """Whether a motion is literal, and whether it happened. None where it was not labelled."""

    figurative: bool | None = None
    negated: bool | None = None
    modality: Modality | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledEvent:
    """`frame` is None for a motion word that evokes no motion; `roles` where none were sought."""

    trigger: Offsets
    frame: str | None
    particle: Offsets | None = None
    part_of_speech: str = "v"
    roles: tuple[tuple[str, Offsets], ...] | None = None
    status: Status = Status()


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledObject:
    """`use` is None for a word that names no object here."""

    span: Offsets
    use: Use | None
    typical: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """In a `complete` layer an unmarked word is a negative; in any other it is unknown."""

    text: str
    reference: str | None = None
    complete: frozenset[Layer] = frozenset()
    events: tuple[LabelledEvent, ...] = ()
    objects: tuple[LabelledObject, ...] = ()
