"""The command line."""

import os
import sys
from typing import Annotated

import typer

from wherewithal import __version__
from wherewithal.cli import data, ground, read, train
from wherewithal.errors import WherewithalError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(read.read)
app.command()(ground.ground)
app.command()(ground.functions)
app.command()(ground.cloze)
app.command()(train.train)
app.command()(train.evaluate)
app.add_typer(data.app, name="data")

_TRAINING_PACKAGES = {"torch", "onnx", "safetensors", "huggingface_hub"}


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
        app()
    except (WherewithalError, OSError) as error:
        _stop(str(error))
    except ModuleNotFoundError as error:
        if error.name not in _TRAINING_PACKAGES:
            raise
        _stop(f"This command needs {error.name}. In the checkout, run: pip install '.[train]'")


def _stop(message: str) -> None:
    print(f"wherewithal: {message}", file=sys.stderr)
    sys.exit(2)
