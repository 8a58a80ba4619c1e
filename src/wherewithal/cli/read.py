"""`wherewithal read`."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from wherewithal.cli.progress import ProgressBar
from wherewithal.errors import InputError
from wherewithal.formats import display, output, sources
from wherewithal.formats.bursts import bursts
from wherewithal.formats.sources import Entry
from wherewithal.results import Failure, Reading

if TYPE_CHECKING:
    from wherewithal.reading.reader import Reader

ModelOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A model's folder, in place of the shipped one.")
]


def read(
    text: Annotated[str | None, typer.Argument(help="The text. Or use --file or a pipe.")] = None,
    files: Annotated[
        list[Path] | None,
        typer.Option("--file", metavar="PATH", help="A .txt or .jsonl file. Repeatable."),
    ] = None,
    frames: Annotated[
        Literal["motion", "all"], typer.Option(help="Motion frames, or all of FrameNet's.")
    ] = "motion",
    lines: Annotated[
        bool, typer.Option("--lines", help="Read each line of a text as a record.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON line for each record.")
    ] = False,
    destination: Annotated[
        Path | None,
        typer.Option("--output", metavar="PATH", help="Write to a .jsonl or .txt file."),
    ] = None,
    model: ModelOption = None,
    threads: Annotated[
        int | None, typer.Option(min=1, help="Cores to use.", show_default="all, up to 8")
    ] = None,
) -> None:
    """Find the motion events of a text, and which of its objects are used."""
    from wherewithal.reading.reader import Reader

    files = files or []
    groups = _groups(text, files, lines)
    if destination:
        piped = [] if files or text is not None else list(Path("/dev").glob("stdin"))
        output.check(destination, files + piped, as_json=as_json)
        as_json = as_json or destination.suffix.lower() in output.JSON_SUFFIXES
    reader = Reader(model, frames=frames, threads=threads)
    reader.load()
    failed = total = 0
    size = sum(path.stat().st_size for path in files)
    with output.opened(destination) as stream, ProgressBar(size) as bar:
        on_screen = stream.isatty()
        colour = on_screen and not os.environ.get("NO_COLOR")
        for group in groups:
            for result in _results(group, reader, bar):
                total += 1
                if on_screen or isinstance(result, Failure):
                    bar.hide()
                if isinstance(result, Failure):
                    failed += 1
                    print(display.printable(result.error), file=sys.stderr)
                if as_json:
                    stream.write(output.json_line(result))
                elif isinstance(result, Reading):
                    stream.write("\n" * (total > 1) + display.show(result, colour=colour))
            stream.flush()
    if failed:
        print(f"{failed:,} of {total:,} records failed.", file=sys.stderr)
        raise typer.Exit(1)


def _groups(text: str | None, files: list[Path], by_line: bool) -> Iterable[Iterable[Entry]]:
    """The records, in groups that can be read without waiting for more input."""
    if text is not None and files:
        raise InputError("Give a text or --file, not both.")
    if text is not None:
        if os.path.isfile(text) and Path(text).suffix:
            raise InputError(f"{text} is a file. To read it, use --file {text}")
        texts = filter(str.strip, text.splitlines()) if by_line else [text]
        return [[Entry(each, "the text", len(each)) for each in texts]]
    for path in files:
        sources.check(path)
    if files:
        return [chain.from_iterable(sources.entries(path, by_line=by_line) for path in files)]
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("Nothing to read. Give a text, --file PATH, or pipe text in.")
    return bursts(sources.entries(None, by_line=by_line))


def _results(
    entries: Iterable[Entry], reader: "Reader", bar: ProgressBar
) -> Iterator[Reading | Failure]:
    """Each entry's result. A failure says where its record stands."""
    waiting: deque[Entry] = deque()

    def items() -> Iterator[Any]:
        for entry in entries:
            waiting.append(entry)
            yield entry.item

    for result in reader.read_many(items(), errors="keep", progress=bar.advance):
        entry = waiting.popleft()
        if isinstance(result, Failure):
            bar.advance(entry.size, records=1)
            yield Failure(result.id, f"{entry.where}: {result.error}")
        else:
            bar.advance(entry.size - len(result.text), records=1)
            yield result
