"""The run that `read`, `ground`, `functions` and `cloze` share: records in, results out."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import typer

from wherewithal import __version__
from wherewithal.cli.inputs import Inputs
from wherewithal.cli.progress import ProgressBar
from wherewithal.errors import InputError
from wherewithal.formats import display, journal, output, sources
from wherewithal.formats.output import Output
from wherewithal.formats.sources import Entry
from wherewithal.formats.tables import Carried
from wherewithal.results import Failure, Result

# Takes items and a counter of characters read. Gives one result for each item, in order.
Answer = Callable[[Iterable[Any], Callable[[int], object]], Iterable[Result]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """`others` are further files that are read. With `settings`, they decide the results."""

    inputs: Inputs
    kind: type[Result]
    show: Callable[[Any, display.Painter], str]
    as_json: bool
    destination: Path | None
    others: Sequence[Path | None] = ()
    settings: object = None


@dataclass(slots=True)
class _Count:
    bar: ProgressBar
    total: int = 0
    failed: int = 0

    def add(self, entry: Entry, error: str | None) -> None:
        self.total += 1
        self.bar.finish_record(entry.size)
        if error is not None:
            self.failed += 1
            self.say(error)

    def say(self, message: str) -> None:
        self.bar.hide()
        print(display.printable(message), file=sys.stderr)


def run(call: Call, answer: Answer, *, waits: bool = False) -> None:
    """Answers every record. Exits 1 if some failed.

    A piped record is answered as soon as it comes, unless `answer` `waits` for many.
    """
    others = [path for path in call.others if path and path.is_file()]
    read = [*call.inputs.paths, *others]
    out = output.output(call.destination, call.kind, call.show, inputs=read, as_json=call.as_json)
    with ProgressBar(sources.size(call.inputs.files)) as bar:
        count = _Count(bar)
        if out.is_stream:
            groups = call.inputs.groups()
            _to_stream([chain.from_iterable(groups)] if waits else groups, answer, out, count)
        else:
            settings = repr((__version__, call.kind, call.settings, *map(Path.read_bytes, others)))
            _to_file(call.inputs, answer, out, count, settings)
    if call.inputs.files and not count.total:
        print("The input has no records.", file=sys.stderr)
    if count.failed:
        if count.total > 1:
            print(f"{count.failed:,} of {count.total:,} records failed.", file=sys.stderr)
        raise typer.Exit(1)


def _to_stream(
    groups: Iterable[Iterable[Entry]], answer: Answer, out: Output, count: _Count
) -> None:
    with out.stream() as stream:
        on_screen = stream.isatty()
        painter = display.Painter(on_screen and not os.environ.get("NO_COLOR"))
        for group in groups:
            for entry, result in _results(group, answer, count):
                if on_screen:
                    count.bar.hide()
                if out.format == "json":
                    stream.write(output.json_line(result, entry.kept).decode())
                elif not isinstance(result, Failure):
                    stream.write(out.show(result, painter))
            stream.flush()


def _to_file(inputs: Inputs, answer: Answer, out: Output, count: _Count, settings: str) -> None:
    path, *_ = out.paths().values()
    carried = Carried()

    def unanswered(entries: Iterable[Entry]) -> Iterator[Entry]:
        recalled = 0
        for entry in entries:
            if earlier := kept.recall(entry):
                recalled += 1
                carried.note(earlier["id"], entry.kept)
                count.add(entry, earlier.get("error"))
                continue
            if recalled:
                count.say(f"Resuming after {recalled:,} records.")
            recalled = 0
            yield entry

    try:
        with journal.opened(path.resolve(), settings) as kept:
            entries = unanswered(chain.from_iterable(inputs.groups(name_files=out.is_table)))
            for entry, result in _results(entries, answer, count):
                kept.add(entry, output.json_line(result, entry.kept))
                carried.note(result.id, entry.kept)
            if count.total == count.failed > 0 and path.exists():
                count.say(f"Nothing could be read, so {path} is left as it was.")
            else:
                names = [file.path.name for file in inputs.files]
                out.finish(kept, carried, names[0] if len(names) == 1 else path.stem)
    except OSError as error:
        resume = " Run the same command again to resume." if count.total else ""
        raise InputError(f"Cannot write {path}: {error.strerror or error}.{resume}") from error


def _results(
    entries: Iterable[Entry], answer: Answer, count: _Count
) -> Iterator[tuple[Entry, Result]]:
    """Each entry's result. A failure says where its record stands."""
    waiting: deque[Entry] = deque()

    def items() -> Iterator[Any]:
        for entry in entries:
            waiting.append(entry)
            yield entry.item

    for result in answer(items(), count.bar.advance):
        entry = waiting.popleft()
        if isinstance(result, Failure) and entry.where:
            result = Failure(result.id, f"{entry.where}: {result.error}")
        count.add(entry, result.error if isinstance(result, Failure) else None)
        yield entry, result
