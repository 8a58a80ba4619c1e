"""Measures in percent, to one decimal. One that is undefined for its input is None."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from wherewithal.evaluation.kappa import cohen

Figures = dict[str, float | None]
Pairs = Sequence[tuple[Hashable, Hashable]]
# How often each pair of a right label and a given one occurs. None stands for no label.
Table = Mapping[tuple[Hashable, Hashable], int]


class Tally(NamedTuple):
    """How often a label was right, was wanted, and was given."""

    right: int
    wanted: int
    given: int

    def shares(self) -> tuple[float, float, float]:
        """Precision, recall and F1, unrounded. A label that was never given has no precision."""
        return (
            self.right / max(self.given, 1),
            self.right / max(self.wanted, 1),
            2 * self.right / max(self.wanted + self.given, 1),
        )


def share(flags: Iterable[bool]) -> float | None:
    counts = Counter(flags)
    return _percent(counts[True], counts.total())


def f1(first: Set[Hashable], second: Set[Hashable]) -> float | None:
    return _percent(2 * len(first & second), len(first) + len(second))


def accuracy(pairs: Pairs) -> float | None:
    return share(a == b for a, b in pairs)


def macro_f1(pairs: Pairs) -> float | None:
    return label_figures(Counter(pairs))["f1"]


def tallies(table: Table) -> dict[Hashable, Tally]:
    wanted: Counter[Hashable] = Counter()
    given: Counter[Hashable] = Counter()
    for (first, second), count in table.items():
        wanted[first] += count
        given[second] += count
    return {
        label: Tally(table.get((label, label), 0), wanted[label], given[label])
        for label in wanted | given
        if label is not None
    }


def label_figures(table: Table) -> Figures:
    """Accuracy, and the mean precision, recall and F1 of the labels that are ever right to give."""
    own = [each for each in tallies(table).values() if each.wanted]
    right = _percent(sum(each.right for each in own), sum(table.values()))
    return {"accuracy": right} | mean_figures(own)


def span_figures(table: Table) -> Figures:
    """Precision, recall and F1 over all labels together."""
    own = tallies(table).values()
    return mean_figures([Tally(*map(sum, zip(*own, strict=True)))] if own else [])


def mean_figures(own: Sequence[Tally]) -> Figures:
    shares = [each.shares() for each in own]
    return {
        name: _percent(sum(each[place] for each in shares), len(shares))
        for place, name in enumerate(("precision", "recall", "f1"))
    }


def kappa(pairs: Pairs) -> float | None:
    """Cohen's kappa."""
    found = cohen(Counter(pairs)).kappa
    return None if found is None else _percent(found, 1)


def _percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None
