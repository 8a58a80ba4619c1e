"""An object's name, however a person or a detector spells it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wherewithal.lexicon.lemmas import noun_forms
from wherewithal.text import fold

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PLAIN = re.compile("[a-z ]*")
_SENSE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WORD = re.compile(r"[^\W_]+")
DETERMINERS = frozenset(
    "a an the this that these those my your our his her their some any all both another".split()
)
COUNTS = frozenset(
    """a an any some all every each both another either few several more other of couple pair
    one two three four five six seven eight nine ten""".split()
)


class Name(NamedTuple):
    words: tuple[str, ...]
    sense: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Spaces do not count, so "arm chair" is "armchair"."""
        return "".join(self.words) + (f"({''.join(self.sense)})" if self.sense else "")

    def spellings(self) -> list[str]:
        """Its possible keys, as written and then in the singular."""
        forms = noun_forms(self.words[-1]) if self.words else []
        return [Name((*self.words[:-1], form), self.sense).key for form in forms]


def parse(label: str) -> Name:
    """`BaseballBat`, `bat_(baseball)`, `the bats` and `bat 2` give their words and their sense."""
    if _PLAIN.fullmatch(label):
        return Name(without_determiners(label.split()))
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
    if _PLAIN.fullmatch(text):
        return tuple(text.split())
    return tuple(_WORD.findall(" ".join(map(fold, text.replace("_", " ").split()))))
