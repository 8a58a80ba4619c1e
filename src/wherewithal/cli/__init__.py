"""The command line."""

import os
import sys
from typing import Annotated

import typer

from wherewithal import __version__, extras
from wherewithal.cli import corpus, data, evaluate, ground, papers, read, serve, train
from wherewithal.errors import WherewithalError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(cls=read.Command)(read.read)
app.command()(ground.ground)
app.command()(ground.functions)
app.command()(ground.cloze)
app.command()(serve.serve)
app.add_typer(corpus.app, name="corpus")
app.command()(train.train)
app.command()(evaluate.evaluate)
app.add_typer(data.app, name="data")
app.add_typer(papers.app, name="papers")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wherewithal {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Read English about the physical world, offline: what moves, and what objects are for."""


def main() -> None:
    """Exit status: 0 done, 1 some records failed, 2 unusable call."""
    # Nothing here needs NumPy's own threads, and starting them takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with extras.named():
            app()
    except (WherewithalError, OSError) as error:
        print(f"wherewithal: {error}", file=sys.stderr)
        sys.exit(2)
