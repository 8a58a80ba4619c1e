"""A reader's events against labelled ones. It is scored on the int8 path that users get."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from wherewithal.evaluation.tasks import Outcome, Outcomes, matched, outcome
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.reading.reader import Reader
from wherewithal.results import Event, Reading
from wherewithal.text import Offsets
from wherewithal.training.examples import Example, LabelledEvent

# Events by their trigger's first character.
_Gold = Mapping[int, LabelledEvent]
_Got = Mapping[int, Event]
_Spans = dict[Hashable, tuple[Offsets, str]]


def judge(reader: Reader, examples: Sequence[Example], plain: Sequence[Reading]) -> Outcomes:
    """`reader` reads all frames, and `plain` holds its readings of the bare texts."""
    placed = reader.read_many(given(each, with_frames=False) for each in examples)
    framed = reader.read_many(given(each, with_frames=True) for each in examples)
    found: Outcomes = defaultdict(list)
    for example, *readings in zip(examples, plain, placed, framed, strict=True):
        events = ({each.trigger.start: each for each in own.events} for own in readings)
        for task, outcomes in _judged(example, *events):
            found[task] += outcomes
    if all(each.gold in MOTION_FRAMES for each in found["frame"]):
        return {task: own for task, own in found.items() if not task.startswith("motion_")}
    return found


def given(example: Example, *, with_frames: bool) -> dict[str, Any]:
    """A record that asks for the labelled triggers, and for nothing else."""
    triggers = [
        {"start": e.trigger[0], "end": e.trigger[1], "frame": e.frame if with_frames else None}
        for e in example.events
        if not e.rejected
    ]
    return {"text": example.text, "triggers": triggers, "objects": []}


def literal(figurative: bool | None) -> str:
    """What is not read as motion at all is not literal motion."""
    return "literal" if figurative is False else "figurative"


def _judged(
    example: Example, plain: _Got, placed: _Got, framed: _Got
) -> Iterator[tuple[str, Iterable[Outcome]]]:
    gold = {each.trigger[0]: each for each in example.events if each.frame}
    free = {start: each for start, each in plain.items() if _can_be_judged(each, example, gold)}
    for prefix, frames in (("", None), ("motion_", MOTION_FRAMES)):
        own = {start: e for start, e in gold.items() if not frames or e.frame in frames}
        wanted: _Spans = {start: (e.trigger, "trigger") for start, e in own.items()}
        triggers: _Spans = {
            start: ((start, e.trigger.end), "trigger")
            for start, e in free.items()
            if not frames or e.frame in frames
        }
        yield f"{prefix}trigger", matched(example, wanted, triggers)
        chosen = [outcome(example, e.trigger, e.frame, placed[i].frame) for i, e in own.items()]
        yield f"{prefix}frame", chosen
        yield f"{prefix}role", matched(example, *_roles(own, {i: framed[i] for i in own}))
    yield "full", matched(example, *_roles(gold, free))
    right, got = (
        {(key[0], span): (span, name) for key, (span, name) in side.items()}  # type: ignore[index]
        for side in _roles(gold, {start: framed[start] for start in gold})
    )
    unnamed: list[_Spans] = [{key: (key[1], "span") for key in side} for side in (right, got)]
    yield "role_boundary", matched(example, *unnamed)
    yield "role_label", [outcome(example, *right[k], got[k][1]) for k in right if k in got]
    for event in example.events:
        start, end = event.trigger
        seen = next(
            (e for e in plain.values() if e.trigger.start < end and start < e.trigger.end), None
        )
        if event.rejected:
            verdict = "read" if seen and _is_rejected(seen, event) else "left"
            yield "rejected_trigger", [outcome(example, event.trigger, "left", verdict)]
        elif event.frame is None or event.frame in MOTION_FRAMES:
            for task, *labels in _statuses(event, framed[start], seen):
                yield task, [outcome(example, event.trigger, *labels)]


def _statuses(
    gold: LabelledEvent, got: Event, seen: Event | None
) -> Iterator[tuple[str, str, str]]:
    if (figurative := gold.status.figurative) is not None:
        yield "figurative", literal(figurative), literal(got.figurative)
        yield "figurative_raw", literal(figurative), literal(seen.figurative if seen else None)
    if gold.status.negated is not None:
        names = ("affirmed", "negated")
        yield "negated", names[gold.status.negated], names[bool(got.negated)]
    if gold.status.modality:
        yield "modality", gold.status.modality, got.modality or "actual"


def _is_rejected(event: Event, label: LabelledEvent) -> bool:
    return event.frame == label.not_frame if label.not_frame else event.frame in MOTION_FRAMES


def _can_be_judged(event: Event, example: Example, gold: _Gold) -> bool:
    """Outside a complete layer, an unmarked word may well be a trigger."""
    start, moves = event.trigger.start, event.frame in MOTION_FRAMES
    if "frames" in example.complete or (moves and "events" in example.complete):
        return True
    if start in gold:
        return moves or gold[start].frame not in MOTION_FRAMES
    return any(
        e.rejected and e.trigger[0] == start and _is_rejected(event, e) for e in example.events
    )


def _roles(gold: _Gold, got: _Got) -> tuple[_Spans, _Spans]:
    """Exact spans, every role alike. Events whose roles nobody labelled do not count."""
    wanted: _Spans = {
        (start, event.frame, name, span): (span, name)
        for start, event in gold.items()
        for name, span in event.roles or ()
    }
    found: _Spans = {
        (start, event.frame, role.name, (role.start, role.end)): ((role.start, role.end), role.name)
        for start, event in got.items()
        if start not in gold or gold[start].roles is not None
        for role in event.roles
    }
    return wanted, found
