"""A loaded model: sentences in, probabilities out."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from wherewithal.lexicon import objects
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.lexicon.objects import Catalogue
from wherewithal.runtime import inputs, manifest
from wherewithal.runtime.embeddings import Embeddings
from wherewithal.runtime.graphs import Graph
from wherewithal.runtime.inputs import TAGS, Floats, Sentence, WordRange
from wherewithal.runtime.knowledge import Knowledge
from wherewithal.runtime.pieces import Pieces

_TAG_COLUMNS = {
    tag: slice(end - len(labels), end)
    for (tag, labels), end in zip(TAGS.items(), accumulate(map(len, TAGS.values())), strict=True)
}

_ARTICLES = frozenset("a an the my your our their every".split())

# A role's probability, its place in its frame, and its words.
RoleSpan = tuple[float, int, WordRange]


@dataclass(frozen=True, slots=True)
class Encoded:
    """A sentence after the encoder. The first two arrays are [1, pieces, width]."""

    sentence: Sentence
    embedded: Floats
    hidden: Floats
    tags: Floats

    def tag(self, name: str) -> Floats:
        """[words, labels]: the probabilities of the labels that `TAGS` lists for a tag."""
        return self.tags[:-1, _TAG_COLUMNS[name]]

    def runs(self, name: str, least: float) -> list[WordRange]:
        """The phrases of a tag whose labels are outside, first and inside, less end punctuation."""
        runs: list[list[int]] = []
        for word, (outside, first, inside) in enumerate(self.tag(name).tolist()):
            is_open = bool(runs) and runs[-1][-1] == word - 1
            # A phrase goes on more easily than it starts, and never ends at "the".
            goes_on = 4 * inside > first and 1 - outside >= 0.6 * least
            if is_open and (goes_on or self.sentence.words[word - 1] in _ARTICLES):
                runs[-1].append(word)
            elif 1 - outside >= least:
                runs.append([word])
        spelled = ([i for i in run if self.sentence.words[i][:1].isalnum()] for run in runs)
        return [(run[0], run[-1]) for run in spelled if run]

    def implies_a_need(self) -> float:
        return float(self.tags[-1, _TAG_COLUMNS["implied"]][1])


def vocabulary(folder: Path) -> tuple[Pieces, Embeddings, Lexicon]:
    return (
        Pieces(Tokenizer.from_file(str(folder / "tokenizer.json"))),
        Embeddings.load(folder / "embeddings.npy"),
        Lexicon(json.loads((folder / "lexicon.json").read_bytes())),
    )


class Model:
    def __init__(self, folder: Path, catalogue: Catalogue | None = None) -> None:
        """With no catalogue, it has the shipped one."""
        # Hashing and onnxruntime let go of the interpreter, so they get a core of their own.
        with ThreadPoolExecutor(1) as pool:
            checked = pool.submit(manifest.read, folder)
            graphs = pool.map(Graph, (folder / f"{name}.onnx" for name in manifest.GRAPHS))
            catalogue = catalogue or objects.shipped()
            checked.result()
            self.pieces, self.embeddings, self.lexicon = vocabulary(folder)
            self._encoder, self._frames, self._roles, self._matcher = graphs
        self.knowledge = Knowledge(catalogue, self.pieces, self.embeddings, self.lexicon)

    def encode(self, sentences: Sequence[Sentence]) -> list[Encoded]:
        """The sentences must have equally many pieces.

        With no padding, and a quantisation scale for each piece, none can affect another.
        """
        embedded = self.embeddings.of([each.pieces for each in sentences])
        classes = np.array([each.classes for each in sentences], np.int64)
        hidden, tags = self._encoder(embedded=embedded, classes=classes)
        return [
            Encoded(each, embedded[row, None], hidden[row, None], tags[row, each.edges])
            for row, each in enumerate(sentences)
        ]

    def frames(self, encoded: Encoded, triggers: Sequence[WordRange]) -> Floats:
        """[triggers, frames] logits, before the lexicon's prior."""
        mask = encoded.sentence.mask(triggers)
        return self._frames(hidden=encoded.hidden, embedded=encoded.embedded, triggers=mask)[0]

    def roles(
        self, encoded: Encoded, triggers: Sequence[WordRange], frames: Sequence[int], least: float
    ) -> list[list[RoleSpan]]:
        """For each event, the role spans with a probability of at least `least`."""
        sentence = encoded.sentence
        firsts, lasts, chances = self._roles(
            hidden=encoded.hidden,
            boundaries=sentence.boundaries()[None],
            triggers=sentence.mask(triggers),
            frames=np.array(frames, np.int64),
            roles=inputs.role_ids(frames, self.lexicon),
        )
        likely = np.nonzero(chances >= least)
        words = np.searchsorted(sentence.edges, [firsts[likely], lasts[likely]], "right") - 1
        found: list[list[RoleSpan]] = [[] for _ in triggers]
        rows = zip(*(each.tolist() for each in (*likely[:2], chances[likely], *words)), strict=True)
        for event, role, chance, first, last in rows:
            if role < len(self.lexicon.roles[frames[event]]):
                found[event].append((chance, role, (first, last)))
        return found

    def match(
        self, encoded: Encoded, phrase: WordRange, things: Floats, cues: Floats, likeness: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """What a need wants (NEED_KINDS, then functions); each thing's logit and suitability."""
        wanted, logits, suits = self._matcher(
            hidden=encoded.hidden,
            embedded=encoded.embedded,
            phrases=encoded.sentence.mask([phrase]),
            things=things[None],
            cues=cues[None],
            likeness=likeness[None],
        )
        return wanted[0], logits[0], suits[0]
