"""A reader's objects against labelled ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from wherewithal.evaluation.tasks import Outcome, Outcomes, matched, outcome
from wherewithal.reading.reader import Reader
from wherewithal.results import Reading, Use
from wherewithal.training.examples import Example

_TYPICAL = ("atypical", "typical")


def judge(reader: Reader, examples: Sequence[Example], plain: Sequence[Reading]) -> Outcomes:
    """`plain` holds the reader's readings of the bare texts."""
    found: Outcomes = defaultdict(list)
    placed = reader.read_many(map(given, examples))
    for example, free, own in zip(examples, plain, placed, strict=True):
        if "objects" in example.complete:
            found["object"] += matched(
                example,
                {each.span[1]: (each.span, "object") for each in example.objects if each.use},
                {each.end: ((each.start, each.end), "object") for each in free.objects},
            )
        for gold, got in zip(example.objects, own.objects, strict=True):
            start, end = gold.span
            seen = "found" if any(e.start < end and start < e.end for e in free.objects) else "left"
            if not gold.use:
                found["rejected"].append(outcome(example, gold.span, "left", seen))
                continue
            found["found"].append(outcome(example, gold.span, "found", seen))
            found["use"].append(outcome(example, gold.span, gold.use, got.use))
            if gold.use != "none" and gold.typical is not None and got.typical_use is not None:
                labels = _TYPICAL[gold.typical], _TYPICAL[got.typical_use]
                found["typical"].append(outcome(example, gold.span, *labels))
    return found


def uses(mentions: Sequence[Example], answers: Sequence[Use]) -> list[Outcome]:
    """Another method's answers, for examples of one mention each."""
    return [
        outcome(each, each.objects[0].span, each.objects[0].use, answer)
        for each, answer in zip(mentions, answers, strict=True)
    ]


def given(example: Example) -> dict[str, Any]:
    """A record that asks for the labelled objects, and for nothing else."""
    spans = [{"start": each.span[0], "end": each.span[1]} for each in example.objects]
    return {"text": example.text, "triggers": [], "objects": spans}
