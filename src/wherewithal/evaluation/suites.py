"""Scores a model through `Reader`, so on the int8 path that users get."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from wherewithal.evaluation.grounding import fold_scores, instruction_scores
from wherewithal.evaluation.measures import Figures, accuracy, f1, macro_f1, share
from wherewithal.grounding.grounder import Grounder
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.reading.reader import Reader
from wherewithal.results import Event
from wherewithal.training import datasets
from wherewithal.training.corpora import framenet
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example, LabelledEvent
from wherewithal.training.instructions import read_folder

# A sentence's number and a trigger's first character.
_Key = tuple[int, int]


def scores(model: Path, corpora: Corpora, labels: Path) -> dict[str, Figures]:
    everything, motion = Reader(model, frames="all"), Reader(model)
    own = list(filter(datasets.is_development, datasets.labelled(labels, corpora)))

    def documents(names: Iterable[str]) -> list[Example]:
        found = (each for name in sorted(names) for each in corpora.documents.get(name, ()))
        return [each for each in found if each.events]

    return {
        "FrameNet dev": event_scores(everything, documents(framenet.DEV_DOCUMENTS)),
        "FrameNet test": event_scores(everything, documents(framenet.TEST_DOCUMENTS)),
        "Motion dev": event_scores(motion, [each for each in own if "events" in each.complete]),
        "Objects dev": object_scores(motion, own),
        **instruction_scores(Grounder(model), read_folder(labels / datasets.INSTRUCTIONS)),
        "Unknown artifacts' frames": fold_scores(motion.load(), corpora.path("artifact-functions")),
    }


def event_scores(reader: Reader, examples: Sequence[Example]) -> Figures:
    """The figures that the model card defines."""
    gold = {(i, e.trigger[0]): e for i, each in enumerate(examples) for e in each.events if e.frame}
    free, placed, framed = (_events(reader, examples, given) for given in (None, "span", "frame"))
    motion = {key: event for key, event in gold.items() if event.frame in MOTION_FRAMES}
    figures = {
        "events": len(gold),
        "trigger": f1(gold.keys(), free.keys()),
        "frame": accuracy([(event.frame, placed[key].frame) for key, event in gold.items()]),
        "role": _role_f1(gold, framed),
        "full": _role_f1(gold, free),
    }
    if len(motion) < len(gold):
        return figures | {
            "motion_frame": accuracy([(e.frame, placed[key].frame) for key, e in motion.items()]),
            "motion_role": _role_f1(motion, {key: framed[key] for key in motion}),
        }
    return figures | {
        name: macro_f1(
            [(getattr(e.status, name), getattr(framed[k], name)) for k, e in gold.items()]
        )
        for name in ("figurative", "negated", "modality")
    }


def object_scores(reader: Reader, examples: Sequence[Example]) -> Figures:
    """Only on objects that no training sentence labels. `use` and `typical` are given the span."""
    cases = [(each, o) for each in examples for o in each.objects if datasets.is_unseen(each, o)]
    found = [
        any(each.start < gold.span[1] and gold.span[0] < each.end for each in reading.objects)
        for (_, gold), reading in zip(
            cases, reader.read_many(e.text for e, _ in cases), strict=True
        )
    ]
    records = (
        {"text": each.text, "triggers": [], "objects": [{"start": o.span[0], "end": o.span[1]}]}
        for each, o in cases
    )
    pairs = [
        (gold, reading.objects[0])
        for (_, gold), reading in zip(cases, reader.read_many(records), strict=True)
        if gold.use
    ]
    in_use = [(gold, got) for gold, got in pairs if "none" not in (gold.use, got.use)]
    return {
        "mentions": len(cases),
        "found": share(seen for (_, gold), seen in zip(cases, found, strict=True) if gold.use),
        "rejected": share(not seen for (_, o), seen in zip(cases, found, strict=True) if not o.use),
        "use": macro_f1([(gold.use, got.use) for gold, got in pairs]),
        "typical": macro_f1([(gold.typical, got.typical_use) for gold, got in in_use]),
    }


def _events(
    reader: Reader, examples: Sequence[Example], given: Literal["span", "frame"] | None
) -> dict[_Key, Event]:
    def record(example: Example) -> dict[str, Any]:
        triggers = [
            {
                "start": e.trigger[0],
                "end": e.trigger[1],
                "frame": e.frame if given == "frame" else None,
            }
            for e in example.events
            if e.frame
        ]
        return {"text": example.text, "triggers": triggers if given else None}

    readings = enumerate(reader.read_many(map(record, examples)))
    return {(i, event.trigger.start): event for i, each in readings for event in each.events}


def _role_f1(gold: Mapping[_Key, LabelledEvent], got: Mapping[_Key, Event]) -> float | None:
    """Exact spans, every role alike. Events whose roles nobody labelled do not count."""
    wanted: set[Hashable] = {
        (key, event.frame, *role) for key, event in gold.items() for role in event.roles or ()
    }
    given: set[Hashable] = {
        (key, event.frame, role.name, (role.start, role.end))
        for key, event in got.items()
        if key not in gold or gold[key].roles is not None
        for role in event.roles
    }
    return f1(wanted, given)
