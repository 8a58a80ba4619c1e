"""Refits the matcher's few weights on instructions that training did not see."""

import random

import torch
from torch.nn import functional as F

from wherewithal.training import scenes
from wherewithal.training.instructions import Instruction
from wherewithal.training.losses import need_terms
from wherewithal.training.network.network import Network

# The size of a usual scene. It sets how often, before any evidence, an object serves.
_SCENE_SIZE = 10
# Keeps a weight that few examples bear on near its trained value.
_STIFFNESS = 0.5


def calibrate(network: Network, instructions: list[Instruction]) -> None:
    """The network trusts itself too much, since it has learned its training data by heart."""
    held_out = [each for each in instructions if each.split == "calibration" and each.needs]
    if not held_out:
        return
    pool, rng = scenes.bystanders(instructions, network.knowledge), random.Random(0)
    network.cpu().eval()
    kinds, values, serves = [], [], []
    with torch.no_grad():
        for instruction in held_out:
            made = scenes.target(instruction, pool, network, rng, _SCENE_SIZE)
            embedded = torch.from_numpy(network.embeddings.of([made.sentence.pieces]))
            terms = need_terms(network, [made], network.encoder(embedded), embedded)
            kinds.append(terms.kinds)
            values.append(terms.values)
            serves += [need.serves for need in made.needs]
    weights = network.matcher.weights
    trained = weights.detach().clone()
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")
    evidence, truth = (torch.cat(kinds), torch.cat(values)), torch.tensor(serves).float()

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = network.matcher.logits(*evidence)
        total = F.binary_cross_entropy_with_logits(logits, truth, reduction="sum")
        total = total + _STIFFNESS * (weights - trained).square().sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
