"""`wherewithal data`: the corpora and the project's labels."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wherewithal.lexicon.motion import MOTION_FRAMES

if TYPE_CHECKING:
    from wherewithal.training.examples import Example

app = typer.Typer(no_args_is_help=True, help="Fetch corpora, and check and count labels.")

DataDirOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="WHEREWITHAL_DATA",
        help="The folder of the public corpora.",
        show_default="~/.cache/wherewithal/data",
    ),
]
LabelsOption = Annotated[Path, typer.Option(metavar="DIR", help="The folder of label files.")]
FileArgument = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A label file.")]


@app.command()
def fetch(data_dir: DataDirOption = None) -> None:
    """Download the public corpora that training needs, from their publishers."""
    from wherewithal.training.corpora import download
    from wherewithal.training.corpora.store import Corpora

    corpora = Corpora(data_dir)
    for name, url in download.SOURCES.items():
        if not corpora.find(name):
            print(f"Fetching {name} from {url}", file=sys.stderr)
            download.fetch(url, corpora.folder / "corpora" / name)
    print(corpora.folder)


@app.command()
def check(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Name each mistake in a label file by line, or count its labels."""
    from wherewithal.evaluation.counts import counts
    from wherewithal.training import datasets, instructions

    if file.absolute().parent.name == datasets.INSTRUCTIONS:
        _print_figures({"instructions": len(instructions.read(file))})
    else:
        _print_figures(counts(_examples(file, data_dir)))


@app.command()
def show(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Print a label file with its sentences and words in place of references and offsets."""
    from wherewithal.training import notation

    print(*notation.write(_examples(file, data_dir), quote=True), sep="\n")


@app.command()
def standoff(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Print a label file with offsets in place of other people's words."""
    from wherewithal.training import notation

    print(*notation.write(_examples(file, data_dir)), sep="\n")


@app.command()
def stats(labels: LabelsOption = Path("data"), data_dir: DataDirOption = None) -> None:
    """Count the labels, and measure their agreement with the second labelling."""
    from wherewithal.evaluation.agreement import agreement
    from wherewithal.evaluation.counts import counts
    from wherewithal.training import datasets, instructions
    from wherewithal.training.corpora.store import Corpora

    corpora = Corpora(data_dir)
    first = datasets.labelled(labels, corpora)
    _print_figures(counts(first))
    _print_figures({"instructions": len(instructions.read_folder(labels / datasets.INSTRUCTIONS))})
    if (labels / datasets.SECOND).is_dir():
        _print_figures(agreement(first, datasets.labelled(labels / datasets.SECOND, corpora)))


@app.command()
def frames() -> None:
    """List the motion frames, each with its core roles, other roles and words."""
    from wherewithal.reading.reader import Reader

    tables = Reader().load().lexicon.tables
    for frame in sorted(MOTION_FRAMES):
        roles, core = tables["roles"][frame], tables["core"][frame]
        units = [unit for unit, evoked in tables["units"].items() if frame in evoked]
        print(f"{frame}: {' '.join(roles[:core])}; {' '.join(roles[core:])}")
        print(f"    {', '.join(units)}")


def _examples(file: Path, data_dir: Path | None) -> list["Example"]:
    from wherewithal.training import notation
    from wherewithal.training.corpora.store import Corpora

    return notation.read(file, Corpora(data_dir))


def _print_figures(figures: Mapping[str, float | None]) -> None:
    for name, value in figures.items():
        print(f"{name}: {'undefined' if value is None else format(value, ',')}")
