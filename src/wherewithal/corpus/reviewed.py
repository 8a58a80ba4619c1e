"""What a corpus has settled: for the formats that hold one answer an item, and for training."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from wherewithal.corpus import database, reference, store
from wherewithal.corpus.exchange import json_lines
from wherewithal.corpus.model import Answer, Document, Item, settled, spans
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.text import Offsets

Decided = tuple[Item, Answer]


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """Which answer stands for an item: one `layer`'s, or else the settled one.

    With `suggestions`, the model's stands for an item that no one has answered.
    """

    layer: str | None = None
    suggestions: bool = False

    def decided(self, document: Document) -> list[Decided]:
        return [(item, answer) for item in document.items if (answer := self._answer(item))]

    def _answer(self, item: Item) -> Answer | None:
        if self.layer:
            return item.answers.get(self.layer)
        if item.answers:
            return settled(item.answers)
        return item.suggestion if self.suggestions else None


def by_sentence(document: Document, decided: Iterable[Decided]) -> dict[Offsets, list[Decided]]:
    """Every sentence with what stands in it. Two that one event reaches across count as one."""
    decided, starts = list(decided), document.sentences
    crossed: set[int] = set()
    for item, answer in decided:
        own = list(spans(item, answer))
        first, last = min(start for start, _ in own), max(end for _, end in own)
        crossed.update(starts[bisect_right(starts, first) : bisect_left(starts, last)])
    starts = [start for start in starts if start not in crossed]
    places = list(pairwise([*starts, len(document.text)]))
    found: dict[Offsets, list[Decided]] = {place: [] for place in places}
    for item, answer in decided:
        found[places[bisect_right(starts, item.start) - 1]].append((item, answer))
    return found


def is_corpus(path: Path) -> bool:
    """Whether a file is a corpus, or its export as JSON Lines."""
    return database.is_database(path) or json_lines.is_export(path)


def records(path: Path) -> Iterator[dict[str, Any]]:
    """A labelled record for each sentence with reviewed work in it. No suggestion is among them."""
    if not database.is_database(path):
        for document in json_lines.read(path):
            yield from _records(document)
        return
    with database.opened(path) as db, database.transaction(db, writing=False):
        for document, _ in store.documents(db):
            yield from _records(document)


def _records(document: Document) -> Iterator[dict[str, Any]]:
    decided = Choice().decided(document)
    closed = {id(item) for item, _ in decided}
    asked = (each for each in document.items if each.queued or each.answers)
    accepted = {(i.start, i.label) for i, answer in decided if answer.verdict == "accepted"}
    frames = Counter(start for start, _ in accepted)
    # A trigger with two frames is a mistake that `check` reports, and is as good as unanswered.
    open_starts = sorted(
        item.start
        for item in asked
        if item.kind == "event" and (id(item) not in closed or frames[item.start] > 1)
    )
    for number, ((start, end), own) in enumerate(by_sentence(document, decided).items(), 1):
        if not own:
            continue
        pending = open_starts[bisect_left(open_starts, start) : bisect_left(open_starts, end)]
        events = [each for each in own if each[0].kind == "event"]
        objects = {item.end: _object(item, a, start) for item, a in own if item.kind == "object"}
        # Only once every potential frame is answered is an unmarked word known to evoke no motion.
        is_complete = document.suggested and not pending and any(e.queued for e, _ in events)
        yield {
            "id": f"{document.name}, sentence {number}",
            "text": document.text[start:end],
            "events": list(_events(events, set(pending), start)),
            "objects": list(objects.values()),
            "complete": ["events"] if is_complete else [],
        }


def _events(decided: list[Decided], pending: set[int], base: int) -> Iterator[dict[str, Any]]:
    by_trigger = defaultdict(list)
    for item, answer in decided:
        if item.label in reference.frames():
            by_trigger[item.start].append((item, answer))
    for start, own in by_trigger.items():
        accepted = {item.label: (item, a) for item, a in own if a.verdict == "accepted"}
        if len(accepted) == 1:
            yield _event(*accepted.popitem()[1], base)
        elif not accepted:
            trigger = _span(own[0][0].start, own[0][0].end, base)
            is_last = start not in pending and all(
                item.queued and item.label in MOTION_FRAMES for item, _ in own
            )
            for frame in [None] if is_last else [item.label for item, _ in own]:
                yield {"frame": None, "not_frame": frame, "trigger": trigger}


def _event(item: Item, answer: Answer, base: int) -> dict[str, Any]:
    known = reference.frames()[item.label].roles
    roles = [role for role in answer.roles or () if role.rank == 1]
    is_sound = answer.roles is not None and all(role.name in known for role in roles)
    named = [{"name": role.name, **_span(role.start, role.end, base)} for role in roles]
    return {
        "frame": item.label,
        "lexical_unit": item.lexical_unit,
        "trigger": _span(item.start, item.end, base),
        "particle": _span(*answer.particles[0], base) if answer.particles else None,
        "roles": named if is_sound else None,
        "figurative": answer.figurative,
    }


def _object(item: Item, answer: Answer, base: int) -> dict[str, Any]:
    return _span(item.start, item.end, base) | {
        "use": answer.verdict,
        "typical_use": answer.typical,
    }


def _span(start: int, end: int, base: int) -> dict[str, Any]:
    return {"start": start - base, "end": end - base}
