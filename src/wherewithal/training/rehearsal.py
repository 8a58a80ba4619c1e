"""Keeps a model from forgetting, with no corpus: it is held to its old answers on varied text.

`rehearsal.txt` is a sample of the project's own training sentences, without their labels.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from wherewithal.runtime import inputs
from wherewithal.runtime.inputs import TAGS, Sentence
from wherewithal.text import folded_words
from wherewithal.training import noise
from wherewithal.training.datasets import Datasets
from wherewithal.training.network.network import Network
from wherewithal.training.network.roles import Scores
from wherewithal.training.sampling import of_one_length, shuffled

TEXTS = Path(__file__).with_name("rehearsal.txt")
# The matcher reads the hidden states, so holding them holds grounding too.
_STATES_WEIGHT = 10.0
_LABELS_WEIGHT = 2.0
_SENTENCES = 3600
_INSTRUCTIONS = 1200
_PIECES_PER_EVENT = 10
_LEAST_CHANCE = 0.2
_SWAPPED = 0.5
_DETERMINERS = frozenset("a the my your his her its our their this that".split())


def sample(data: Datasets) -> list[str]:
    """What `rehearsal.txt` holds. Long sentences are favoured, as real text has more of them."""
    rng = random.Random(1)
    written = sorted({each.text for each in data.own if not each.reference})
    written.sort(key=lambda text: rng.expovariate(len(text)))
    orders = sorted({each.text for each in data.instructions if each.split == "train"})
    return sorted(written[:_SENTENCES] + rng.sample(orders, min(len(orders), _INSTRUCTIONS)))


def batches(network: Network, size: int, rng: random.Random) -> Iterator[list[Sentence]]:
    """Some nouns are swapped for others of the text. The model has learned these sentences too
    well to waver on them, and it is where it wavers that new labels move it.
    """
    texts = TEXTS.read_text("utf-8").splitlines()
    artifacts = network.lexicon.tables["objects"]
    nouns = sorted(artifacts.keys() & " ".join(texts).split())

    def varied(text: str) -> list[str]:
        words = ["", *folded_words(text, with_mask=True)[1]]
        return [
            rng.choice(nouns)
            if before in _DETERMINERS and word in artifacts and rng.random() < _SWAPPED
            else word
            for before, word in pairwise(words)
        ]

    sentences = (
        inputs.sentence(varied(text), network.pieces, network.lexicon)
        for text in shuffled(texts, rng)
    )
    return of_one_length(sentences, lambda each: len(each.pieces), size)


def loss(network: Network, old: Network, batch: Sequence[Sentence]) -> Tensor:
    """How far the network has moved from the old one, in its states, tags, frames and roles."""
    embedded = torch.as_tensor(network.embeddings.of([each.pieces for each in batch]))
    classes = torch.tensor([each.classes for each in batch])
    # The old lexicon may lack words that the user's labels added.
    old_classes = [inputs.sentence(each.words, old.pieces, old.lexicon).classes for each in batch]
    hidden, old_hidden = network.encoder(embedded), old.encoder(embedded)
    tags = network.tagger(hidden, classes)
    old_tags = dict(zip(TAGS, old.tagger(old_hidden, torch.tensor(old_classes)), strict=True))
    of_tags = torch.stack(list(map(_divergence, old_tags.values(), tags))).sum()
    drift: Tensor = (
        _LABELS_WEIGHT * of_tags + _STATES_WEIGHT * (hidden - old_hidden).square().mean(-1).sum()
    )
    chances = torch.maximum(*(old_tags[tag].softmax(-1)[..., 1] for tag in ("trigger", "motion")))
    if not (events := _triggers(batch, chances.tolist())):
        return drift
    rows = torch.tensor([row for row, _ in events])
    masks = [batch[row].mask([(word, word)]) for row, word in events]
    triggers = torch.as_tensor(np.concatenate(masks))
    boundaries = torch.as_tensor(np.stack([each.boundaries() for each in batch]))

    def frame_logits(own: Network, states: Tensor) -> Tensor:
        listed = (own.lexicon.candidates(batch[row].words, word, word) for row, word in events)
        prior = np.stack([inputs.frame_prior(each, own.lexicon) for each in listed])
        logits: Tensor = own.frames(states[rows], embedded[rows], triggers)
        return logits + torch.as_tensor(prior)

    old_frames = frame_logits(old, old_hidden)
    frames = old_frames.argmax(-1)
    roles = torch.as_tensor(inputs.role_ids(frames.tolist(), old.lexicon))
    old_roles, new_roles = (
        _span_logits(own.roles.score(states, rows, boundaries, triggers, frames, roles))
        for own, states in ((old, old_hidden), (network, hidden))
    )
    of_frames = _divergence(old_frames, frame_logits(network, hidden))
    return drift + _LABELS_WEIGHT * (of_frames + _divergence(old_roles, new_roles))


def _triggers(batch: Sequence[Sentence], chances: list[list[float]]) -> list[tuple[int, int]]:
    """A random few of the words that the old network may take for triggers, by row and word."""
    likely = [
        (row, word)
        for row, sentence in enumerate(batch)
        for word, piece in enumerate(sentence.edges[:-1])
        if chances[row][piece] > _LEAST_CHANCE
    ]
    most = len(batch) * len(batch[0].pieces) // _PIECES_PER_EVENT + 1
    return [likely[number] for number in noise.uniform(len(likely)).argsort()[:most]]


def _span_logits(scores: Scores) -> Tensor:
    """[events, roles, spans + 1]: each role's logits for every span, and for having none."""
    spans = scores.start[..., None] + scores.pair[:, None] + scores.end[:, :, None]
    return torch.cat([spans.flatten(2), (scores.absent + scores.total)[..., None]], -1)


def _divergence(old: Tensor, new: Tensor) -> Tensor:
    """The summed Kullback-Leibler divergence between two sets of logits."""
    old, new = old.log_softmax(-1), new.log_softmax(-1)
    # The floor keeps clear of subnormal numbers, which are slow.
    return (old.clamp(min=-50).exp() * (old - new)).sum()
