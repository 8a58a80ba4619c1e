"""`wherewithal read`."""

from typing import Annotated, Literal

import typer

from wherewithal.cli import answering
from wherewithal.cli.answering import (
    FilesOption,
    JsonOption,
    LexiconOption,
    ModelOption,
    OutputOption,
)
from wherewithal.formats import display


def read(
    text: Annotated[str | None, typer.Argument(help="The text. Or use --file or a pipe.")] = None,
    files: FilesOption = None,
    frames: Annotated[
        Literal["motion", "all"], typer.Option(help="Motion frames, or all of FrameNet's.")
    ] = "motion",
    lines: Annotated[
        bool, typer.Option("--lines", help="Read each line of a file or pipe as a record.")
    ] = False,
    as_json: JsonOption = False,
    destination: OutputOption = None,
    lexicon: LexiconOption = None,
    model: ModelOption = None,
    threads: Annotated[
        int | None, typer.Option(min=1, help="Cores to use.", show_default="all, up to 8")
    ] = None,
) -> None:
    """Find the motion events of a text, and which of its objects are used."""
    from wherewithal.reading.reader import Reader

    reader = Reader(model, lexicon=lexicon, frames=frames, threads=threads)
    reader.load()
    call = answering.Call(
        main="text",
        texts=[] if text is None else [text],
        files=files or [],
        by_line=lines,
        as_json=as_json,
        destination=destination,
        others=[lexicon],
    )
    answering.run(
        call,
        lambda items, progress: reader.read_many(items, errors="keep", progress=progress),
        display.reading,
    )
