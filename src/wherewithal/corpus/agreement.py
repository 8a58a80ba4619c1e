"""Agreement between each two annotators, as in section 5 of Roberts et al."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from wherewithal.corpus import store
from wherewithal.corpus.database import Connection
from wherewithal.corpus.model import GOLD, Answer, Item
from wherewithal.evaluation.kappa import cohen

QUESTIONS = ("frames", "figurative", "use", "typical")


@dataclass(slots=True)
class _Pair:
    labels: dict[str, Counter[tuple[Hashable, Hashable]]] = field(
        default_factory=lambda: {question: Counter() for question in QUESTIONS}
    )
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, item: Item, a: Answer, b: Answer) -> None:
        self.counts.update(items=1, blind=a.blind and b.blind)
        self.labels["frames" if item.kind == "event" else "use"][a.verdict, b.verdict] += 1
        for question in ("figurative", "typical"):
            if None not in (pair := (getattr(a, question), getattr(b, question))):
                self.labels[question][pair] += 1
        if a.verdict == b.verdict == "accepted" and a.roles is not None and b.roles is not None:
            shared = len(set(a.roles) & set(b.roles))
            self.counts.update(events=1, shared=shared, first=len(a.roles), second=len(b.roles))

    def figures(self) -> dict[str, Any]:
        counts = self.counts
        marked = counts["first"] + counts["second"]
        roles = {name: counts[name] for name in ("events", "first", "second", "shared")}
        return {
            "items": counts["items"],
            "blind_items": counts["blind"],
            **{name: {"items": c.total(), **cohen(c)._asdict()} for name, c in self.labels.items()},
            "roles": roles | {"agreement": 2 * counts["shared"] / marked if marked else None},
        }


def agreement(db: Connection) -> list[dict[str, Any]]:
    """Each question counts the items where both answered it, and roles those that both accepted."""
    annotators = [layer for layer in store.layers(db) if layer != GOLD]
    pairs: dict[tuple[str, str], _Pair] = defaultdict(_Pair)
    for document, _ in store.documents(db, potential=False):
        for item in document.items:
            for a, b in combinations(sorted(item.answers.keys() - {GOLD}), 2):
                pairs[a, b].add(item, item.answers[a], item.answers[b])
    both = combinations(sorted(annotators), 2)
    return [{"annotators": list(pair), **pairs[pair].figures()} for pair in both]
