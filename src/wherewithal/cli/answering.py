"""What the commands that answer records share: their options, their input and their output."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from wherewithal import fields
from wherewithal.cli.progress import ProgressBar
from wherewithal.errors import InputError
from wherewithal.formats import display, output, sources
from wherewithal.formats.bursts import bursts
from wherewithal.formats.sources import Entry
from wherewithal.results import Failure, Result

R = TypeVar("R", bound=Result)

FilesOption = Annotated[
    list[Path] | None,
    typer.Option("--file", metavar="PATH", help="A .txt or .jsonl file. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON line for each record.")]
OutputOption = Annotated[
    Path | None, typer.Option("--output", metavar="PATH", help="Write to a .jsonl or .txt file.")
]
ModelOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A model's folder, in place of the shipped one.")
]
LexiconOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", envvar="WHEREWITHAL_LEXICON", help="Your own objects, in YAML."),
]

# Takes items and a counter of characters read. Gives one result for each item, in order.
Answer = Callable[[Iterable[Any], Callable[[int], object]], Iterable[R | Failure]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """`main` is the field that a bare text fills. `others` are further files that are read."""

    main: str
    texts: Sequence[Any]
    files: Sequence[Path]
    by_line: bool = True
    as_json: bool
    destination: Path | None
    others: Sequence[Path | None] = ()


def one_by_one(answer: Callable[[Any], R]) -> Answer[R]:
    def each(items: Iterable[Any], _: object) -> Iterator[R | Failure]:
        for item in items:
            try:
                yield item if isinstance(item, Failure) else answer(item)
            except InputError as error:
                yield Failure(fields.id_of(item), str(error))

    return each


def run(call: Call, answer: Answer[R], show: Callable[[R, display.Painter], str]) -> None:
    """Answers every record. Exits 1 if some failed."""
    groups = _groups(call)
    as_json = call.as_json
    if call.destination:
        piped = [] if call.files or call.texts else list(Path("/dev").glob("stdin"))
        read = [*call.files, *piped, *(each for each in call.others if each and each.exists())]
        output.check(call.destination, read, as_json=as_json)
        as_json = as_json or call.destination.suffix.lower() in sources.JSON_SUFFIXES
    failed = total = 0
    size = sum(path.stat().st_size for path in call.files)
    with output.opened(call.destination) as stream, ProgressBar(size) as bar:
        on_screen = stream.isatty()
        painter = display.Painter(on_screen and not os.environ.get("NO_COLOR"))
        for group in groups:
            for result in _results(group, answer, bar):
                total += 1
                if on_screen or isinstance(result, Failure):
                    bar.hide()
                if isinstance(result, Failure):
                    failed += 1
                    print(display.printable(result.error), file=sys.stderr)
                if as_json:
                    stream.write(output.json_line(result))
                elif not isinstance(result, Failure):
                    stream.write(show(result, painter))
            stream.flush()
    if failed:
        if total > 1:
            print(f"{failed:,} of {total:,} records failed.", file=sys.stderr)
        raise typer.Exit(1)


def _groups(call: Call) -> Iterable[Iterable[Entry]]:
    """The records, in groups that can be answered without waiting for more input."""
    if call.texts and call.files:
        raise InputError(f"Give the {call.main} or --file, not both.")
    for text in call.texts:
        if isinstance(text, str) and os.path.isfile(text) and Path(text).suffix:
            raise InputError(f"{text} is a file. To read it, use --file {text}")
    if call.texts:
        return [[Entry(text, "", 0) for text in call.texts]]
    for path in call.files:
        sources.check(path)
    main = call.main if call.by_line else None
    if call.files:
        return [chain.from_iterable(sources.entries(path, main) for path in call.files)]
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(f"Nothing to read. Give the {call.main}, --file PATH, or pipe it in.")
    return bursts(sources.entries(None, main))


def _results(
    entries: Iterable[Entry], answer: Answer[R], bar: ProgressBar
) -> Iterator[R | Failure]:
    """Each entry's result. A failure says where its record stands."""
    waiting: deque[Entry] = deque()

    def items() -> Iterator[Any]:
        for entry in entries:
            waiting.append(entry)
            yield entry.item

    for result in answer(items(), bar.advance):
        entry = waiting.popleft()
        bar.finish_record(entry.size)
        if isinstance(result, Failure) and entry.where:
            yield Failure(result.id, f"{entry.where}: {result.error}")
        else:
            yield result
