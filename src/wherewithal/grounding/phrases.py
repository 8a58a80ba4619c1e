"""Finds what an instruction calls for, and what it forbids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wherewithal.grounding.qualifiers import is_visible
from wherewithal.lexicon.names import DETERMINERS, Name
from wherewithal.reading.windows import Window
from wherewithal.results import Span
from wherewithal.runtime import cues
from wherewithal.runtime.cues import Wording
from wherewithal.runtime.inputs import WordRange
from wherewithal.runtime.knowledge import Knowledge
from wherewithal.runtime.model import Encoded


@dataclass(frozen=True, slots=True, kw_only=True)
class Phrase:
    """`span` is None for an implied need, whose `words` are then the whole window."""

    encoded: Encoded
    words: WordRange
    span: Span | None
    wording: Wording
    forbidden: bool = False
    qualifiers: tuple[str, ...] = ()

    @property
    def is_pronoun(self) -> bool:
        return bool(self.qualifiers) and self.wording.name in (("one",), ("ones",))

    @property
    def folded(self) -> list[str]:
        return list(self.encoded.sentence.words[self.words[0] : self.words[1] + 1])


def phrases(window: Window, encoded: Encoded, knowledge: Knowledge) -> Iterator[Phrase]:
    words = window.sentence.words
    if encoded.implies_a_need() > 0.5:
        implied = cues.wording([], words, knowledge)
        yield Phrase(encoded=encoded, words=(0, len(words) - 1), span=None, wording=implied)
    tagged = encoded.runs("qualifier", 0.5)
    for first, last in encoded.runs("need", 0.5):
        if first not in window.own:
            continue
        inside = range(first, last + 1)
        qualifiers = [
            (a, min(b, last)) for a, b in tagged if a in inside and (a, b) != (first, last)
        ]
        taken = {word for a, b in qualifiers for word in range(a, b + 1)}
        overlooked = set(_colours_and_sizes(words, inside, knowledge)) - taken
        qualifiers += [(word, word) for word in overlooked]
        taken |= overlooked
        yield Phrase(
            encoded=encoded,
            words=(first, last),
            span=window.span((first, last)),
            wording=cues.wording([words[i] for i in inside if i not in taken], words, knowledge),
            forbidden=bool(encoded.tag("forbidden")[first : last + 1, 1].mean() > 0.5),
            qualifiers=tuple(window.span(each).text for each in sorted(qualifiers)),
        )


def _colours_and_sizes(words: Sequence[str], phrase: range, knowledge: Knowledge) -> Iterator[int]:
    """Those that open a phrase are always checked, unless part of a name: "black pepper"."""
    for word in phrase[:-1]:
        if is_visible(words[word]):
            if not knowledge.catalogue.find(Name(tuple(words[word : word + 2]))):
                yield word
        elif words[word] not in DETERMINERS:
            return
