"""A reading sentence by sentence, as people and tables show it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from wherewithal.results import Event, Mention, Reading
from wherewithal.text import sentences


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence's offsets, and what was found in it."""

    start: int
    end: int
    events: list[Event] = field(default_factory=list)
    objects: list[Mention] = field(default_factory=list)


def passages(reading: Reading) -> list[Passage]:
    found = [Passage(*place) for place in sentences(reading.text)]
    ends = [each.end for each in found[:-1]]
    for event in reading.events:
        found[bisect_right(ends, event.trigger.start)].events.append(event)
    for mention in reading.objects:
        found[bisect_right(ends, mention.start)].objects.append(mention)
    return found


def with_findings(reading: Reading) -> Iterator[Passage]:
    if reading.events or reading.objects:
        yield from (each for each in passages(reading) if each.events or each.objects)


def status(event: Event) -> list[str]:
    """What a reader is told of a motion event besides its frame."""
    notes = [] if event.figurative is None else ["figurative" if event.figurative else "literal"]
    notes += ["negated"] if event.negated else []
    return notes + ([event.modality] if event.modality and event.modality != "actual" else [])
