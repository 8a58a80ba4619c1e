"""Pre-annotation: the model's findings, and every other motion word as a potential frame."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from wherewithal.corpus import store
from wherewithal.corpus.database import Connection, batches, transaction
from wherewithal.corpus.model import Answer, Item, Role
from wherewithal.corpus.potential import potential_frames
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.reading.reader import Reader
from wherewithal.results import Event, Reading
from wherewithal.runtime import manifest

# The most work that stopping a run can lose.
_SECONDS_BETWEEN_SAVES = 2


def fingerprint(reader: Reader) -> str:
    """What a document records of the model that read it."""
    files = manifest.read(reader.folder)["files"]
    return f"{hashlib.sha256(repr(files).encode()).hexdigest()[:16]} {reader.frames}"


def unread(db: Connection, model: str) -> dict[int, int]:
    """The documents that the model of this fingerprint has yet to read, with their lengths."""
    return dict(db.execute("SELECT id, length FROM documents WHERE suggested IS NOT ?", [model]))


def suggest(
    db: Connection, reader: Reader, model: str, progress: Callable[[int], object]
) -> Counter[str]:
    """Counts what was stored. An item that anyone has answered is never changed or removed.

    `model` is the reader's fingerprint.
    """
    lexicon = reader.load().lexicon
    records = ({"id": id, "text": store.text(db, id)} for id in unread(db, model))
    counts: Counter[str] = Counter()
    for batch in batches(reader.read_many(records, progress=progress), _SECONDS_BETWEEN_SAVES):
        with transaction(db):
            for reading in batch:
                stored = _store(db, reading, lexicon)
                db.execute("UPDATE documents SET suggested = ? WHERE id = ?", (model, reading.id))
                counts.update(["documents", *(f"{each.origin} {each.kind}s" for each in stored)])
    return counts


def suggestion(event: Event, base: int = 0) -> Answer:
    """`base` is where the text that was read starts in its document."""
    particles = filter(None, [event.particle])
    return Answer(
        "accepted",
        roles=tuple(Role(base + each.start, base + each.end, each.name) for each in event.roles),
        particles=tuple((base + each.start, base + each.end) for each in particles),
        figurative=event.figurative,
        negated=event.negated,
        modality=event.modality,
    )


def sample_objects(db: Connection, most: int) -> int:
    """Asks about at most so many sentences for each object, or all with 0. Gives how many in all.

    The choice is random but repeatable, and whatever someone has answered stays in it.
    """
    rows = db.execute(
        """SELECT items.id, label, digest, start,
        (SELECT max(start) FROM sentences s WHERE s.document = d.id AND s.start <= items.start),
        EXISTS (SELECT 1 FROM answers WHERE item = items.id AND answer IS NOT NULL)
        FROM items JOIN documents d ON d.id = document
        WHERE kind = 'object' AND origin != 'added'"""
    )
    by_object = defaultdict(list)
    for id, label, digest, start, sentence, answered in rows:
        lot = hashlib.blake2b(f"{digest.hex()} {sentence} {label}".encode(), digest_size=8).digest()
        by_object[label].append((not answered, lot, start, id))
    queues = []
    for mentions in by_object.values():
        taken: set[bytes] = set()
        for unanswered, lot, _, id in sorted(mentions):
            is_in = not (most and unanswered and (lot in taken or len(taken) >= most))
            taken.update([lot] * is_in)
            queues.append((store.OBJECTS if is_in else None, id))
    with transaction(db):
        db.executemany("UPDATE items SET queue = ?1 WHERE id = ?2 AND queue IS NOT ?1", queues)
    return sum(queue is not None for queue, _ in queues)


def _store(db: Connection, reading: Reading, lexicon: Lexicon) -> list[Item]:
    document = int(reading.id or 0)
    db.execute(
        """DELETE FROM items WHERE document = ? AND origin != 'added' AND NOT EXISTS
        (SELECT 1 FROM answers WHERE item = id AND answer IS NOT NULL)""",
        [document],
    )
    found = [*potential_frames(reading.text, lexicon), *_suggested(reading)]
    new = {_key(item): item for item in found}
    for id, old in store.items(db, "document = ?", [document]).items():
        # What one person had marked alone is now asked of everyone, on the same words.
        if (match := new.pop(_key(old), None)) and old.origin == "added":
            match.start, match.end, match.label = old.start, old.end, old.label
            match.lexical_unit = old.lexical_unit or match.lexical_unit
            store.update_item(db, id, match)
    stored = sorted(new.values(), key=lambda item: (item.start, item.origin != "suggested"))
    store.insert_items(db, document, stored)
    return stored


def _suggested(reading: Reading) -> Iterator[Item]:
    for event in reading.events:
        what = (event.trigger.start, event.trigger.end, event.frame)
        said = (event.lexical_unit, event.confidence, suggestion(event))
        yield Item("event", *what, "suggested", True, *said)
    for each in reading.objects:
        answer = Answer(each.use, typical=each.typical_use)
        place = (each.start, each.end, each.lemma[:200])
        yield Item("object", *place, "suggested", True, None, each.confidence, answer)


def _key(item: Item) -> tuple[int, str]:
    """A trigger is known by its first word and its frame, and an object by its last word."""
    return (item.start, item.label) if item.kind == "event" else (item.end, "")
