"""A whole training run: from corpora and a base model to a model folder."""

import gc
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from wherewithal.errors import InputError
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.runtime import manifest
from wherewithal.training import datasets, export
from wherewithal.training.calibration import calibrate
from wherewithal.training.compile import compile_lexicon
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.credits import credits
from wherewithal.training.loop import Progress, fit
from wherewithal.training.network.network import Network
from wherewithal.training.pretrained import from_pretrained
from wherewithal.training.recipe import Recipe

_SECONDS_BETWEEN_SAVES = 300


def train(
    *,
    output: Path,
    base: str | None,
    layers: int | None,
    corpora: Corpora,
    labels: Path,
    recipe: Recipe,
    report: Callable[[Progress], object],
) -> None:
    """`base` is a model's folder, a pretrained BERT encoder, or None for the shipped model.

    The output is a usable model from the first report on, so a run that is cut short loses little.
    """
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} is not an empty folder. Choose another --output.")
    torch.manual_seed(recipe.seed)
    data = datasets.load(corpora, labels)
    network, about = _start(base or str(manifest.SHIPPED), layers, compile_lexicon(corpora, data))
    # Otherwise each full collection walks the millions of objects that the corpora hold.
    gc.freeze()
    for progress in fit(network, data, recipe, _SECONDS_BETWEEN_SAVES):
        run = asdict(recipe) | {
            "pieces_seen": progress.pieces,
            "minutes_run": round(progress.minutes),
        }
        history = {"base": about["base"], "runs": [*about["runs"], run], "data": credits(data)}
        if progress.done == 1:
            calibrate(network, data.instructions)
        export.save(network, output, history)
        report(progress)


def _start(base: str, layers: int | None, lexicon: Lexicon) -> tuple[Network, dict[str, Any]]:
    if not (Path(base) / manifest.NAME).exists():
        return from_pretrained(base, lexicon, layers), {"base": base, "runs": []}
    if layers:
        raise InputError("--layers is for a pretrained encoder, not for a trained model.")
    network, about = export.load(Path(base))
    if (lexicon.roles, lexicon.job_ids) != (network.lexicon.roles, network.lexicon.job_ids):
        raise InputError(f"The model in {base} was trained on other frames or jobs than these.")
    network.lexicon = lexicon
    return network, about
