"""What is known of any label: its entry or a prediction, and the vectors that the network takes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from wherewithal.lexicon import jobs, names
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.lexicon.names import Name
from wherewithal.lexicon.objects import Catalogue, Entry, squashed
from wherewithal.results import Function
from wherewithal.runtime.embeddings import Embeddings
from wherewithal.runtime.inputs import Floats
from wherewithal.runtime.pieces import Pieces

_NEIGHBOURS = 12
_SHARPNESS = 12
# The shortest known word that counts as the head of a compound: "boat" in "gunboat".
_SHORTEST_HEAD = 4


@dataclass(frozen=True, slots=True)
class Thing:
    """A label as the network sees it. `jobs` weighs each of its jobs by how typical it is."""

    name: Name
    entry: Entry
    keys: frozenset[str]
    kinds: frozenset[str]
    name_vector: Floats
    about_vector: Floats
    jobs: Floats
    # The words of its name, of its description, and of the situations that call for it.
    words: tuple[tuple[str, ...], ...]

    @property
    def vector(self) -> Floats:
        return np.concatenate([self.name_vector, self.about_vector, self.jobs])


class Knowledge:
    def __init__(
        self, catalogue: Catalogue, pieces: Pieces, embeddings: Embeddings, lexicon: Lexicon
    ) -> None:
        self.catalogue, self._pieces, self._embeddings = catalogue, pieces, embeddings
        self._lexicon = lexicon
        self.entry = lru_cache(2**13)(self._entry)
        self._word = lru_cache(2**14)(lambda word: self.vector([word]))
        self.thing = lru_cache(2**13)(self._thing)

    def vector(self, words: Iterable[str]) -> Floats:
        """The direction of some folded words' mean embedding, about the vocabulary's centre."""
        ids = [piece for word in words for piece in self._pieces.of(word)] or [self._pieces.unknown]
        mean: Floats = self._embeddings.of(ids).mean(0) - self._centre
        return mean / max(float(np.linalg.norm(mean)), 1e-6)

    def word_vectors(self, words: Iterable[str]) -> Floats:
        return np.array([self._word(word) for word in words])

    def _entry(self, label: str) -> Entry:
        """The label's own entry; or a prediction from its head noun, its kind or its neighbours."""
        name = names.parse(label)
        if entry := self.catalogue.find(name):
            return entry
        plain = " ".join(name.words)
        head = self.catalogue.head(name.words)
        if basis := self._broader(name) or (head and head[0]) or self._compound_head(name):
            return basis.passed_to(plain)
        return self._from_neighbours(plain, self.vector(name.words + name.sense))

    def _broader(self, name: Name) -> Entry | None:
        broader = self._lexicon.tables["broader"]
        kinds = (kind for key in name.spellings() for kind in broader.get(key, "").split(","))
        return next(filter(None, (self.catalogue.find(Name((kind,))) for kind in kinds)), None)

    def _compound_head(self, name: Name) -> Entry | None:
        word = name.words[-1] if name.words else ""
        endings = (Name((word[start:],)) for start in range(3, len(word) - _SHORTEST_HEAD + 1))
        return next(filter(None, map(self.catalogue.find, endings)), None)

    def _from_neighbours(self, name: str, vector: Floats) -> Entry:
        closeness = self._entry_vectors @ vector
        nearest = np.argsort(-closeness, kind="stable")[:_NEIGHBOURS]
        weights = np.exp(_SHARPNESS * closeness[nearest])
        frames: dict[str | None, float] = defaultdict(float)
        functions: dict[Function, float] = defaultdict(float)
        for number, weight in zip(nearest, weights / weights.sum(), strict=True):
            neighbour = self.catalogue.entries[number]
            frames[neighbour.frame] += weight
            for rank, function in enumerate(neighbour.functions):
                functions[function] += weight / (1 + rank / 2)
        likeliest = sorted(functions, key=lambda each: -functions[each])[:3]
        return Entry(
            name=name,
            frame=max(frames, key=lambda each: frames[each]),
            functions=tuple(likeliest),
            source="predicted",
        )

    def _thing(self, label: str) -> Thing:
        name, entry = names.parse(label), self.entry(label)
        weights = np.zeros(len(self._lexicon.jobs), np.float32)
        for rank, function in enumerate(entry.functions):
            if (job := self._lexicon.job_ids.get(function)) is not None:
                weights[job] = max(weights[job], 1 / (1 + rank / 4))
        own = names.parse(entry.name).words
        described = names.plain_words(" ".join([*entry.kinds, entry.about]))
        verbs = map(jobs.verb, entry.functions)
        needed = names.plain_words(" ".join([entry.when, *verbs]))
        return Thing(
            name=name,
            entry=entry,
            keys=frozenset(
                [*Name(name.words).spellings(), "".join(own), *map(squashed, entry.also)]
            ),
            kinds=frozenset(map(squashed, entry.kinds)),
            name_vector=self.vector(name.words + name.sense + own),
            about_vector=self.vector(described + needed or own),
            words=tuple(each or ("thing",) for each in (name.words + own, described, needed)),
            # A guess from look-alike names is too weak to act on.
            jobs=weights * (0.3 if entry.source == "predicted" and not entry.like else 1),
        )

    @cached_property
    def _centre(self) -> Floats:
        centre: Floats = self._embeddings.of(np.arange(0, len(self._embeddings.rows), 7)).mean(0)
        return centre

    @cached_property
    def _entry_vectors(self) -> Floats:
        """`vector` of every entry's name, in one step."""
        spelled = (each.name.split() for each in self.catalogue.entries)
        ids = [[piece for word in name for piece in self._pieces.of(word)] for name in spelled]
        counts = np.array([len(each) for each in ids])
        sums = np.add.reduceat(self._embeddings.of(list(chain(*ids))), counts.cumsum() - counts)
        means = sums / counts[:, None].astype(np.float32) - self._centre
        directions: Floats = means / np.linalg.norm(means, axis=1, keepdims=True)
        return directions
