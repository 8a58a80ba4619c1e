"""The six kinds of feature that the paper names. It does not say how they were combined."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy

from wherewithal.errors import ModelError
from wherewithal.evaluation import events
from wherewithal.reading.reader import Reader
from wherewithal.text import Offsets
from wherewithal.training.corpora import wordnet
from wherewithal.training.examples import Example

_PARTS = {"NOUN": "noun", "VERB": "verb"}


class Features:
    """`tagger` is a spaCy pipeline's name or folder. `folder` holds WordNet."""

    def __init__(self, tagger: str, folder: Path) -> None:
        try:
            self._tagger = spacy.load(tagger)
        except OSError as error:
            raise ModelError(
                f"Cannot load the spaCy pipeline {tagger}. Run `python -m spacy download "
                "en_core_web_sm`, or name another with --tagger."
            ) from error
        self._synsets = {part: wordnet.synsets(folder, part) for part in _PARTS.values()}
        self._senses = {part: wordnet.senses(folder, part) for part in _PARTS.values()}
        self._reader = Reader()

    def of(self, cases: Sequence[Example]) -> list[set[str]]:
        """Where an event's roles are not labelled, the shipped parser supplies them."""
        unparsed = (each for each in cases if each.events[0].roles is None)
        parsed = self._reader.read_many(events.given(each, with_frames=True) for each in unparsed)
        found = []
        for case, tokens in zip(cases, self._tagger.pipe(e.text for e in cases), strict=True):
            (event,) = case.events
            frame, roles = event.frame, event.roles
            if roles is None:
                (read,) = next(parsed).events
                frame, roles = read.frame, tuple((r.name, (r.start, r.end)) for r in read.roles)
            own = {f"frame={frame}", *self._of_phrase(tokens, event.trigger, "trigger")}
            own.update(f"sentence lemma={_lemma(token)}" for token in tokens if token.is_alpha)
            for name, span in roles:
                own.add(f"role={name}")
                own.update(
                    self._of_phrase(tokens, span, name), self._of_phrase(tokens, span, "any")
                )
            found.append(own)
        return found

    def _of_phrase(self, tokens: Any, span: Offsets, name: str) -> Iterator[str]:
        if not (phrase := tokens.char_span(*span, alignment_mode="expand")):
            return
        head = phrase.root if tokens.has_annotation("DEP") else phrase[-1]
        # A preposition says little of whether its phrase is a place.
        head = next((each for each in head.rights if each.dep_ == "pobj"), head)
        yield f"{name} first word={phrase[0].lower_}"
        yield f"{name} word={head.lower_}"
        yield f"{name} lemma={_lemma(head)}"
        yield f"{name} part of speech={head.tag_}"
        yield from (f"{name} entity={each.ent_type_}" for each in phrase if each.ent_type_)
        if part := _PARTS.get(head.pos_):
            for key in self._senses[part].get(_lemma(head), [])[:1]:
                yield from (f"{name} hypernym={each}" for each in self._above(part, key))

    def _above(self, part: str, key: str) -> Iterator[str]:
        """WordNet's verbs hold a cycle, so the walk remembers where it has been."""
        synsets, waiting, seen = self._synsets[part], [key], {key}
        while waiting:
            for above in set(synsets[waiting.pop()].above) - seen:
                seen.add(above)
                waiting.append(above)
                yield f"{synsets[above].words[0]}.{part}.{above}"


def _lemma(token: Any) -> str:
    return str(token.lemma_ or token.text).lower()
