"""How fast each part of the network learns."""

import torch
from torch import nn

from wherewithal.training.network.network import Network
from wherewithal.training.recipe import Recipe, Tuning

_LAYER_DECAY = 0.9


def optimiser(network: Network, recipe: Recipe | Tuning) -> torch.optim.Optimizer:
    """Lower layers learn more slowly. The lowest are frozen, which spares their backward pass."""
    network.encoder.requires_grad_(False)
    layers = list(network.encoder.layers)[recipe.frozen_layers :]
    groups = [
        {"params": list(layer.requires_grad_().parameters()), "lr": recipe.rate * _LAYER_DECAY**up}
        for up, layer in enumerate(reversed(layers))
    ]
    heads = nn.ModuleList([network.tagger, network.frames, network.roles, network.matcher])
    # A row of a table is updated only when its frame or role comes up, so it takes longer steps.
    tables = [each.weight for each in heads.modules() if isinstance(each, nn.Embedding)]
    tables.append(network.matcher.weights)
    dense = [each for each in heads.parameters() if each not in set(tables)]
    groups.append({"params": dense, "lr": recipe.head_rate})
    groups.append({"params": tables, "lr": 3 * recipe.head_rate})
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
