"""The arrays that the network takes, built the same way for training and for reading."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from wherewithal.lexicon.lexicon import PARTS_OF_SPEECH, Candidate, Lexicon
from wherewithal.results import Modality, Use
from wherewithal.runtime.pieces import Pieces

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
# The first and the last word of a phrase.
WordRange = tuple[int, int]

MODALITIES: tuple[Modality, ...] = get_args(Modality)
USES: tuple[Use, ...] = get_args(Use)
# The labels that the network gives each word, in the order of its outputs.
TAGS: dict[str, tuple[object, ...]] = {
    "trigger": (False, True),
    "motion": (False, True),
    # Whether the word belongs to the trigger that the word before it is part of.
    "continues": (False, True),
    "figurative": (False, True),
    "negated": (False, True),
    "modality": MODALITIES,
    "part_of_speech": PARTS_OF_SPEECH,
    "object": ("outside", "first", "inside"),
    "use": USES,
    "typical": (False, True),
    "need": ("outside", "first", "inside"),
    "qualifier": ("outside", "first", "inside"),
    "forbidden": (False, True),
    # Said once, of the whole sentence, at its closing piece.
    "implied": (False, True),
}

# Added to the logit of a frame that the lexicon lists for a trigger. Others stay possible.
_LISTED = 8.0
_PER_LOG_COUNT = 0.7


@dataclass(frozen=True, slots=True)
class Sentence:
    """Folded words and their pieces. Word `i` is `pieces[edges[i] : edges[i + 1]]`."""

    words: Sequence[str]
    pieces: list[int]
    classes: list[int]
    edges: list[int]

    def mask(self, phrases: Sequence[WordRange]) -> Floats:
        """[phrases, pieces]: 1 on each phrase's pieces."""
        mask = np.zeros((len(phrases), len(self.pieces)), np.float32)
        for row, (first, last) in zip(mask, phrases, strict=True):
            row[self.edges[first] : self.edges[last + 1]] = 1
        return mask

    def boundaries(self) -> Floats:
        """[2, pieces]: 1 where a word starts, and where a word ends."""
        mask = np.zeros((2, len(self.pieces)), np.float32)
        mask[0, self.edges[:-1]] = 1
        mask[1, [edge - 1 for edge in self.edges[1:]]] = 1
        return mask


def sentence(words: Sequence[str], pieces: Pieces, lexicon: Lexicon) -> Sentence:
    ids, classes, edges = [pieces.opening], [0], [1]
    for word in words:
        own = pieces.of(word)
        ids += own
        classes += [lexicon.word_class(word)] * len(own)
        edges.append(len(ids))
    return Sentence(words, [*ids, pieces.closing], [*classes, 0], edges)


def frame_prior(candidates: Iterable[Candidate], lexicon: Lexicon) -> Floats:
    """[frames]: what the lexicon adds to each frame's logit."""
    prior = np.zeros(len(lexicon.frames), np.float32)
    for candidate in candidates:
        frame = lexicon.frame_ids[candidate.frame]
        prior[frame] = max(prior[frame], _LISTED + _PER_LOG_COUNT * math.log1p(candidate.seen))
    return prior


def role_ids(frames: Sequence[int], lexicon: Lexicon) -> Ints:
    """[frames, roles]: each frame's roles, padded by repeating its last."""
    first = np.array([lexicon.first_role[frame] for frame in frames], np.int64)
    count = np.array([len(lexicon.roles[frame]) for frame in frames], np.int64)
    return first[:, None] + np.minimum(np.arange(count.max()), count[:, None] - 1)
