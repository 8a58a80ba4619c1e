"""Scores a model on labelled examples, and on the splits that its card reports."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wherewithal.evaluation import events, objects
from wherewithal.evaluation.grounding import fold_scores, instruction_scores
from wherewithal.evaluation.measures import Figures
from wherewithal.evaluation.tasks import Outcomes, headlines
from wherewithal.grounding.grounder import Grounder
from wherewithal.reading.reader import Reader
from wherewithal.training import datasets
from wherewithal.training.corpora import framenet
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example, Status
from wherewithal.training.instructions import read_folder

_EVENTS = ("trigger", "frame", "role", "full")


def judge(model: Path, examples: Sequence[Example]) -> Outcomes:
    """Every task that the examples have labels for."""
    reader = Reader(model, frames="all")
    found: Outcomes = {}
    plain = list(reader.read_many(each.text for each in examples))
    pairs = list(zip(examples, plain, strict=True))
    for layer, own in (
        (events, [pair for pair in pairs if pair[0].events or pair[0].complete - {"objects"}]),
        (objects, [pair for pair in pairs if pair[0].objects or "objects" in pair[0].complete]),
    ):
        found |= layer.judge(reader, [each for each, _ in own], [each for _, each in own])
    return {task: own for task, own in found.items() if any(each.gold for each in own)}


def framenet_split(corpora: Corpora, split: str) -> list[Example]:
    """The annotated sentences of "dev" or "test". FrameNet marks too few metaphors to score."""
    names = framenet.DEV_DOCUMENTS if split == "dev" else framenet.TEST_DOCUMENTS
    return [
        replace(each, events=tuple(replace(event, status=Status()) for event in each.events))
        for name in sorted(names)
        for each in corpora.documents.get(name, ())
        if each.events
    ]


def scores(model: Path, corpora: Corpora, labels: Path) -> dict[str, Figures]:
    """The figures that the model card defines."""
    own = list(filter(datasets.is_development, datasets.labelled(labels, corpora)))
    motion = [replace(e, objects=(), complete=e.complete - {"objects"}) for e in own]
    unseen = [
        Example(text=each.text, objects=mentions)
        for each in own
        if (mentions := tuple(o for o in each.objects if datasets.is_unseen(each, o)))
    ]

    def chosen(examples: list[Example], *tasks: str) -> Figures:
        figures = headlines(judge(model, examples))
        if "frame" in tasks:
            size = {"events": sum(bool(e.frame) for each in examples for e in each.events)}
        else:
            size = {"mentions": sum(len(each.objects) for each in examples)}
        return {**size, **{task: figures.get(task) for task in tasks}}

    return {
        **{
            f"FrameNet {split}": chosen(
                framenet_split(corpora, split), *_EVENTS, "motion_frame", "motion_role"
            )
            for split in ("dev", "test")
        },
        "Motion dev": chosen(
            [replace(e, complete=frozenset(["events"])) for e in motion if "events" in e.complete],
            *_EVENTS,
            *("figurative", "negated", "modality"),
        ),
        "Objects dev": chosen(unseen, "found", "rejected", "use", "typical"),
        **instruction_scores(Grounder(model), read_folder(labels / datasets.INSTRUCTIONS)),
        "Unknown artifacts' frames": fold_scores(
            Reader(model).load(), corpora.path("artifact-functions")
        ),
    }
