"""Cohen's kappa, with the two probabilities that it is made of."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import NamedTuple


class Kappa(NamedTuple):
    """Each is None where it is undefined: with no items, or where chance alone must agree."""

    observed: float | None
    expected: float | None
    kappa: float | None


def cohen(counts: Mapping[tuple[Hashable, Hashable], int]) -> Kappa:
    """`counts` says how often each pair of labels was given."""
    first: Counter[Hashable] = Counter()
    second: Counter[Hashable] = Counter()
    for (a, b), count in counts.items():
        first[a] += count
        second[b] += count
    if not (total := first.total()):
        return Kappa(None, None, None)
    agreed = sum(count for (a, b), count in counts.items() if a == b) * total
    by_chance = sum(first[label] * second[label] for label in first)
    room = total**2 - by_chance
    return Kappa(
        agreed / total**2, by_chance / total**2, (agreed - by_chance) / room if room else None
    )
