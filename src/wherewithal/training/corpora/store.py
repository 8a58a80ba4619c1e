"""Where the corpora are, how to get them, and a cache of what is slow to parse."""

import os
import pickle
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TypeVar, cast

from wherewithal.errors import DataError
from wherewithal.training.corpora import framenet, plain
from wherewithal.training.examples import Example

T = TypeVar("T")

# Raise this when a reader's output changes.
_CACHE_VERSION = 2


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "wherewithal")


class Corpora:
    """The public corpora under one folder, laid out as NLTK does: `corpora/NAME`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder() / "data"

    def find(self, name: str) -> Path | None:
        return next(filter(Path.is_dir, (self.folder / "corpora" / name, self.folder / name)), None)

    def path(self, name: str) -> Path:
        if path := self.find(name):
            return path
        raise DataError(
            f"The corpus {name} is not in {self.folder}. Run `wherewithal data fetch`, "
            "or name a folder that holds it with --data-dir."
        )

    @cached_property
    def frames(self) -> dict[str, framenet.FrameEntry]:
        return self._cached("frames", "framenet_v17", framenet.frames)

    @cached_property
    def documents(self) -> dict[str, list[Example]]:
        return self._cached("documents", "framenet_v17", framenet.documents)

    @cached_property
    def exemplars(self) -> list[Example]:
        return self._cached("exemplars", "framenet_v17", framenet.exemplars)

    @cached_property
    def sentences(self) -> dict[str, str]:
        """Every sentence that a stand-off label can cite, by its reference."""
        return (
            self._cached("sentences", "framenet_v17", lambda _: self._framenet_sentences())
            | self._cached("sentences", "masc_tagged", plain.masc)
            | self._cached("sentences", "semcor", plain.semcor)
            | self._cached("sentences", "webtext", plain.webtext)
        )

    def _framenet_sentences(self) -> dict[str, str]:
        examples = chain(self.exemplars, *self.documents.values())
        return {example.reference: example.text for example in examples if example.reference}

    def _cached(self, part: str, name: str, read: Callable[[Path], T]) -> T:
        source = self.path(name)
        stamp = f"{_CACHE_VERSION}-{source.stat().st_mtime_ns}"
        cache = cache_folder() / f"{name}-{part}-{stamp}.pickle"
        if not cache.exists():
            cache.parent.mkdir(parents=True, exist_ok=True)
            partial = cache.with_suffix(f".{os.getpid()}")
            partial.write_bytes(pickle.dumps(read(source)))
            partial.replace(cache)
        return cast(T, pickle.loads(cache.read_bytes()))
