"""The training loop."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import torch
from torch import nn

from wherewithal.training.datasets import Datasets
from wherewithal.training.losses import WEIGHTS, losses
from wherewithal.training.network.network import Network
from wherewithal.training.recipe import Recipe
from wherewithal.training.sampling import batches
from wherewithal.training.targets import Target

_WARM_UP_STEPS = 100
_LAYER_DECAY = 0.9


@dataclass(frozen=True, slots=True)
class Progress:
    """`losses` are means for each label since the report before."""

    pieces: int
    minutes: float
    done: float
    losses: dict[str, float]


def fit(network: Network, data: Datasets, recipe: Recipe, every: float = 120) -> Iterator[Progress]:
    """Trains in place, and reports every so many seconds and at the end."""
    optimiser = _optimiser(network, recipe)
    rates = [group["lr"] for group in optimiser.param_groups]
    stream = batches(data, network, recipe.mix, recipe.batch_pieces, random.Random(recipe.seed))
    sums: dict[str, float] = defaultdict(float)
    counts: Counter[str] = Counter()

    def learn(batch: list[Target]) -> dict[str, tuple[float, int]]:
        torch.set_num_threads(1)
        found = losses(network, batch)
        total = torch.stack([WEIGHTS[name] * loss for name, (loss, _) in found.items()]).sum()
        torch.autograd.backward(total / recipe.batch_pieces)
        return {name: (loss.item(), count) for name, (loss, count) in found.items()}

    began = reported = time.monotonic()
    step, pieces, done = 0, 0, 0.0
    coming = list(islice(stream, recipe.batches_per_step))
    # One batch for each core keeps the cores busier than one batch split among them.
    with ThreadPoolExecutor(recipe.batches_per_step) as pool:
        while done < 1:
            step += 1
            scale = min(step / _WARM_UP_STEPS, 1, (1 - done) / max(recipe.cool_down, 1e-9))
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * scale
            learning = pool.map(learn, coming)
            chosen, coming = coming, list(islice(stream, recipe.batches_per_step))
            for found in learning:
                for name, (loss, count) in found.items():
                    sums[name] += loss
                    counts[name] += count
            nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            now = time.monotonic()
            pieces += sum(len(batch) * len(batch[0].sentence.pieces) for batch in chosen)
            minutes = (now - began) / 60
            done = max(pieces / recipe.pieces, minutes / recipe.minutes if recipe.minutes else 0)
            if done >= 1 or now - reported > every:
                means = {name: sums[name] / count for name, count in counts.items() if count}
                yield Progress(pieces, minutes, min(done, 1), means)
                reported = time.monotonic()
                sums.clear()
                counts.clear()


def _optimiser(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    """Lower layers learn more slowly. The lowest are frozen, which spares their backward pass."""
    network.encoder.requires_grad_(False)
    layers = list(network.encoder.layers)[recipe.frozen_layers :]
    groups = [
        {"params": list(layer.requires_grad_().parameters()), "lr": recipe.rate * _LAYER_DECAY**up}
        for up, layer in enumerate(reversed(layers))
    ]
    heads = nn.ModuleList([network.tagger, network.frames, network.roles, network.matcher])
    # A row of a table is updated only when its frame or role comes up, so it takes longer steps.
    tables = {each.weight for each in heads.modules() if isinstance(each, nn.Embedding)}
    tables.add(network.matcher.weights)
    dense = [each for each in heads.parameters() if each not in tables]
    groups.append({"params": dense, "lr": recipe.head_rate})
    groups.append({"params": list(tables), "lr": 3 * recipe.head_rate})
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
