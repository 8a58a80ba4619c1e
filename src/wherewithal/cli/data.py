"""`wherewithal data`: the corpora and the project's labels."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wherewithal.errors import InputError
from wherewithal.lexicon.motion import MOTION_FRAMES

if TYPE_CHECKING:
    from wherewithal.training.examples import Example

app = typer.Typer(help="List and fetch corpora, and check and count labels.")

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


@app.callback(invoke_without_command=True)
def _by_default(context: typer.Context, data_dir: DataDirOption = None) -> None:
    if context.invoked_subcommand is None:
        listing(data_dir)
    elif getattr(context.get_parameter_source("data_dir"), "name", "") == "COMMANDLINE":
        raise InputError(f"Put --data-dir after `{context.invoked_subcommand}`.")


@app.command("list")
def listing(data_dir: DataDirOption = None) -> None:
    """List the public corpora, with licence and size. `wherewithal data` alone does the same."""
    from wherewithal.evaluation.reports import table
    from wherewithal.training.corpora.catalogue import CORPORA
    from wherewithal.training.corpora.store import Corpora

    corpora = Corpora(data_dir)
    rows = [
        (name, each.title, each.licence, each.megabytes, "yes" if corpora.find(name) else "no")
        for name, each in CORPORA.items()
    ]
    print(table(("Name", "Corpus", "Licence", "MB unpacked", "Here"), rows))
    print(f"\nThe folder is {corpora.folder}. `wherewithal data fetch` gets what it lacks.")


@app.command()
def fetch(
    names: Annotated[list[str] | None, typer.Argument(show_default="all")] = None,
    data_dir: DataDirOption = None,
) -> None:
    """Download public corpora from their publishers, and check those that are here already."""
    from wherewithal.training.corpora import download
    from wherewithal.training.corpora.catalogue import CORPORA, checksum
    from wherewithal.training.corpora.store import Corpora

    if unknown := set(names or ()) - CORPORA.keys():
        raise InputError(f"There is no corpus {min(unknown)}. There are: {', '.join(CORPORA)}.")
    corpora = Corpora(data_dir)
    for name in names or CORPORA:
        corpus = CORPORA[name]
        if not (folder := corpora.find(name)):
            print(f"Fetching {name} ({corpus.licence}) from {corpus.url}", file=sys.stderr)
            download.fetch(corpus, corpora.folder / "corpora" / name)
        elif checksum(folder, corpus.files) == corpus.checksum:
            print(f"{name} is here, and its checksum is right.", file=sys.stderr)
        else:
            advice = "Stand-off labels may not fit it. To fetch it anew, move it away."
            print(f"{folder} differs from the published {name}. {advice}", file=sys.stderr)
    print(corpora.folder)


@app.command()
def check(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Name each mistake in a label file by line, or count its labels."""
    from wherewithal.evaluation.counts import counts
    from wherewithal.reading.reader import Reader
    from wherewithal.training import datasets, instructions, labelled
    from wherewithal.training.corpora.store import Corpora

    if file.absolute().parent.name == datasets.INSTRUCTIONS:
        _print_figures({"instructions": len(instructions.read(file))})
    else:
        lexicon = Reader().load().lexicon
        _print_figures(counts(labelled.read([file], lexicon, Corpora(data_dir))))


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


@app.command()
def rehearsal(labels: LabelsOption = Path("data"), data_dir: DataDirOption = None) -> None:
    """Print the sample of the project's sentences that fine-tuning rehearses."""
    from wherewithal.training import datasets
    from wherewithal.training.corpora.store import Corpora
    from wherewithal.training.rehearsal import sample

    print(*sample(datasets.load(Corpora(data_dir), labels)), sep="\n")


def _examples(file: Path, data_dir: Path | None) -> list["Example"]:
    from wherewithal.training import notation
    from wherewithal.training.corpora.store import Corpora

    return notation.read(file, Corpora(data_dir))


def _print_figures(figures: Mapping[str, float | None]) -> None:
    for name, value in figures.items():
        print(f"{name}: {'undefined' if value is None else format(value, ',')}")
