"""`Reader`: texts in, readings out."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, overload

from wherewithal.errors import InputError
from wherewithal.reading.pipeline import Pipeline
from wherewithal.results import Failure, Reading, RecordId
from wherewithal.runtime.lazy import AnyPath, ModelUser

Frames = Literal["motion", "all"]
Item = str | Mapping[str, Any]


class Reader(ModelUser):
    """Finds events and object uses in English text.

    `model` is a folder that `wherewithal train` wrote, by default the shipped model. `lexicon`
    is a file of your own objects. `threads` defaults to the cores that the process may use, up to
    eight. Threads can share a reader, and it can be pickled or forked into a child process.
    """

    def __init__(
        self,
        model: AnyPath | None = None,
        *,
        lexicon: AnyPath | None = None,
        frames: Frames = "motion",
        threads: int | None = None,
    ) -> None:
        if frames not in ("motion", "all"):
            raise InputError(f'frames is "motion" or "all", not {frames!r}.')
        if threads is not None and threads < 1:
            raise InputError(f"threads must be at least 1, not {threads}.")
        super().__init__(model, lexicon=lexicon)
        self.frames = frames
        self.threads = threads

    def read(
        self,
        text: str,
        *,
        id: RecordId = None,
        triggers: Sequence[Mapping[str, Any]] | None = None,
        objects: Sequence[Mapping[str, Any]] | None = None,
    ) -> Reading:
        """Reads one text. Raises `InputError` if it cannot be read as given.

        Where `triggers` or `objects` are given, as `{"start", "end"}`, exactly those are analysed.
        A trigger may also name its `"frame"`.
        """
        item = {"text": text, "id": id, "triggers": triggers, "objects": objects}
        (reading,) = self.read_many([item])
        return reading

    @overload
    def read_many(
        self,
        items: Iterable[Item],
        *,
        errors: Literal["raise"] = ...,
        progress: Callable[[int], object] | None = ...,
    ) -> Iterator[Reading]: ...

    @overload
    def read_many(
        self,
        items: Iterable[Item | Failure],
        *,
        errors: Literal["keep"],
        progress: Callable[[int], object] | None = ...,
    ) -> Iterator[Reading | Failure]: ...

    def read_many(
        self,
        items: Iterable[Item | Failure],
        *,
        errors: Literal["raise", "keep"] = "raise",
        progress: Callable[[int], object] | None = None,
    ) -> Iterator[Reading | Failure]:
        """Lazily reads texts, or mappings with `text` and the arguments of `read`, in order.

        A bad item raises `InputError` once those before it are out. With `errors="keep"` it gives
        a `Failure` in its place. `progress` is called with each count of characters read.
        """
        if isinstance(items, str | bytes | Mapping):
            raise InputError("read_many takes several texts, such as a list. For one, call read.")
        if errors not in ("raise", "keep"):
            raise InputError(f'errors is "raise" or "keep", not {errors!r}.')
        pipeline = Pipeline(self.load(), self.frames == "all", self.threads or cores(), progress)
        results = pipeline.run(items)
        return results if errors == "keep" else map(_raising, results)


def _raising(result: Reading | Failure) -> Reading:
    if isinstance(result, Failure):
        raise InputError(result.error)
    return result


def cores() -> int:
    """Those that the process may use, up to eight."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, 8)
