"""Measures in percent, to one decimal. One that is undefined for its input is None."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set

Figures = dict[str, float | None]
Pairs = Sequence[tuple[Hashable, Hashable]]


def share(flags: Iterable[bool]) -> float | None:
    counts = Counter(flags)
    return _percent(counts[True], counts.total())


def f1(first: Set[Hashable], second: Set[Hashable]) -> float | None:
    return _percent(2 * len(first & second), len(first) + len(second))


def accuracy(pairs: Pairs) -> float | None:
    return share(a == b for a, b in pairs)


def macro_f1(pairs: Pairs) -> float | None:
    """The mean F1 over the labels that the first of each pair has."""
    right = Counter(a for a, b in pairs if a == b)
    gold, given = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    return _percent(sum(2 * right[each] / (gold[each] + given[each]) for each in gold), len(gold))


def kappa(pairs: Pairs) -> float | None:
    """Cohen's kappa."""
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    by_chance = sum(first[label] * second[label] for label in first)
    agreed = sum(a == b for a, b in pairs) * len(pairs)
    return _percent(agreed - by_chance, len(pairs) ** 2 - by_chance)


def _percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None
