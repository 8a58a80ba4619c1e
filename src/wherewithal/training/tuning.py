"""Fine-tunes a model on a user's own labels. It needs no corpus and no checkout."""

import copy
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.runtime.inputs import Sentence
from wherewithal.training import export, rehearsal
from wherewithal.training.compile import unit_pairs
from wherewithal.training.examples import Example
from wherewithal.training.loop import Course, Loss, best_device, fit
from wherewithal.training.losses import losses, weighted
from wherewithal.training.network.network import Network
from wherewithal.training.optimiser import optimiser
from wherewithal.training.recipe import Tuning
from wherewithal.training.resuming import Bookmark
from wherewithal.training.sampling import roughened
from wherewithal.training.targets import Target, target

# By default a run sees about so many of the user's pieces, within these numbers of epochs.
_PIECES = 50_000
_LEAST_EPOCHS, _MOST_EPOCHS = 3, 12
_LEAST_STEPS = 40
_OWN_PIECES_PER_STEP = 160
_REHEARSED_PIECES_PER_STEP = 240

# The user's sentences in groups of one length, or sentences to rehearse.
_Batch = tuple[list[list[Target]], list[Sentence]]


def tune(
    start: Path,
    examples: Sequence[Example],
    settings: Tuning,
    bookmark: Bookmark,
    say: Callable[[str], object],
) -> tuple[Network, dict[str, Any]]:
    """The trained network, and its manifest. Each example must fit one window."""
    (network, about), (old, _) = export.load(start), export.load(start)
    old.requires_grad_(False).to(best_device()).eval()
    network.lexicon = _with_units(old.lexicon, examples)
    made = (target(each, network.pieces, network.lexicon) for each in examples)
    pieces = sum(len(each.sentence.pieces) for each in made)
    epochs = settings.epochs or min(max(_PIECES / pieces, _LEAST_EPOCHS), _MOST_EPOCHS)
    least = 1 if settings.epochs else _LEAST_STEPS * _OWN_PIECES_PER_STEP

    def batch_losses(batch: _Batch) -> tuple[Tensor, dict[str, Loss]]:
        groups, rehearsed = batch
        if rehearsed:
            drift = rehearsal.loss(network, old, rehearsed)
            total = settings.rehearsal * drift / _REHEARSED_PIECES_PER_STEP
            return total, {"drift from the old model": (drift, len(rehearsed))}
        own = torch.stack([weighted(losses(network, group)) for group in groups]).sum()
        return own / _OWN_PIECES_PER_STEP, {"your labels": (own, sum(map(len, groups)))}

    course = Course(
        module=network,
        optimiser=lambda: optimiser(network, settings),
        batches=_batches(network, examples, settings),
        losses=batch_losses,
        size=_size,
        total=max(round(epochs * pieces), least),
        minutes=settings.minutes,
        batches_per_step=2 if settings.rehearsal else 1,
        warm_up=20,
        cool_down=settings.cool_down,
        largest_gradient=5,
        seed=settings.seed,
    )
    for progress in fit(course, bookmark):
        say(str(progress))
    run = asdict(settings) | {"epochs": round(epochs, 1)} | progress.spent()
    own = {"name": "Own labels", "by": "the user", "licence": "not stated"}
    return network, {
        "base": about["base"],
        "runs": [*about["runs"], run],
        "data": [*about["data"], own | {"sentences": len(examples)}],
    }


def _batches(network: Network, examples: Sequence[Example], settings: Tuning) -> Iterator[_Batch]:
    """A batch of the user's and one of rehearsal by turns, so that each step has one of each."""
    rng = random.Random(settings.seed)
    rehearsed = rehearsal.batches(network, _REHEARSED_PIECES_PER_STEP, rng)
    groups: list[list[Target]] = []
    for group in _groups(network, examples, rng):
        groups.append(group)
        if _size((groups, [])) >= 0.6 * _OWN_PIECES_PER_STEP:
            yield groups, []
            groups = []
            if settings.rehearsal:
                yield [], next(rehearsed)


def _groups(
    network: Network, examples: Sequence[Example], rng: random.Random
) -> Iterator[list[Target]]:
    """Each epoch has every sentence once, however rare its length."""
    while True:
        by_length = defaultdict(list)
        for example in rng.sample(examples, len(examples)):
            made = target(roughened(example, rng), network.pieces, network.lexicon, own=True)
            by_length[len(made.sentence.pieces)].append(made)
        groups = [
            same[start : start + size]
            for length, same in by_length.items()
            for size in [max(_OWN_PIECES_PER_STEP // length, 1)]
            for start in range(0, len(same), size)
        ]
        yield from rng.sample(groups, len(groups))


def _size(batch: _Batch) -> int:
    return sum(len(each.sentence.pieces) for group in batch[0] for each in group)


def _with_units(lexicon: Lexicon, examples: Sequence[Example]) -> Lexicon:
    """The lexicon, with the words that the labels give a frame which it does not list for them."""
    tables = copy.deepcopy(lexicon.tables)
    for unit, frame in unit_pairs(examples, lexicon):
        tables["units"].setdefault(unit, {}).setdefault(frame, 0)
    return Lexicon(tables)
