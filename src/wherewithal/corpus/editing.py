"""An annotator's changes. Each is one transaction."""

from itertools import pairwise

from wherewithal.corpus import model, reference, store
from wherewithal.corpus.database import Connection, transaction
from wherewithal.corpus.model import Answer, Item
from wherewithal.corpus.views import item_of, stretch, version_of
from wherewithal.errors import ConflictError, InputError
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.reading.records import MAX_GIVEN_CHARACTERS
from wherewithal.text import Offsets, folded_words


def save(db: Connection, id: int, layer: str, answer: Answer | None, version: int) -> int:
    """`version` is the one that the answer was made from. None takes an answer back."""
    with transaction(db):
        document, item = item_of(db, id)
        if version_of(db, id, layer) != version:
            raise ConflictError("This item was changed elsewhere, as in another tab.")
        model.check(item, answer, _length(db, document))
        before = (each.roles for each in item.answers.values())
        # What was imported stands as it is, until its roles are changed.
        if answer and answer.roles and answer.roles not in before:
            _check_roles(item, answer)
        store.put_answer(db, id, item, layer, answer)
    return version + 1


def add_item(
    db: Connection, beside: int, span: Offsets, frame: str | None, lexicon: Lexicon
) -> int:
    """The item for some words in another item's document: an event, or with no frame an object.

    One that is new is asked of no one else, which would give its finder's answer away.
    """
    if frame is not None and frame not in reference.frames():
        raise InputError(f"FrameNet 1.7 has no frame {frame[:60]!r}.")
    with transaction(db):
        document, _ = item_of(db, beside)
        item = Item("event" if frame else "object", *span, frame or "", "added", False)
        model.check(item, None, _length(db, document))
        if span[1] - span[0] > MAX_GIVEN_CHARACTERS:
            raise InputError(f"Select at most {MAX_GIVEN_CHARACTERS} characters.")
        base, text = stretch(db, document, *span)
        if not (words := folded_words(text[span[0] - base : span[1] - base])[1]):
            raise InputError("Select a word.")
        if frame:
            units = (c.lexical_unit for c in lexicon.candidates(words, 0, 0) if c.frame == frame)
            item.lexical_unit = next(units, None) or lexicon.unit_name(words, "v")
        else:
            item.label = lexicon.unit_name(words, "n").removesuffix(".n")
        for id, other in store.items(db, "document = ? AND start = ?", (document, span[0])).items():
            if (other.kind, other.end, other.label) == (item.kind, item.end, item.label):
                return id
        return store.insert_items(db, document, [item])


def _check_roles(item: Item, answer: Answer) -> None:
    roles = sorted(role for role in answer.roles or () if role.rank == 1)
    for a, b in pairwise(roles):
        if b.start < a.end:
            raise InputError(f"{a.name} and {b.name} overlap, which the roles of one event cannot.")
    frame = reference.frames().get(item.label)
    for role in roles:
        if not frame or role.name not in frame.roles:
            raise InputError(f"{item.label} has no role {role.name}.")


def _length(db: Connection, document: int) -> int:
    return int(db.execute("SELECT length FROM documents WHERE id = ?", [document]).fetchone()[0])
