"""What a need's words and a label have in common, as numbers for the network to weigh."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from wherewithal.lexicon import jobs
from wherewithal.lexicon.names import COUNTS, Name, without_determiners
from wherewithal.lexicon.objects import Entry, squashed
from wherewithal.runtime.inputs import Floats, Sentence
from wherewithal.runtime.knowledge import Knowledge, Thing

# How a label stands to the name that a phrase uses. At most one holds.
RELATIONS = ("same", "narrower", "broader", "sibling", "in phrase", "elsewhere")
CUES = (*RELATIONS, "same job", "predicted", "like name", "like about", "text like about")
WORD_LISTS = 3


@dataclass(frozen=True, slots=True)
class Wording:
    """A need's words. `name` is the known name at their head, and `extra` what precedes it."""

    name: tuple[str, ...]
    extra: tuple[str, ...]
    entry: Entry | None
    keys: frozenset[str]
    kinds: frozenset[str]
    in_phrase: frozenset[str]
    in_text: frozenset[str]
    vectors: Floats


def wording(phrase: Sequence[str], text: Sequence[str], knowledge: Knowledge) -> Wording:
    """`phrase` is without its qualifiers, and empty for an implied need."""
    words = without_determiners([word for word in phrase if word.isalnum()])
    entry, place = knowledge.catalogue.head(words) or (None, range(len(words)))
    name = words[place.start : place.stop]
    keys = Name(name).spellings()
    if entry:
        keys += [squashed(entry.name.partition("(")[0]), *map(squashed, entry.also)]
    return Wording(
        name=name,
        extra=tuple(
            each for each in words[: place.start] if each not in COUNTS and not each.isdecimal()
        ),
        entry=entry,
        keys=frozenset(keys),
        kinds=frozenset(map(squashed, entry.kinds if entry else ())),
        in_phrase=_runs(words),
        in_text=_runs(text),
        vectors=np.stack([knowledge.vector(words or text), knowledge.vector(text)]),
    )


def relation(asked: Wording, thing: Thing) -> str | None:
    label, name = _forms(thing.name.words), _forms(asked.name)
    if asked.name and thing.name.words:
        whole = _forms(asked.extra + asked.name).whole
        if label.whole & whole:
            return "same"
        if thing.kinds & whole:
            return "narrower"
        # A synonym of a synonym is too far: one side must use the other's own word.
        if label.whole & asked.keys or thing.keys & name.whole:
            return "broader" if asked.extra else "same"
        if asked.entry is thing.entry:
            return "same"
        if asked.keys & thing.kinds or asked.keys & label.endings:
            return "narrower" if set(asked.extra) <= set(thing.name.words) else "sibling"
        if label.whole & name.endings or label.whole & asked.kinds:
            return "broader"
        if label.head & name.head:
            return "sibling"
    if label.whole & asked.in_phrase:
        return "in phrase"
    return "elsewhere" if label.whole & asked.in_text else None


def cues(asked: Wording, things: Sequence[Thing]) -> Floats:
    """[things, CUES]."""
    found = np.zeros((len(things), len(CUES)), np.float32)
    made_for = jobs.alike(asked.entry.functions[0]) if asked.entry and asked.entry.functions else ()
    for row, thing in zip(found, things, strict=True):
        if related := relation(asked, thing):
            row[CUES.index(related)] = 1
        row[len(RELATIONS) :] = (
            any(function in made_for for function in thing.entry.functions[:1]),
            thing.entry.source == "predicted",
            asked.vectors[0] @ thing.name_vector,
            *asked.vectors @ thing.about_vector,
        )
    return found


def likeness(sentence: Sentence, things: Sequence[Thing], knowledge: Knowledge) -> Floats:
    """[things, pieces, 3]: at a word's first piece, its best cosine in each of `Thing.words`."""
    found = np.zeros((len(things), len(sentence.pieces), WORD_LISTS), np.float32)
    said = knowledge.word_vectors(sentence.words)
    for row, thing in zip(found, things, strict=True):
        starts = [0, *accumulate(map(len, thing.words[:-1]))]
        cosines = said @ knowledge.word_vectors(chain(*thing.words)).T
        row[sentence.edges[:-1]] = np.maximum.reduceat(cosines, starts, axis=1)
    return found


class _Forms(NamedTuple):
    """The keys of some words, of each shorter ending of them, and of the last alone."""

    whole: frozenset[str]
    endings: frozenset[str]
    head: frozenset[str]


@lru_cache(2**13)
def _forms(words: tuple[str, ...]) -> _Forms:
    keys = [frozenset(Name(words[start:]).spellings()) for start in range(len(words) or 1)]
    return _Forms(keys[0], frozenset().union(*keys[1:]), keys[-1])


def _runs(words: Sequence[str]) -> frozenset[str]:
    """The keys of every run of up to three words."""
    return frozenset(
        key
        for end in range(1, len(words) + 1)
        for start in range(max(end - 3, 0), end)
        for key in Name(tuple(words[start:end])).spellings()
    )
