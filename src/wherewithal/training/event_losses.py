"""The losses of frames and roles."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.runtime import inputs
from wherewithal.training import noise
from wherewithal.training.loop import Loss
from wherewithal.training.network.network import Network
from wherewithal.training.targets import EventTarget, Target

# Hiding a trigger's lexicon entry teaches the model words that it never saw.
_UNLISTED_TRIGGERS = 0.15

# Each event with its sentence's row in the batch.
_Events = list[tuple[int, EventTarget]]


def event_losses(
    network: Network,
    batch: Sequence[Target],
    hidden: Tensor,
    embedded: Tensor,
    tagged: Mapping[str, Tensor],
) -> dict[str, Loss]:
    found = {}
    events = [(row, event) for row, each in enumerate(batch) for event in each.events]
    if events:
        found["frame"] = _frame_loss(network, batch, events, hidden, embedded), len(events)
    if events := [(row, event) for row, event in events if event.roles is not None]:
        found["roles"] = _role_loss(network, batch, events, hidden), len(events)
    if events := [(row, event) for row, each in enumerate(batch) for event in each.rejected]:
        logits = _logits(network, batch, events, hidden, embedded) + _priors(network, events)
        found["not_frame"] = _rejection_loss(network, batch, events, logits, tagged), len(events)
    return found


def _triggers(batch: Sequence[Target], events: _Events) -> Tensor:
    masks = [batch[row].sentence.mask([event.trigger]) for row, event in events]
    return torch.as_tensor(np.concatenate(masks))


def _logits(
    network: Network, batch: Sequence[Target], events: _Events, hidden: Tensor, embedded: Tensor
) -> Tensor:
    rows = [row for row, _ in events]
    logits: Tensor = network.frames(hidden[rows], embedded[rows], _triggers(batch, events))
    return logits


def _priors(network: Network, events: _Events) -> Tensor:
    priors = [inputs.frame_prior(event.candidates, network.lexicon) for _, event in events]
    return torch.as_tensor(np.stack(priors))


def _is_motion(network: Network) -> Tensor:
    return torch.tensor([frame in MOTION_FRAMES for frame in network.lexicon.frames])


def _rejection_loss(
    network: Network,
    batch: Sequence[Target],
    events: _Events,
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
    events: _Events,
    hidden: Tensor,
    embedded: Tensor,
) -> Tensor:
    listed = torch.as_tensor(noise.uniform(len(events), 1) > _UNLISTED_TRIGGERS)
    logits = _logits(network, batch, events, hidden, embedded)
    barred = torch.tensor([[event.among_motion] for _, event in events]) & ~_is_motion(network)
    logits = (logits + _priors(network, events) * listed).masked_fill(barred, -1e4)
    frames = torch.tensor([event.frame for _, event in events])
    each = F.cross_entropy(logits, frames, reduction="none")
    # Choosing among all frames is far harder, and must not drown the usual case.
    return (each * torch.where(listed[:, 0], 1.0, 0.4)).sum()


def _role_loss(
    network: Network, batch: Sequence[Target], events: _Events, hidden: Tensor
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
