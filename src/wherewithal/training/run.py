"""A whole training run: from corpora and a base model to a model folder."""

import gc
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from wherewithal.errors import InputError
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.runtime import manifest
from wherewithal.training import datasets, export
from wherewithal.training.calibration import calibrate
from wherewithal.training.compile import compile_lexicon
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.credits import credits
from wherewithal.training.loop import Course, Loss, fit
from wherewithal.training.losses import losses, weighted
from wherewithal.training.network.network import Network
from wherewithal.training.optimiser import optimiser
from wherewithal.training.pretrained import from_pretrained
from wherewithal.training.recipe import Recipe
from wherewithal.training.resuming import Bookmark, fingerprint
from wherewithal.training.sampling import batches
from wherewithal.training.targets import Target

_SECONDS_BETWEEN_MODELS = 300


def train(
    *,
    output: Path,
    base: str | None,
    layers: int | None,
    corpora: Corpora,
    labels: Path,
    recipe: Recipe,
    say: Callable[[str], object],
) -> None:
    """`base` is a model's folder, a pretrained BERT encoder, or None for the shipped model.

    The output is a usable model from the fifth minute on, and the same call resumes a killed run.
    """
    base = base or str(manifest.SHIPPED)
    texts = [path.read_bytes() for path in sorted(labels.rglob("*.txt"))]
    bookmark = Bookmark(output, fingerprint([base, layers, recipe, texts]), say)
    torch.manual_seed(recipe.seed)
    data = datasets.load(corpora, labels)
    network, about = _start(base, layers, compile_lexicon(corpora, data))
    # Otherwise each full collection walks the millions of objects that the corpora hold.
    gc.freeze()

    def batch_losses(batch: Sequence[Target]) -> tuple[Tensor, dict[str, Loss]]:
        found = losses(network, batch)
        return weighted(found) / recipe.batch_pieces, found

    course = Course(
        module=network,
        optimiser=lambda: optimiser(network, recipe),
        batches=batches(data, network, recipe.mix, recipe.batch_pieces, random.Random(recipe.seed)),
        losses=batch_losses,
        size=lambda batch: len(batch) * len(batch[0].sentence.pieces),
        total=recipe.pieces,
        minutes=recipe.minutes,
        batches_per_step=recipe.batches_per_step,
        warm_up=100,
        cool_down=recipe.cool_down,
        largest_gradient=5,
        seed=recipe.seed,
    )
    saved = time.monotonic()
    for progress in fit(course, bookmark):
        say(str(progress))
        if progress.done == 1:
            calibrate(network, data.instructions)
        elif time.monotonic() - saved < _SECONDS_BETWEEN_MODELS:
            continue
        runs = [*about["runs"], asdict(recipe) | progress.spent()]
        with bookmark.staging(manifest.NAME) as folder:
            export.save(
                network, folder, {"base": about["base"], "runs": runs, "data": credits(data)}
            )
        saved = time.monotonic()
    bookmark.finish()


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
