"""`wherewithal read`."""

import re
import sys
from contextlib import redirect_stdout
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from wherewithal.cli import answering, options
from wherewithal.cli.inputs import inputs
from wherewithal.formats import display
from wherewithal.formats.sources import Layout
from wherewithal.results import Reading

_ADDRESS = re.compile(r"auto|local|\S+:\d+|\w+://\S+")


class Command(TyperCommand):
    """Lets `--ray` stand without its address, which Typer cannot express."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        following = [*args[1:], ""]
        return super().parse_args(
            ctx,
            [
                "--ray=local" if each == "--ray" and not _ADDRESS.fullmatch(after) else each
                for each, after in zip(args, following, strict=False)
            ],
        )


def read(
    text: Annotated[str | None, typer.Argument(help="The text. Or use --file or a pipe.")] = None,
    files: options.FilesOption = None,
    column: options.ColumnOption = None,
    id_column: options.IdColumnOption = None,
    keep: options.KeepOption = None,
    sheet: options.SheetOption = None,
    lines: options.LinesOption = False,
    frames: options.FramesOption = "motion",
    as_json: options.JsonOption = False,
    destination: options.OutputOption = None,
    lexicon: options.LexiconOption = None,
    model: options.ModelOption = None,
    threads: options.ThreadsOption = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="[ADDRESS]", help="Run on a Ray cluster, or start one here."),
    ] = None,
) -> None:
    """Find the motion events of a text, and which of its objects are used."""
    from wherewithal.reading.reader import Reader

    layout = Layout(
        by_line=lines, column=column, id_column=id_column, keep=tuple(keep or ()), sheet=sheet
    )
    reader = Reader(model, lexicon=lexicon, frames=frames, threads=threads)
    call = answering.Call(
        inputs=inputs([] if text is None else [text], files, layout),
        kind=Reading,
        show=display.reading,
        as_json=as_json,
        destination=destination,
        others=[lexicon, reader.folder / "manifest.json"],
        settings=frames,
    )
    reader.load()
    if ray is None:
        answering.run(call, lambda items, on: reader.read_many(items, errors="keep", progress=on))
        return
    from wherewithal.integrations.ray import cluster, read_many

    # Ray prints its notices, and they must not get among the results.
    with redirect_stdout(sys.stderr), cluster(ray):
        answering.run(call, lambda items, _: read_many(reader, items), waits=True)
