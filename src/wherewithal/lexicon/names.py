"""An object's name, however a person or a detector spells it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wherewithal.lexicon.lemmas import noun_forms
from wherewithal.text import fold

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SENSE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WORD = re.compile(r"[^\W_]+")
DETERMINERS = frozenset(
    "a an the this that these those my your our his her their some any all both another".split()
)


class Name(NamedTuple):
    words: tuple[str, ...]
    sense: tuple[str, ...] = ()

    def spellings(self) -> list[str]:
        """Its possible keys, as written and then in the singular. Spaces do not count."""
        if not self.words:
            return []
        stem, sense = "".join(self.words[:-1]), f"({''.join(self.sense)})" if self.sense else ""
        return [stem + form + sense for form in noun_forms(self.words[-1])]


def parse(label: str) -> Name:
    """`BaseballBat`, `bat_(baseball)`, `the bats` and `bat 2` give their words and their sense."""
    label = _CAMEL_CASE.sub(" ", label).replace("'s", "s").replace("’s", "s")
    words = list(plain_words(_SENSE.sub(" ", label)))
    # Trackers number the things of one class.
    while len(words) > 1 and words[-1].isdecimal():
        words.pop()
    return Name(without_determiners(words), plain_words(" ".join(_SENSE.findall(label))))


def without_determiners(words: Sequence[str]) -> tuple[str, ...]:
    first = 0
    while first < len(words) - 1 and words[first] in DETERMINERS:
        first += 1
    return tuple(words[first:])


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(" ".join(map(fold, text.replace("_", " ").split()))))
