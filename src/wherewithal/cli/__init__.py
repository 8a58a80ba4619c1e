"""The command line."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from wherewithal import __version__, extras
from wherewithal.errors import WherewithalError

# Each command's module, in which it is the function of its name or else a group called `app`.
_MODULES = {
    "read": "read",
    "ground": "ground",
    "functions": "ground",
    "cloze": "ground",
    "serve": "serve",
    "corpus": "corpus",
    "train": "train",
    "evaluate": "evaluate",
    "data": "data",
    "papers": "papers",
}


def main() -> None:
    """Exit status: 0 done, 1 some records failed, 2 unusable call."""
    # Nothing here needs NumPy's own threads, and starting them takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading makes many objects and no garbage, so the usual threshold would only cost time.
    gc.set_threshold(100_000)
    try:
        with extras.named():
            _app(sys.argv[1] if sys.argv[1:] else "")()
    except (WherewithalError, OSError) as error:
        print(f"wherewithal: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # This spares the interpreter's last collection a walk through the lexicon.
        gc.freeze()


def _app(asked: str) -> typer.Typer:
    """Only the command that is asked for is imported and built, which keeps its start short."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in [asked] if asked in _MODULES else _MODULES:
        module = import_module(f"{__name__}.{_MODULES[name]}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(cls=getattr(module, "Command", None))(getattr(module, name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wherewithal {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Read English about the physical world, offline: what moves, and what objects are for."""
