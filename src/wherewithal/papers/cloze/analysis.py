"""Sections 3.2 and 5: Task 1e, and accuracy by function, role and document."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from torch import Tensor
from torch.nn import functional as F

from wherewithal.evaluation import cloze, reports
from wherewithal.evaluation.cloze import Question
from wherewithal.evaluation.measures import share
from wherewithal.grounding.records import Chooser
from wherewithal.papers.cloze.functions import Vocabulary

# The rows of Table 2.
RANKS = ((1, 2), (1, 3), (2, 3), (2, 5), (6, 11), (12, 21), (26, 36))
AS_WRITTEN = "as written"
_GROUPS: dict[str, Callable[[Question], str]] = {
    "function": lambda each: str(each.function),
    "role": lambda each: str(each.function).split()[-1],
    "document": lambda each: each.document,
}


def by_distance(known: Vocabulary, vectors: Tensor) -> dict[str, list[Question]]:
    """Task 1e: the questions again for each pair of ranks that the vocabulary is large enough for.

    `vectors` has a row for each object. The wrong answers are objects without the function.
    """
    labels, directions = list(known.functions), F.normalize(vectors)
    nearest = []
    for each in known.questions:
        closeness = directions @ directions[labels.index(each.answer)]
        order = (labels[number] for number in closeness.argsort(descending=True, stable=True))
        nearest.append([label for label in order if each.function not in known.functions[label]])
    return {
        f"ranks {first} and {second}": [
            replace(each, choices=(each.answer, others[first - 1], others[second - 1]))
            for each, others in zip(known.questions, nearest, strict=True)
        ]
        for first, second in RANKS
        if second <= min(map(len, nearest))
    }


def scores(chooser: Chooser, sets: Mapping[str, Sequence[Question]]) -> dict[str, Any]:
    """A sentence is asked with all its sets of choices in a row, which spares passes."""
    verdicts = [
        [each.gold == each.got for each in cloze.judge(chooser, alike)]
        for alike in zip(*sets.values(), strict=True)
    ]
    return {
        name: _breakdown(questions, [each[number] for each in verdicts])
        for number, (name, questions) in enumerate(sets.items())
    }


def text(report: Mapping[str, Mapping[str, Any]]) -> str:
    """`report` holds each method's scores."""
    return "\n\n".join(_parts(report))


def _breakdown(questions: Sequence[Question], right: Sequence[bool]) -> dict[str, Any]:
    found: dict[str, Any] = {"cases": len(right), "accuracy": share(right)}
    for kind, key in _GROUPS.items():
        groups = defaultdict(list)
        for question, verdict in zip(questions, right, strict=True):
            groups[key(question)].append(verdict)
        found[kind] = {
            name: {"cases": len(own), "accuracy": share(own)}
            for name, own in sorted(groups.items(), key=lambda each: (-len(each[1]), each[0]))
        }
    documents = [each["accuracy"] for each in found["document"].values()]
    return found | {"range": round(max(documents) - min(documents), 1) if documents[1:] else None}


def _parts(report: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    first = next(iter(report.values()))
    for kind in _GROUPS:
        rows = [
            (
                name,
                group["cases"],
                *(own[AS_WRITTEN][kind][name]["accuracy"] for own in report.values()),
            )
            for name, group in first[AS_WRITTEN][kind].items()
        ]
        yield f"## Accuracy by {kind}, in percent"
        yield reports.table((kind.capitalize(), "Cases", *report), rows)
    figures = ("accuracy", "range")[: 1 + (first[AS_WRITTEN]["range"] is not None)]
    header = [f"{method}: {name}" for method in report for name in figures]
    totals = [
        (choices, *(own[choices][name] for own in report.values() for name in figures))
        for choices in first
    ]
    yield "## Accuracy, and its range where there are several documents"
    yield reports.table(("Wrong answers", *header), totals)
