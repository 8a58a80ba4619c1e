"""Documents, items and answers, to and from their tables."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import json

from wherewithal import text as texts
from wherewithal.corpus.database import Connection
from wherewithal.corpus.model import FORMAT_VERSION, Answer, Document, Item, Label, disputed
from wherewithal.lexicon.motion import MOTION_FRAMES

OBJECTS = "objects"
NO_CONFIDENCE = 2.0
# An item is shown with its sentence, so a longer run with no full stop is cut at a space.
_LONGEST_SENTENCE = 1000
_ANSWER = json.Decoder(Answer)
_ITEM_COLUMNS = "kind, start, stop, label, origin, queue, lexical_unit, confidence, suggestion"


def new_document(name: str, domain: str, source: str, text: str) -> Document:
    """Its sentences are found. SQLite and JSON files cannot hold a lone surrogate."""
    name, source, text = map(texts.without_surrogates, (name, source, text))
    starts = [0]
    for end in [*(start for start, _ in list(texts.sentences(text))[1:]), len(text)]:
        while end - starts[-1] > _LONGEST_SENTENCE:
            limit = starts[-1] + _LONGEST_SENTENCE
            starts.append(text.rfind(" ", limit - 200, limit) + 1 or limit)
        starts.append(end)
    return Document(FORMAT_VERSION, name, domain, source, text, starts[:-1])


def same_wording(db: Connection, text: str) -> list[int]:
    """The documents whose text differs from this at most in its white space."""
    return [
        id for (id,) in db.execute("SELECT id FROM documents WHERE digest = ?", [_digest(text)])
    ]


def insert_document(db: Connection, document: Document) -> int:
    """Without its items."""
    text, labels = document.text, _encoded(document.labels or None)
    about = (document.name, document.domain, document.source, _digest(text), len(text))
    row = (*about, len(texts.words(text)), document.suggested, labels)
    id: Any = db.execute("INSERT INTO documents VALUES (NULL,?,?,?,?,?,?,?,?)", row).lastrowid
    bounds = pairwise([*document.sentences, len(text)])
    db.executemany("INSERT INTO sentences VALUES (?,?,?)", ((id, a, text[a:b]) for a, b in bounds))
    return int(id)


def insert_items(db: Connection, document: int, items: Iterable[Item]) -> int:
    """Without their answers. Gives the id of the last."""
    (domain,) = db.execute("SELECT domain FROM documents WHERE id = ?", [document]).fetchone()
    db.executemany(
        f"INSERT INTO items (document, domain, {_ITEM_COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?,?)",
        ((document, domain, *_row(item)) for item in items),
    )
    return int(db.execute("SELECT last_insert_rowid()").fetchone()[0])


def update_item(db: Connection, id: int, item: Item) -> None:
    sql = f"UPDATE items SET ({_ITEM_COLUMNS}) = (?,?,?,?,?,?,?,?,?) WHERE id = ?"
    db.execute(sql, (*_row(item), id))


def put_answer(db: Connection, id: int, item: Item, layer: str, answer: Answer | None) -> None:
    """Also sets it in `item`, which must hold the other layers' answers."""
    item.answers.pop(layer, None)
    item.answers.update({layer: answer} if answer else {})
    is_open = bool(answer and answer.verdict == "accepted" and answer.figurative is None)
    db.execute(
        """INSERT INTO answers SELECT id, ?, 1, ?, CASE WHEN ? THEN domain END FROM items
        WHERE id = ? ON CONFLICT (item, layer) DO UPDATE
        SET version = version + 1, answer = excluded.answer, unjudged = excluded.unjudged""",
        (layer, _encoded(answer), is_open and item.label in MOTION_FRAMES, id),
    )
    sql = "UPDATE items SET disputed = ?1 WHERE id = ?2 AND disputed != ?1"
    db.execute(sql, (disputed(item.answers), id))


def items(db: Connection, where: str, values: Sequence[object]) -> dict[int, Item]:
    """By id, in the order of the text. `where` is SQL on the table of items."""
    found: dict[int, Item] = {}
    rows = db.execute(
        f"""SELECT id, layer, answer, {_ITEM_COLUMNS} FROM items LEFT JOIN answers ON item = id
        WHERE {where} ORDER BY start, id, layer""",
        values,
    )
    for id, layer, answer, kind, start, end, label, origin, queue, unit, chance, suggested in rows:
        if id not in found:
            confidence = None if chance == NO_CONFIDENCE else chance
            suggestion = _ANSWER.decode(suggested) if suggested else None
            about = (origin, queue is not None, unit, confidence, suggestion)
            found[id] = Item(kind, start, end, label, *about)
        if answer:
            found[id].answers[layer] = _ANSWER.decode(answer)
    return found


def text(db: Connection, document: int) -> str:
    return "".join(each for _, each in _sentences(db, document))


def documents(db: Connection, *, potential: bool = True) -> Iterator[tuple[Document, list[int]]]:
    """Each with the ids of its items. Without `potential`, only items with something said."""
    said = "(suggestion IS NOT NULL OR layer IS NOT NULL)"
    rows = db.execute("SELECT id, name, domain, source, suggested, labels FROM documents")
    for id, name, domain, source, suggested, labels in rows:
        starts, parts = zip(*_sentences(db, id), strict=True)
        own = items(db, "document = ?" + ("" if potential else f" AND {said}"), [id])
        carried = json.decode(labels or "[]", type=tuple[Label, ...])
        content = ("".join(parts), list(starts), suggested, carried, list(own.values()))
        yield Document(FORMAT_VERSION, name, domain, source, *content), list(own)


def layers(db: Connection) -> list[str]:
    """One look-up for each, however many answers it has."""
    found = [""]
    sql = "SELECT min(layer) FROM answers WHERE layer > ? AND answer IS NOT NULL"
    while layer := db.execute(sql, found[-1:]).fetchone()[0]:
        found.append(layer)
    return found[1:]


def _sentences(db: Connection, document: int) -> Iterable[tuple[int, str]]:
    sql = "SELECT start, text FROM sentences WHERE document = ? ORDER BY start"
    return db.execute(sql, [document])


def _row(item: Item) -> tuple[object, ...]:
    queue = None if not item.queued else OBJECTS if item.kind == "object" else item.label
    confidence = NO_CONFIDENCE if item.confidence is None else item.confidence
    about = (item.origin, queue, item.lexical_unit, confidence, _encoded(item.suggestion))
    return item.kind, item.start, item.end, item.label, *about


def _encoded(value: object) -> str | None:
    return None if value is None else json.encode(value).decode()


def _digest(text: str) -> bytes:
    return hashlib.blake2b(" ".join(text.split()).encode(), digest_size=16).digest()
