"""A whole corpus as JSON Lines: a document a line, with its suggestions and every layer."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from wherewithal.corpus.model import FORMAT_VERSION, Document
from wherewithal.errors import InputError
from wherewithal.formats import output, sources
from wherewithal.results import Failure

_VERSION = "corpus_format"


def write(documents: Iterable[Document], path: Path) -> None:
    with output.replacing([path]) as (draft,), draft.open("wb") as file:
        for document in documents:
            line = output.one_line(msgspec.json.encode(document).decode())
            file.write(line.encode() + b"\n")


def is_export(path: Path) -> bool:
    if sources.suffix(path) not in sources.JSON_SUFFIXES or not path.is_file():
        return False
    first = next(sources.entries(path), None)
    return bool(first and isinstance(first.item, dict) and _VERSION in first.item)


def read(path: Path) -> Iterator[Document]:
    for entry in sources.entries(path):
        try:
            yield _document(entry.item)
        except (InputError, msgspec.ValidationError, UnicodeError) as error:
            raise InputError(f"{entry.where}: {error}") from None


def _document(item: object) -> Document:
    if isinstance(item, Failure):
        raise InputError(item.error)
    if not isinstance(item, dict) or _VERSION not in item:
        raise InputError("This is not a line of `corpus export`. For plain records, use `add`.")
    if item[_VERSION] != FORMAT_VERSION:
        raise InputError(
            f"It has format version {item[_VERSION]}, and this release reads version "
            f"{FORMAT_VERSION}. Upgrade wherewithal."
        )
    return msgspec.convert(item, Document)
