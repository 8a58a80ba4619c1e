"""A labelled sentence, whatever its source."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from wherewithal.results import Modality, Use
from wherewithal.text import Offsets, sentences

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
    """`roles` is None where none were sought, and `part_of_speech` empty where it is not known.

    An event with no frame is `rejected`, unless it is labelled only as literal or figurative.
    """

    trigger: Offsets
    frame: str | None
    particle: Offsets | None = None
    part_of_speech: str = "v"
    roles: tuple[tuple[str, Offsets], ...] | None = None
    status: Status = Status()
    # The one frame that was rejected. Without it, the word evokes no motion at all.
    not_frame: str | None = None

    @property
    def rejected(self) -> bool:
        return self.frame is None and self.status.figurative is None


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledObject:
    """`use` is None for a word that names no object here."""

    span: Offsets
    use: Use | None
    typical: bool | None = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """In a `complete` layer an unmarked word is a negative; in any other it is unknown."""

    text: str
    reference: str | None = None
    complete: frozenset[Layer] = frozenset()
    events: tuple[LabelledEvent, ...] = ()
    objects: tuple[LabelledObject, ...] = ()
    # The file and line of a user's record.
    where: str = ""


def moved(example: Example, text: str, by: int) -> Example:
    """The labels on another text, in which they stand `by` characters later.

    Those that fall outside it are dropped. An event that loses a role has no labelled roles.
    """

    def place(span: Offsets) -> Offsets:
        return span[0] + by, min(span[1] + by, len(text))

    def starts_inside(span: Offsets) -> bool:
        return 0 <= span[0] + by < len(text)

    def event(old: LabelledEvent) -> LabelledEvent:
        parts = filter(None, (old.particle, *(span for _, span in old.roles or ())))
        if not all(starts_inside(span) and span[1] + by <= len(text) for span in parts):
            return replace(old, trigger=place(old.trigger), particle=None, roles=None)
        return replace(
            old,
            trigger=place(old.trigger),
            particle=old.particle and place(old.particle),
            roles=old.roles and tuple((name, place(span)) for name, span in old.roles),
        )

    objects = (each for each in example.objects if starts_inside(each.span))
    return replace(
        example,
        text=text,
        events=tuple(event(each) for each in example.events if starts_inside(each.trigger)),
        objects=tuple(replace(each, span=place(each.span)) for each in objects),
    )


def by_sentence(example: Example) -> Iterator[Example]:
    """A document's sentences, as `read` would find them."""
    for start, end in sentences(example.text):
        yield moved(example, example.text[start:end].rstrip(), -start)
