"""The one scorer: every method's answers become outcomes, and a task's outcomes become figures."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from wherewithal.evaluation import measures
from wherewithal.evaluation.measures import Figures, Table
from wherewithal.text import Offsets, sentences
from wherewithal.training.examples import Example

_RESAMPLES = 1000


class About(NamedTuple):
    """`headline` is the task's main figure. `spans` tells finding things from labelling them."""

    headline: str
    spans: bool
    meaning: str


TASKS = {
    "trigger": About("f1", True, "Triggers in plain text, by first character"),
    "frame": About("accuracy", False, "Frame disambiguation, given the trigger"),
    "role_boundary": About("f1", True, "Frame element boundaries, given the frame"),
    "role_label": About("accuracy", False, "Frame element classification, of the right spans"),
    "role": About("f1", True, "Exact spans with their roles, given the frame"),
    "full": About("f1", True, "Exact spans with their frames and roles, in plain text"),
    "motion_trigger": About("f1", True, "Triggers of motion frames, in plain text"),
    "motion_frame": About("accuracy", False, "Frame disambiguation, of motion frames"),
    "motion_role": About("f1", True, "Exact spans with their roles, of motion frames"),
    "rejected_trigger": About("accuracy", False, "Rejected triggers that plain reading leaves"),
    "figurative": About("f1", False, "Literal motion or not, given the trigger and any frame"),
    "figurative_raw": About("f1", False, "Literal motion or not, in plain text"),
    "negated": About("f1", False, "Negation, given the trigger and any frame"),
    "modality": About("f1", False, "Modality, given the trigger and any frame"),
    "object": About("f1", True, "Objects in plain text, by last character"),
    "found": About("accuracy", False, "Objects that plain reading finds"),
    "rejected": About("accuracy", False, "Wrong senses that plain reading leaves"),
    "use": About("f1", False, "Object use, given the mention"),
    "typical": About("f1", False, "Typical use, where both say that there is a use"),
    "cloze": About("accuracy", False, "The choice for a blank"),
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """`gold` is None for a span that should not have been found, and `got` for one missed."""

    where: str
    sentence: str
    words: str
    gold: str | None
    got: str | None


Outcomes = dict[str, list[Outcome]]


def outcome(example: Example, span: Offsets, gold: object, got: object) -> Outcome:
    spans = _sentences(example.text) or [(0, len(example.text))]
    start, end = spans[max(bisect_right(spans, span[0], key=lambda each: each[0]) - 1, 0)]
    return Outcome(
        example.where or example.reference or "",
        example.text[start:end].strip(),
        example.text[slice(*span)],
        *(None if each is None else str(each) for each in (gold, got)),
    )


def matched(
    example: Example,
    gold: Mapping[Hashable, tuple[Offsets, str]],
    got: Mapping[Hashable, tuple[Offsets, str]],
) -> Iterator[Outcome]:
    """Labelled spans against found ones. Two match where their keys are equal."""
    for key, (span, label) in {**got, **gold}.items():
        yield outcome(example, span, label if key in gold else None, label if key in got else None)


def table(outcomes: Sequence[Outcome]) -> Table:
    return Counter((each.gold, each.got) for each in outcomes)


def figures(task: str, counts: Table) -> Figures:
    """Means over classes are left out where the classes are open, or there is only one."""
    about = TASKS[task]
    found = measures.span_figures(counts) if about.spans else measures.label_figures(counts)
    return {"accuracy": found["accuracy"]} if about.headline == "accuracy" else found


def headlines(found: Outcomes) -> Figures:
    return {
        task: figures(task, table(found[task]))[about.headline]
        for task, about in TASKS.items()
        if found.get(task)
    }


def intervals(task: str, outcomes: Sequence[Outcome], seed: int = 1) -> dict[str, list[float]]:
    """95% percentile bootstrap. Sentences are drawn whole, as their cases are not independent."""
    units = {text: number for number, text in enumerate({e.sentence: 0 for e in outcomes})}
    pairs = {pair: number for number, pair in enumerate(table(outcomes))}
    unit_of = np.array([units[each.sentence] for each in outcomes])
    pair_of = np.array([pairs[each.gold, each.got] for each in outcomes])
    rng = np.random.default_rng(seed)
    draws: Counter[tuple[int, ...]] = Counter()
    for _ in range(_RESAMPLES):
        weights = np.bincount(rng.integers(len(units), size=len(units)), minlength=len(units))
        draws[tuple(np.bincount(pair_of, weights[unit_of]).astype(int).tolist())] += 1
    scored = {counts: figures(task, dict(zip(pairs, counts, strict=True))) for counts in draws}
    found = [scored[counts] for counts in draws.elements()]
    return {
        name: np.percentile([each[name] or 0 for each in found], [2.5, 97.5]).round(1).tolist()
        for name in found[0]
    }


def summary(task: str, outcomes: Sequence[Outcome], seed: int = 1) -> dict[str, Any]:
    """Everything that is reported of a task, as plain data. Classes come commonest first."""
    counts = table(outcomes)
    tallies = sorted(measures.tallies(counts).items(), key=lambda e: (-e[1].wanted, str(e[0])))
    confusion: dict[str, dict[str, int]] = {}
    for (gold, got), count in counts.items():
        confusion.setdefault(str(gold or "-"), {})[str(got or "-")] = count
    return {
        "meaning": TASKS[task].meaning,
        "cases": sum(each.gold is not None for each in outcomes),
        "figures": figures(task, counts),
        "intervals": intervals(task, outcomes, seed),
        "classes": {
            label: {"cases": each.wanted} | measures.mean_figures([each]) for label, each in tallies
        },
        "confusion": confusion,
    }


@lru_cache(4)
def _sentences(text: str) -> list[Offsets]:
    return list(sentences(text))
