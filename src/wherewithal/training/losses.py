"""The loss of a batch, head by head."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.runtime import inputs
from wherewithal.runtime.inputs import TAGS
from wherewithal.training import noise
from wherewithal.training.loop import Loss
from wherewithal.training.network.matcher import Terms
from wherewithal.training.network.network import Network
from wherewithal.training.targets import UNKNOWN, EventTarget, NeedTarget, Target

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
# Hiding an object, or a trigger's lexicon entry, teaches the model words that it never saw.
_MASKED_OBJECTS = 0.08
_UNLISTED_TRIGGERS = 0.15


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
    events = [(row, event) for row, each in enumerate(batch) for event in each.events]
    if events:
        found["frame"] = _frame_loss(network, batch, events, hidden, embedded), len(events)
    if events := [(row, event) for row, event in events if event.roles is not None]:
        found["roles"] = _role_loss(network, batch, events, hidden), len(events)
    if events := [(row, event) for row, each in enumerate(batch) for event in each.rejected]:
        logits = network.frames(*_about(batch, events, hidden, embedded))
        logits = logits + priors([each for _, each in events], network.lexicon)
        found["not_frame"] = _rejection_loss(network, batch, events, logits, tagged), len(events)
    if needs := [need for each in batch for need in each.needs]:
        terms = need_terms(network, batch, hidden, embedded)
        wanted = torch.tensor([need.wanted for need in needs])
        found["wanted"] = F.cross_entropy(terms.wanted, wanted, reduction="sum"), len(needs)
        logits = network.matcher.logits(terms.kinds, terms.values)
        found["serves"] = _serving_loss(needs, logits, terms.suits), len(needs)
    return found


def weighted(found: Mapping[str, Loss]) -> Tensor:
    return torch.stack([WEIGHTS[name] * loss for name, (loss, _) in found.items()]).sum()


def priors(events: Sequence[EventTarget], lexicon: Lexicon) -> Tensor:
    return torch.as_tensor(np.stack([inputs.frame_prior(e.candidates, lexicon) for e in events]))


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


def _triggers(batch: Sequence[Target], events: list[tuple[int, EventTarget]]) -> Tensor:
    masks = [batch[row].sentence.mask([event.trigger]) for row, event in events]
    return torch.as_tensor(np.concatenate(masks))


def _about(
    batch: Sequence[Target], events: list[tuple[int, EventTarget]], hidden: Tensor, embedded: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    rows = [row for row, _ in events]
    return hidden[rows], embedded[rows], _triggers(batch, events)


def _is_motion(network: Network) -> Tensor:
    return torch.tensor([frame in MOTION_FRAMES for frame in network.lexicon.frames])


def _rejection_loss(
    network: Network,
    batch: Sequence[Target],
    events: list[tuple[int, EventTarget]],
    logits: Tensor,
    tagged: Mapping[str, Tensor],
) -> Tensor:
    """The word may evoke no frame, or another. So only the chance of both steps together falls."""
    rows = [row for row, _ in events]
    firsts = [batch[row].sentence.edges[event.trigger[0]] for row, event in events]
    frames = torch.tensor([[event.frame] for _, event in events])
    is_motion = _is_motion(network)
    moves = is_motion[frames]
    evokes = torch.where(moves, tagged["motion"][rows, firsts], tagged["trigger"][rows, firsts])
    chosen = logits.masked_fill(is_motion != moves, -1e4).softmax(-1).gather(1, frames)[:, 0]
    return -(1 + 1e-6 - evokes.softmax(-1)[:, 1] * chosen).log().sum()


def _frame_loss(
    network: Network,
    batch: Sequence[Target],
    events: list[tuple[int, EventTarget]],
    hidden: Tensor,
    embedded: Tensor,
) -> Tensor:
    prior = priors([event for _, event in events], network.lexicon)
    listed = torch.as_tensor(noise.uniform(len(events), 1) > _UNLISTED_TRIGGERS)
    logits = network.frames(*_about(batch, events, hidden, embedded))
    barred = torch.tensor([[event.among_motion] for _, event in events]) & ~_is_motion(network)
    logits = (logits + prior * listed).masked_fill(barred, -1e4)
    frames = torch.tensor([event.frame for _, event in events])
    each = F.cross_entropy(logits, frames, reduction="none")
    # Choosing among all frames is far harder, and must not drown the usual case.
    return (each * torch.where(listed[:, 0], 1.0, 0.4)).sum()


def _role_loss(
    network: Network, batch: Sequence[Target], events: list[tuple[int, EventTarget]], hidden: Tensor
) -> Tensor:
    frames = [event.frame for _, event in events]
    roles = torch.as_tensor(inputs.role_ids(frames, network.lexicon))
    scores = network.roles.score(
        hidden,
        torch.tensor([row for row, _ in events]),
        torch.as_tensor(np.stack([each.sentence.boundaries() for each in batch])),
        _triggers(batch, events),
        torch.tensor(frames),
        roles,
    )
    spans = [
        (number, *span) for number, (_, each) in enumerate(events) for span in each.roles or ()
    ]
    event, role, first, last = torch.tensor(spans, dtype=torch.long).reshape(-1, 4).T
    absent = torch.ones_like(scores.absent)
    absent[:, 1:] = roles[:, 1:] != roles[:, :-1]
    absent[event, role] = 0
    # A role with several spans shares its probability among them.
    counts = Counter(span[:2] for span in spans)
    shares = torch.tensor([1 / counts[span[:2]] for span in spans])
    present = scores.start[event, role, first] + scores.end[event, role, last]
    present = present + scores.pair[event, first, last] - scores.total[event, role]
    return -(present * shares).sum() - (scores.absent * absent).sum()
