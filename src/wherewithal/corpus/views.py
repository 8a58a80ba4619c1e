"""What the page is given of an item. It holds no other layer's answer, but for adjudication."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from msgspec import to_builtins

from wherewithal.corpus import reference, store
from wherewithal.corpus.database import Connection
from wherewithal.corpus.model import GOLD, Answer, Item, spans
from wherewithal.corpus.suggest import suggestion
from wherewithal.errors import ConflictError
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.reading.reader import Reader
from wherewithal.text import words

View = dict[str, Any]

# A longer document is judged in parts of about this many characters.
_PART = 30_000
_CONTEXT = 80


@dataclass(frozen=True, slots=True)
class Viewer:
    """A `blind` viewer sees nothing of the model's."""

    layer: str
    blind: bool


def item_view(db: Connection, id: int, viewer: Viewer, reader: Reader) -> View:
    document, item = item_of(db, id)
    others = {k: v for k, v in item.answers.items() if k != GOLD and viewer.layer == GOLD}
    shown = [item.suggestion, item.answers.get(viewer.layer), *others.values()]
    places = [span for answer in shown for span in spans(item, answer)]
    base, text = stretch(db, document, min(places)[0], max(end for _, end in places))
    view = _brief(db, id, item, viewer) | _about(db, document)
    if not viewer.blind and not item.suggestion and item.label in reference.frames():
        view["draft"] = to_builtins(_draft(item, base, text, reader))
    nearby = store.items(db, "document = ? AND start = ? AND id != ?", (document, item.start, id))
    return view | {
        "words": _words(base, text),
        "before": stretch(db, document, base - 1, base)[1] if base else "",
        "after": stretch(db, document, base + len(text), base + len(text) + 1)[1],
        "others": to_builtins(others),
        "siblings": [
            brief
            for number, each in nearby.items()
            if each.kind == item.kind == "event"
            if (brief := _brief(db, number, each, viewer))["suggestion"] or brief["answer"]
        ],
        "guide": _guide(item),
    }


def document_view(db: Connection, id: int, viewer: Viewer) -> View:
    """The document of an item, with every motion event that the viewer has accepted in it."""
    document, item = item_of(db, id)
    start = item.start // _PART * _PART
    base, text = stretch(db, document, start, start + _PART)
    where = "document = ? AND start >= ? AND start < ? AND layer = ?"
    found = store.items(db, where, (document, base, base + len(text), viewer.layer))
    events = [
        _brief(db, number, each, viewer)
        for number, each in found.items()
        if each.label in MOTION_FRAMES
        and getattr(each.answers.get(viewer.layer), "verdict", None) == "accepted"
    ]
    return _about(db, document) | {"id": id, "words": _words(base, text), "events": events}


def concordance_line(db: Connection, id: int, viewer: Viewer) -> View:
    document, item = item_of(db, id)
    base, text = stretch(db, document, max(item.start - _CONTEXT, 0), item.end + _CONTEXT)
    start, end = item.start - base, item.end - base
    left, right = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    return _brief(db, id, item, viewer) | {"left": left, "trigger": text[start:end], "right": right}


def item_of(db: Connection, id: int) -> tuple[int, Item]:
    """With its document's id."""
    if not (row := db.execute("SELECT document FROM items WHERE id = ?", [id]).fetchone()):
        raise ConflictError("There is no such item. A newer run of `suggest` may have replaced it.")
    return row[0], store.items(db, "id = ?", [id])[id]


def version_of(db: Connection, id: int, layer: str) -> int:
    sql = "SELECT coalesce(max(version), 0) FROM answers WHERE item = ? AND layer = ?"
    return int(db.execute(sql, (id, layer)).fetchone()[0])


def stretch(db: Connection, document: int, start: int, end: int) -> tuple[int, str]:
    """The whole sentences that a span touches: where they start, and their text."""
    rows = db.execute(
        """SELECT start, text FROM sentences WHERE document = ?1 AND start < ?3 AND start >=
        (SELECT max(start) FROM sentences WHERE document = ?1 AND start <= ?2) ORDER BY start""",
        (document, start, end),
    ).fetchall()
    rows = [(place, text) for place, text in rows if place + len(text) > start]
    return (rows[0][0], "".join(text for _, text in rows)) if rows else (start, "")


def _brief(db: Connection, id: int, item: Item, viewer: Viewer) -> View:
    return {
        "id": id,
        "kind": item.kind,
        "start": item.start,
        "end": item.end,
        "label": item.label,
        "motion": item.label in MOTION_FRAMES,
        "lexical_unit": item.lexical_unit,
        "confidence": None if viewer.blind else item.confidence,
        "suggestion": None if viewer.blind else to_builtins(item.suggestion),
        "answer": to_builtins(item.answers.get(viewer.layer)),
        "version": version_of(db, id, viewer.layer),
    }


def _about(db: Connection, document: int) -> View:
    sql = "SELECT name, domain FROM documents WHERE id = ?"
    return dict(zip(("document", "domain"), db.execute(sql, [document]).fetchone(), strict=True))


def _words(base: int, text: str) -> list[tuple[str, int, int, str]]:
    """Each word, its offsets and what follows it. A browser counts offsets in other units."""
    places = [*words(text), (len(text), len(text))]
    return [(text[a:b], base + a, base + b, text[b:c]) for (a, b), (c, _) in pairwise(places)]


def _draft(item: Item, base: int, text: str, reader: Reader) -> Answer | None:
    """The roles that the model would give a frame that it did not itself suggest."""
    trigger = {"start": item.start - base, "end": item.end - base, "frame": item.label}
    (reading,) = reader.read_many(
        [{"text": text, "triggers": [trigger], "objects": []}], errors="keep"
    )
    events = getattr(reading, "events", ())
    return suggestion(events[0], base) if events else None


def _guide(item: Item) -> View:
    if item.kind == "object":
        definition, function = reference.object_entry(item.label)
        meaning = function and reference.definition(function)
        return {"definition": definition, "function": function, "function_definition": meaning}
    frame = reference.frames().get(item.label)
    roles = [
        {
            "name": role.name,
            "core": role.core,
            "definition": reference.definition(item.label, role.name),
        }
        for role in (frame.roles.values() if frame else ())
    ]
    return {"definition": reference.definition(item.label), "roles": roles}
