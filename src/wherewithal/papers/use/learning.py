"""Trains Jiang and Riloff's classifier with the project's loop."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from wherewithal.papers import folders
from wherewithal.papers.use import additions
from wherewithal.papers.use.classifier import Tokens, UseClassifier
from wherewithal.papers.use.settings import Settings
from wherewithal.runtime.inputs import USES
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example
from wherewithal.training.loop import Course, Loss, fit
from wherewithal.training.resuming import Bookmark, fingerprint

# Cases of like length share a batch within a stretch of so many batches, which spares padding.
_STRETCH = 20

_Batch = list[tuple[Tokens, int]]


def train(
    mentions: Sequence[Example],
    settings: Settings,
    output: Path,
    *,
    corpora: Corpora,
    translate: additions.Translate,
    say: Callable[[str], object],
) -> UseClassifier:
    """A folder that already holds this very run is loaded, or resumed if it is unfinished.

    The paper names no optimiser. This is the usual one for RoBERTa: AdamW, with rates that fall
    linearly to zero, and gradients clipped at 1.
    """
    run = fingerprint([settings, list(map(additions.case, mentions))])
    if (output / folders.NAME).is_file() and folders.read(output).get("run") == run:
        say(f"{output} already holds this model.")
        return UseClassifier.load(output)
    bookmark = Bookmark(output, run, say)
    torch.manual_seed(settings.seed)
    exemplars = additions.exemplars(corpora, settings.max_length) if settings.exemplars else {}
    model = UseClassifier(settings.encoder, settings.max_length, exemplars)
    cases = additions.augmented(list(map(additions.case, mentions)), settings, corpora, translate)
    vanished = sum(each.span is None for each in cases)
    say(f"Training on {len(cases):,} sentences, {len(cases) - len(mentions):,} of them added.")

    def losses(batch: _Batch) -> tuple[Tensor, dict[str, Loss]]:
        logits = model([tokens for tokens, _ in batch])
        loss = F.cross_entropy(logits, torch.tensor([use for _, use in batch]), reduction="sum")
        return loss / len(batch), {"use": (loss, len(batch))}

    course = Course(
        module=model,
        optimiser=lambda: torch.optim.AdamW(
            model.parameters(), settings.rate, weight_decay=0, fused=True
        ),
        batches=_batches([(model.tokens(each), USES.index(each.use)) for each in cases], settings),
        losses=losses,
        size=len,
        total=settings.epochs * len(cases),
        warm_up=1,
        cool_down=1,
        largest_gradient=1,
        seed=settings.seed,
    )
    for progress in fit(course, bookmark):
        say(str(progress))
    counts = {"mentions": len(mentions), "sentences": len(cases), "vanished": vanished}
    about = {"run": run, "settings": asdict(settings), "minutes": round(progress.minutes, 1)}
    with bookmark.staging(folders.NAME) as folder:
        model.save(folder, about | counts)
    bookmark.finish()
    return model


def _batches(cases: _Batch, settings: Settings) -> Iterator[_Batch]:
    rng, size = random.Random(settings.seed), settings.batch_size
    while True:
        shuffled, batches = rng.sample(cases, len(cases)), []
        for start in range(0, len(cases), _STRETCH * size):
            own = sorted(shuffled[start : start + _STRETCH * size], key=lambda e: len(e[0].ids))
            batches += [own[first : first + size] for first in range(0, len(own), size)]
        yield from rng.sample(batches, len(batches))
