"""`wherewithal train` and `wherewithal evaluate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wherewithal.cli.data import DataDirOption, LabelsOption
from wherewithal.cli.options import ModelOption
from wherewithal.errors import InputError
from wherewithal.training.recipe import Recipe

if TYPE_CHECKING:
    from wherewithal.training.loop import Progress


def train(
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the model.")],
    base: Annotated[
        str | None,
        typer.Option(
            help="A model's folder, or a BERT encoder's name or folder.",
            show_default="the shipped model",
        ),
    ] = None,
    layers: Annotated[
        int | None, typer.Option(min=1, help="Keep only a BERT encoder's first layers.")
    ] = None,
    labels: LabelsOption = Path("data"),
    data_dir: DataDirOption = None,
    pieces: Annotated[int, typer.Option(min=1, help="Word pieces to train on.")] = Recipe.pieces,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="End sooner, by time.")] = None,
    mix: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SOURCE=SHARE", help="full_text, exemplars, events, objects, instructions."
        ),
    ] = None,
    rate: Annotated[float, typer.Option(min=0, help="The top layer's rate.")] = Recipe.rate,
    head_rate: Annotated[float, typer.Option(min=0, help="The heads' rate.")] = Recipe.head_rate,
    cool_down: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the run over which rates fall to 0.")
    ] = Recipe.cool_down,
    frozen_layers: Annotated[
        int, typer.Option(min=0, help="Lower layers to leave as they are.")
    ] = Recipe.frozen_layers,
    seed: int = Recipe.seed,
) -> None:
    """Train a model and export it to int8 ONNX. Needs the `train` extra."""
    from wherewithal.training import run
    from wherewithal.training.corpora.store import Corpora

    recipe = Recipe(
        pieces=pieces,
        minutes=minutes,
        mix=_shares(mix or []),
        rate=rate,
        head_rate=head_rate,
        cool_down=cool_down,
        frozen_layers=frozen_layers,
        seed=seed,
    )
    run.train(
        output=output,
        base=base,
        layers=layers,
        corpora=Corpora(data_dir),
        labels=labels,
        recipe=recipe,
        report=_report,
    )
    print(
        f"The model is in {output}. Use it with: wherewithal read --model {output}", file=sys.stderr
    )


def evaluate(
    model: ModelOption = None,
    labels: LabelsOption = Path("data"),
    data_dir: DataDirOption = None,
    record: Annotated[
        bool, typer.Option("--record", help="Store the scores in the model's manifest.")
    ] = False,
    card: Annotated[bool, typer.Option("--card", help="Print the model's card instead.")] = False,
) -> None:
    """Score a model on FrameNet's held-out documents and on the development split."""
    from wherewithal.evaluation import model_card, suites
    from wherewithal.runtime import manifest
    from wherewithal.training.corpora.store import Corpora

    folder = model or manifest.SHIPPED
    about = manifest.read(folder)
    if card:
        print(model_card.card(about, folder), end="")
        return
    scores = suites.scores(folder, Corpora(data_dir), labels)
    for suite, figures in scores.items():
        print(f"{suite}: " + ", ".join(f"{name} {value}" for name, value in figures.items()))
    if record:
        manifest.write(folder, about | {"scores": scores})


def _shares(settings: list[str]) -> dict[str, float]:
    shares = Recipe().mix
    for setting in settings:
        name, _, share = setting.partition("=")
        if name not in shares or not share.replace(".", "", 1).isdecimal():
            raise InputError(f"--mix takes SOURCE=SHARE, for {', '.join(shares)}; not {setting}.")
        shares[name] = float(share)
    return shares


def _report(progress: "Progress") -> None:
    losses = ", ".join(f"{name} {loss:.3f}" for name, loss in progress.losses.items())
    done = f"{progress.done:.0%}, {progress.pieces:,} pieces, {progress.minutes:.0f} min"
    print(f"{done}. Losses: {losses}", file=sys.stderr)
