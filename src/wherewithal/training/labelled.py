"""The one reader of labelled data: a user's records, a corpus, or the project's notation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from wherewithal.corpus import reviewed
from wherewithal.errors import DataError, InputError
from wherewithal.formats import output, sources
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.results import Failure
from wherewithal.training import datasets, notation, records
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example

T = TypeVar("T")

_LAYOUT = sources.Layout(by_line=True, keep=("all",))
_MOST_MISTAKES = 50


def read(paths: Sequence[Path], lexicon: Lexicon, corpora: Corpora) -> list[Example]:
    """A folder is one of label files, as the project's `data/` is.

    A record that does not say which layers are `complete` is taken for corrected output, so that a
    deleted event or object is a negative. That holds only for a layer which its file labels at all.
    """
    examples: list[Example] = []
    own = []
    for path in paths:
        if path.is_dir():
            examples += datasets.labelled(path, corpora)
        elif is_notation(path):
            examples += notation.read(path, corpora)
        else:
            own.append(path)
    for found in checked(own, lambda item, where: (where, *records.example(item, lexicon))):
        in_use = {
            layer for layer in ("events", "objects") if any(getattr(e, layer) for _, e, _ in found)
        }
        examples += [
            replace(each, where=where, complete=each.complete | (seeming & in_use))
            for where, each, seeming in found
        ]
    if not any(each.events or each.objects or each.complete for each in examples):
        raise DataError(
            f"There are no labels in {', '.join(map(str, paths))}. Of a corpus, only reviewed work "
            "counts."
        )
    return examples


def write(path: Path, examples: Iterable[Example]) -> None:
    with output.replacing([path]) as (draft,), output.text_file(draft) as stream:
        stream.writelines(lines(examples))


def lines(examples: Iterable[Example]) -> Iterator[str]:
    return (output.json_bytes(records.record(each)).decode() + "\n" for each in examples)


def checked(paths: Sequence[Path], parse: Callable[[Any, str], T]) -> list[list[T]]:
    """Each file's records, parsed. The error names every bad one by its line."""
    found: list[list[T]] = []
    mistakes = []
    for path in paths:
        found.append([])
        for where, item in items(path):
            try:
                if isinstance(item, Failure):
                    raise InputError(item.error)
                found[-1].append(parse(item, where))
            except InputError as error:
                mistakes.append(f"{where}: {error}")
    if mistakes:
        count = f"{len(mistakes):,} record{'s have' if mistakes[1:] else ' has'} bad labels"
        count += f", starting with these {_MOST_MISTAKES}:" if mistakes[_MOST_MISTAKES:] else ":"
        raise DataError("\n".join([count, *mistakes[:_MOST_MISTAKES]]))
    return found


def items(path: Path) -> Iterator[tuple[str, Any]]:
    """A file's records, each with where it stands."""
    if path.is_file() and reviewed.is_corpus(path):
        yield from ((f"{path}, {each['id']}", each) for each in reviewed.records(path))
        return
    sources.files([path], print)
    for entry in sources.entries(path, _LAYOUT):
        is_row = isinstance(entry.item, dict)
        yield entry.where, {**entry.kept, **entry.item} if is_row else entry.item


def is_notation(path: Path) -> bool:
    if path.suffix.lower() != ".txt":
        return False
    lines = (item["text"] for _, item in items(path) if isinstance(item, dict))
    return next((each for each in lines if each[0] != "#"), "").startswith(("labels:", "T ", "@"))
