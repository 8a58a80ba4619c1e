"""What the formats with a file for each document share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wherewithal.corpus.model import Answer, Item, Kind
from wherewithal.errors import InputError

_UNSAFE = re.compile(r"[^\w.-]+")


class FileNames:
    """Names that are safe on any system, and differ in more than their letter case."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], int] = {}

    def new(self, name: str, folder: str = "") -> str:
        chosen = first = safe(re.sub(r"\.(txt|html?|md)$", "", name))
        while (folder.lower(), chosen.lower()) in self._counts:
            self._counts[folder.lower(), first.lower()] += 1
            chosen = f"{first}-{self._counts[folder.lower(), first.lower()]}"
        self._counts[folder.lower(), chosen.lower()] = 1
        return chosen


def safe(name: str) -> str:
    plain = re.sub(r"\.{2,}", ".", _UNSAFE.sub("_", name)).encode()[-100:]
    return plain.decode(errors="ignore").strip("._") or "document"


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Gives a draft, which takes the path once it is whole."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} is not an empty folder. Choose another --output.")
    if not path.absolute().parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    with TemporaryDirectory(prefix=".draft", dir=path.resolve().parent) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        yield draft
        draft.replace(path.resolve())


def item(kind: Kind, span: tuple[int, int], label: str, answer: Answer, layer: str | None) -> Item:
    """An item that a file gives. With no layer, its answer is only a suggestion."""
    if layer is None:
        return Item(kind, *span, label, "suggested", True, suggestion=answer)
    return Item(kind, *span, label, "added", False, answers={layer: answer})
