"""The loss of a batch, head by head."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from wherewithal.runtime.inputs import TAGS
from wherewithal.training import noise
from wherewithal.training.event_losses import event_losses
from wherewithal.training.loop import Loss
from wherewithal.training.network.matcher import Terms
from wherewithal.training.network.network import Network
from wherewithal.training.targets import UNKNOWN, NeedTarget, Target

WEIGHTS = dict.fromkeys([*TAGS, "frame", "not_frame", "roles", "wanted", "serves"], 1.0) | {
    "trigger": 0.7,
    "part_of_speech": 0.2,
    "figurative": 1.5,
    "use": 2.0,
    "typical": 2.5,
    "forbidden": 0.5,
    "roles": 0.7,
}
_DROPOUT = 0.1
_MASKED_PIECES = 0.04
# Hiding an object teaches the model words that it never saw.
_MASKED_OBJECTS = 0.08


def losses(network: Network, batch: Sequence[Target]) -> dict[str, Loss]:
    """Tensors are made on the default device, which the loop sets."""
    pieces = np.array([each.sentence.pieces for each in batch])
    classes = torch.tensor([each.sentence.classes for each in batch])
    tags = np.stack([each.tags for each in batch])
    is_object = tags[..., list(TAGS).index("use")] != UNKNOWN
    masked = noise.uniform(*pieces.shape) < np.where(is_object, _MASKED_OBJECTS, _MASKED_PIECES)
    masked[:, 0] = masked[:, -1] = False
    pieces = np.where(masked, network.pieces.mask, pieces)
    embedded = torch.as_tensor(network.embeddings.of(pieces))
    hidden = noise.dropout(network.encoder(embedded), _DROPOUT)

    found = {}
    tagged = dict(zip(TAGS, network.tagger(hidden, classes), strict=True))
    for (tag, logits), labels in zip(tagged.items(), tags.reshape(-1, len(TAGS)).T, strict=True):
        loss = F.cross_entropy(logits.flatten(0, 1), torch.tensor(labels), reduction="sum")
        found[tag] = loss, int((labels != UNKNOWN).sum())
    found |= event_losses(network, batch, hidden, embedded, tagged)
    if needs := [need for each in batch for need in each.needs]:
        terms = need_terms(network, batch, hidden, embedded)
        wanted = torch.tensor([need.wanted for need in needs])
        found["wanted"] = F.cross_entropy(terms.wanted, wanted, reduction="sum"), len(needs)
        logits = network.matcher.logits(terms.kinds, terms.values)
        found["serves"] = _serving_loss(needs, logits, terms.suits), len(needs)
    return found


def weighted(found: Mapping[str, Loss]) -> Tensor:
    return torch.stack([WEIGHTS[name] * loss for name, (loss, _) in found.items()]).sum()


def need_terms(
    network: Network, batch: Sequence[Target], hidden: Tensor, embedded: Tensor
) -> Terms:
    needs = [(row, need) for row, each in enumerate(batch) for need in each.needs]
    rows = [row for row, _ in needs]
    return network.matcher.terms(
        hidden[rows],
        embedded[rows],
        torch.as_tensor(np.concatenate([batch[i].sentence.mask([n.phrase]) for i, n in needs])),
        torch.as_tensor(np.stack([need.things for _, need in needs])),
        torch.as_tensor(np.stack([need.cues for _, need in needs])),
        torch.as_tensor(np.stack([need.likeness for _, need in needs])),
    )


def _serving_loss(needs: list[NeedTarget], logits: Tensor, suits: Tensor) -> Tensor:
    """Suitability must also decide alone, or it would learn only what the lexicon gets wrong."""
    serves = torch.tensor([need.serves for need in needs]).float()
    listed = torch.arange(serves.shape[1]) < torch.tensor([[need.listed] for need in needs])
    weights = torch.where(listed, 0.5, 0.25)
    together, alone = (
        F.binary_cross_entropy_with_logits(each, serves, weights, reduction="sum")
        for each in (logits, suits)
    )
    return together + 0.5 * alone
