"""Bringing annotated files into a corpus, all or nothing."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import msgspec

from wherewithal.corpus import model, store
from wherewithal.corpus.database import Connection, transaction
from wherewithal.corpus.exchange import brat, framenet_in, json_lines
from wherewithal.corpus.model import Document
from wherewithal.errors import InputError
from wherewithal.formats import sources

_READERS = {".ann": (brat.read, "brat"), ".xml": (framenet_in.read, "framenet")}


def import_files(
    db: Connection, paths: Iterable[Path], *, layer: str | None, domain: str | None
) -> tuple[Counter[str], Counter[str]]:
    """Counts what came in, and what the files hold that a corpus has no place for.

    A document with the same text as one in the corpus adds its answers to that one.
    """
    counts: Counter[str] = Counter()
    unused: Counter[str] = Counter()
    with transaction(db):
        for path in paths:
            for document in _documents(path, layer, unused):
                document.domain = domain or document.domain
                try:
                    _check(document)
                    _merge(db, document, counts)
                except (InputError, msgspec.ValidationError, UnicodeError) as error:
                    raise InputError(f"{path}, document {document.name[:200]!r}: {error}") from None
    return counts, unused


def _documents(path: Path, layer: str | None, unused: Counter[str]) -> Iterator[Document]:
    if not path.exists():
        raise InputError(f"Cannot read {path}: there is no such file or folder.")
    root = path if path.is_dir() else None
    if path.suffix == ".txt" and path.with_suffix(".ann").exists():
        path = path.with_suffix(".ann")
    usable = False
    for file in sorted(path.rglob("[!.]*")) if root else [path]:
        if sources.suffix(file) in sources.JSON_SUFFIXES:
            usable = True
            yield from _renamed(json_lines.read(file), layer)
        elif file.suffix.lower() in _READERS:
            read, name = _READERS[file.suffix.lower()]
            for document in read(file, root, layer or name, unused):
                usable = True
                yield document
    if not usable:
        raise InputError(f"{path} holds no .jsonl export, brat .ann file or FrameNet full text.")


def _renamed(documents: Iterable[Document], layer: str | None) -> Iterator[Document]:
    seen: set[str] = set()
    for document in documents:
        for item in document.items if layer else ():
            seen.update(item.answers)
            if len(seen) > 1:
                names = ", ".join(sorted(seen))
                raise InputError(f"--layer names one layer, and this export has several: {names}.")
            item.answers = {str(layer): answer for answer in item.answers.values()}
        yield document


def _check(document: Document) -> None:
    # What a reader has built must meet the same bounds as a line of JSON.
    msgspec.json.decode(msgspec.json.encode(document), type=Document)
    edges = [*document.sentences, len(document.text)]
    if edges[0] != 0 or len(edges) < 2 or any(a >= b for a, b in pairwise(edges)):
        raise InputError("Its text is empty, or its sentences do not start in order from 0.")
    for item in document.items:
        for answer in (item.suggestion, *item.answers.values()):
            model.check(item, answer, len(document.text))


def _merge(db: Connection, document: Document, counts: Counter[str]) -> None:
    alike = store.same_wording(db, document.text)
    id = next((each for each in alike if store.text(db, each) == document.text), None)
    counts["new documents" if id is None else "known documents"] += 1
    id = id or store.insert_document(db, document)
    known = defaultdict[object, deque[tuple[int, model.Item]]](deque)
    for number, old in store.items(db, "document = ?", [id]).items():
        known[old.kind, old.start, old.end, old.label].append((number, old))
    for item in document.items:
        answers = dict(item.answers)
        if twins := known.get((item.kind, item.start, item.end, item.label)):
            number, own = twins.popleft()
        else:
            number, own = store.insert_items(db, id, [item]), item
            own.answers.clear()
        for layer, answer in answers.items():
            if own.answers.get(layer, answer) != answer:
                words = document.text[item.start : item.end]
                raise InputError(
                    f'{layer} already has another answer for "{words}" at {item.start}. '
                    "Import this work under another --layer."
                )
            if layer not in own.answers:
                store.put_answer(db, number, own, layer, answer)
                counts["answers"] += 1
