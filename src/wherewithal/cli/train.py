"""`wherewithal train`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wherewithal.cli.data import DataDirOption
from wherewithal.errors import InputError
from wherewithal.training.recipe import Recipe, Tuning


def _by_kind(name: str) -> str:
    return f"{getattr(Tuning, name)} with --file, else {getattr(Recipe, name)}"


def train(
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the model.")],
    files: Annotated[
        list[Path] | None,
        typer.Option("--file", metavar="PATH", help="Your labelled records or corpus. Repeatable."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            "--from",
            "--base",
            metavar="MODEL",
            help="`shipped` or a model's folder. Without --file, also a BERT encoder.",
            show_default="shipped",
        ),
    ] = None,
    epochs: Annotated[
        float | None,
        typer.Option(min=0.01, help="Passes over --file.", show_default="12, fewer if it is large"),
    ] = None,
    hold_back: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=0.9,
            help="The share of --file that only measures.",
            show_default=str(Tuning.hold_back),
        ),
    ] = None,
    rehearsal: Annotated[
        float | None,
        typer.Option(
            min=0,
            help="With --file, how hard the model is held to what it knew.",
            show_default=str(Tuning.rehearsal),
        ),
    ] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="End sooner, by time.")] = None,
    rate: Annotated[
        float | None,
        typer.Option(min=0, help="The top layer's rate.", show_default=_by_kind("rate")),
    ] = None,
    head_rate: Annotated[
        float | None,
        typer.Option(min=0, help="The heads' rate.", show_default=_by_kind("head_rate")),
    ] = None,
    cool_down: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the run over which rates fall to 0.")
    ] = Recipe.cool_down,
    frozen_layers: Annotated[
        int, typer.Option(min=0, help="Lower layers to leave as they are.")
    ] = Recipe.frozen_layers,
    seed: int = Recipe.seed,
    labels: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Without --file: the label files.", show_default="data"),
    ] = None,
    layers: Annotated[
        int | None, typer.Option(min=1, help="Keep only a BERT encoder's first layers.")
    ] = None,
    pieces: Annotated[
        int | None,
        typer.Option(
            min=1, help="Without --file: word pieces to train on.", show_default=str(Recipe.pieces)
        ),
    ] = None,
    mix: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SOURCE=SHARE", help="full_text, exemplars, events, objects, instructions."
        ),
    ] = None,
    data_dir: DataDirOption = None,
) -> None:
    """Fine-tune a model on your labels, or train on the project's. Needs the `train` extra.

    The same command resumes a run that was killed.
    """
    from wherewithal.runtime.manifest import SHIPPED
    from wherewithal.training import own_run, run
    from wherewithal.training.corpora.store import Corpora

    base = None if base == "shipped" else base
    shared = _given(minutes=minutes, rate=rate, head_rate=head_rate, seed=seed)
    shared |= {"cool_down": cool_down, "frozen_layers": frozen_layers}
    own = _given(epochs=epochs, hold_back=hold_back, rehearsal=rehearsal)
    projects = _given(labels=labels, layers=layers, pieces=pieces, mix=mix or None)
    if wrong := projects if files else own:
        option = next(iter(wrong)).replace("_", "-")
        raise InputError(f"--{option} is for a run {'without' if files else 'with'} --file.")
    if files:
        report = own_run.train(
            output=output,
            start=Path(base) if base else SHIPPED,
            files=files,
            corpora=Corpora(data_dir),
            settings=Tuning(**shared, **own),
            say=say,
        )
        print(report)
    else:
        run.train(
            output=output,
            base=base,
            layers=layers,
            corpora=Corpora(data_dir),
            labels=labels or Path("data"),
            recipe=Recipe(**shared, **_given(pieces=pieces), mix=_shares(mix or [])),
            say=say,
        )
    folder = shlex.quote(str(output))
    say(f"The model is in {output}. Use it with: wherewithal read --model {folder}")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _shares(settings: list[str]) -> dict[str, float]:
    shares = Recipe().mix
    for setting in settings:
        name, _, share = setting.partition("=")
        if name not in shares or not share.replace(".", "", 1).isdecimal():
            raise InputError(f"--mix takes SOURCE=SHARE, for {', '.join(shares)}; not {setting}.")
        shares[name] = float(share)
    return shares
