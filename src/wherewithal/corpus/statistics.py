"""A corpus in numbers: Tables 8 and 9 of Roberts et al., and Table 3 of Jiang and Riloff."""

from collections import Counter, defaultdict
from typing import Any

from wherewithal.corpus import reference, store
from wherewithal.corpus.database import Connection
from wherewithal.corpus.model import GOLD, Answer, Item, settled
from wherewithal.errors import InputError
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.runtime.inputs import USES

# Every figure is given twice: from people's answers, and from suggestions that no one has answered.
BASES = ("reviewed", "unreviewed")


class _Tally:
    def __init__(self) -> None:
        self.counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self.wordings: dict[tuple[str, str, str], set[int]] = defaultdict(set)
        self.frames: Counter[tuple[str, str]] = Counter()
        self.uses: Counter[tuple[str, str, str]] = Counter()
        self.layers: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, item: Item, domain: str, text: str, frame: str | None) -> None:
        for layer, own in item.answers.items():
            self.layers[layer].update({f"{item.kind}s": 1, "judged": own.figurative is not None})
        agreed = settled(item.answers) if item.answers else None
        if not (answer := agreed if item.answers else item.suggestion):
            return
        basis = BASES[not item.answers]
        if item.kind == "object":
            self.uses.update({(basis, "all", answer.verdict): 1})
            self.uses.update({(basis, "prototypical", answer.verdict): bool(answer.typical)})
        elif item.label == frame or (not frame and item.label in MOTION_FRAMES):
            self._event(item, answer, basis, self.counts[domain], text)
            # Acceptance can be reviewed before the pass for literal and figurative.
            judged = agreed and any(each.figurative is not None for each in item.answers.values())
            source = answer if judged else item.suggestion
            if answer.verdict == "accepted" and source and source.figurative is not None:
                kind = "figurative" if source.figurative else "literal"
                self.counts[domain][BASES[not judged], kind] += 1

    def _event(
        self, item: Item, answer: Answer, basis: str, counts: Counter[tuple[str, str]], text: str
    ) -> None:
        counts[basis, "positive" if answer.verdict == "accepted" else "negative"] += 1
        if answer.verdict == "accepted":
            self.frames[basis, item.label] += 1
            for role in answer.roles or ():
                wording = hash(" ".join(text[role.start : role.end].lower().split()))
                self.wordings[item.label, role.name, basis].add(wording)


def statistics(db: Connection, frame: str | None = None) -> dict[str, Any]:
    """`frame` narrows the figures on events to one frame. Otherwise they cover all motion."""
    if frame and frame not in reference.frames():
        raise InputError(f"FrameNet 1.7 has no frame {frame!r}. Names are as in Self_motion.")
    tally = _Tally()
    for document, _ in store.documents(db, potential=False):
        for item in document.items:
            tally.add(item, document.domain, document.text, frame)
    sizes = db.execute("SELECT domain, count(*), sum(words) FROM documents GROUP BY domain")
    by_count = sorted(
        {name for _, name in tally.frames} & reference.frames().keys(),
        key=lambda name: ([-tally.frames[basis, name] for basis in BASES], name),
    )
    return {
        "frame": frame,
        "progress": _progress(db, tally),
        "domains": [_domain(name, n, words, tally.counts[name]) for name, n, words in sizes],
        "frames": [_frame(name, tally) for name in by_count],
        "objects": {
            basis: {
                "all": {use: tally.uses[basis, "all", use] for use in (*USES, "wrong")},
                "prototypical": {use: tally.uses[basis, "prototypical", use] for use in USES[:2]},
            }
            for basis in BASES
        },
    }


def _domain(
    name: str, documents: int, words: int, counts: Counter[tuple[str, str]]
) -> dict[str, Any]:
    def figures(basis: str) -> dict[str, float | None]:
        own = {
            kind: counts[basis, kind] for kind in ("positive", "negative", "literal", "figurative")
        }
        judged = own["literal"] + own["figurative"]
        return {**own, "literal_share": own["literal"] / judged if judged else None}

    size = {"domain": name, "documents": documents, "average_tokens": round(words / documents, 1)}
    return size | {basis: figures(basis) for basis in BASES}


def _frame(name: str, tally: _Tally) -> dict[str, Any]:
    roles = [
        {"role": role.name, "core": role.core, "framenet": role.realised}
        | {basis: len(tally.wordings[name, role.name, basis]) for basis in BASES}
        for role in reference.frames()[name].roles.values()
    ]
    return {"frame": name, **{basis: tally.frames[basis, name] for basis in BASES}, "roles": roles}


def _progress(db: Connection, tally: _Tally) -> dict[str, Any]:
    def one(sql: str) -> int:
        return int(db.execute(sql).fetchone()[0])

    queued = "SELECT count(*) FROM items WHERE queue IS NOT NULL AND queue"
    return {
        "documents": one("SELECT count(*) FROM documents"),
        "not_suggested": one("SELECT count(*) FROM documents WHERE suggested IS NULL"),
        "event_items": one(f"{queued} != '{store.OBJECTS}'"),
        "object_items": one(f"{queued} = '{store.OBJECTS}'"),
        "disputed": one("SELECT count(*) FROM items WHERE disputed"),
        "layers": {
            layer: {name: tally.layers[layer][name] for name in ("events", "judged", "objects")}
            for layer in sorted(tally.layers, key=lambda layer: (layer == GOLD, layer))
        },
    }
