"""The compiled lexicon that ships with a model: frames, lexical units and object words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypedDict

from wherewithal.lexicon import lemmas
from wherewithal.results import Function

# Every frame's last role. It stands for the separated part of a trigger: "up" in "pick it up".
PARTICLE = "(particle)"
PARTICLE_REACH = 8
PARTS_OF_SPEECH = ("v", "n", "a", "adv", "other")
WORD_CLASSES = 6
# What a need can be, beside a call for a function: a name, or another description.
NEED_KINDS = ("named", "other")


class Tables(TypedDict):
    """The content of `lexicon.json`."""

    roles: dict[str, list[str]]
    core: dict[str, int]
    # Lexical unit, then frame, then how often running text had the pair.
    units: dict[str, dict[str, int]]
    # 1 where some sense of a noun is an artifact, 2 where its commonest sense is.
    objects: dict[str, int]
    # An artifact's synonyms and broader words in WordNet, nearest first, joined by commas.
    broader: dict[str, str]
    # Each job's functions, as roleset and role.
    jobs: dict[str, list[list[str]]]
    verbs: list[str]
    irregular: dict[str, dict[str, list[str]]]


class Candidate(NamedTuple):
    """A frame that a trigger's words can evoke."""

    lexical_unit: str
    words: int
    frame: str
    seen: int


@dataclass(frozen=True, slots=True)
class _Unit:
    name: str
    part_of_speech: str
    words: tuple[str, ...]


class Lexicon:
    """Look-ups take lower-case words, as `text.fold` gives them."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.frames = list(tables["roles"])
        self.frame_ids = {frame: number for number, frame in enumerate(self.frames)}
        self.roles = [[*roles, PARTICLE] for roles in tables["roles"].values()]
        # The model numbers all roles of all frames in one run.
        self.first_role = [0, *accumulate(map(len, self.roles))]
        self.jobs = list(tables["jobs"])
        self.job_ids = {
            Function(*function): number
            for number, functions in enumerate(tables["jobs"].values())
            for function in functions
        }
        self._verbs = frozenset(tables["verbs"])
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in tables["units"]:
            self._by_first_word[_unit_words(name)[0]].append(name)
        self._starting_with = lru_cache(2**15)(self._find_units)
        self.word_class = lru_cache(2**15)(self._word_class)

    def candidates(self, words: Sequence[str], first: int, last: int) -> list[Candidate]:
        """The frames of the units that match `words[first : last + 1]`, or failing that its start.

        Longer units come first.
        """
        units = [
            unit for unit in self._starting_with(words[first]) if self._fits(unit, words, first)
        ]
        whole = [unit for unit in units if len(unit.words) > last - first]
        if not units and last > first:
            return self.candidates(words, last, last)
        return [
            Candidate(unit.name, len(unit.words), frame, seen)
            for unit in whole or units
            for frame, seen in self.tables["units"][unit.name].items()
        ]

    def unit_name(self, words: Sequence[str], part_of_speech: str) -> str:
        """The name of a lexical unit, known or not: "picked up" gives `pick up.v`."""
        if part_of_speech == "v":
            found = (each for each in self._guesses(words[0], "v") if each in self._verbs)
            return " ".join([next(found, words[0]), *words[1:]]) + ".v"
        if part_of_speech == "n":
            return " ".join([*words[:-1], self.singular(words[-1])]) + ".n"
        return f"{' '.join(words)}.{part_of_speech}"

    def singular(self, noun: str) -> str:
        """A noun's lemma. One that names an object only in the plural, "pliers", stays so."""
        objects = self.tables["objects"]
        known = [
            each
            for each in self._guesses(noun, "n")
            if each in objects or f"{each}.n" in self.tables["units"]
        ]
        if objects.get(noun) == 2 or not known:
            return noun if known else lemmas.regular_singular(noun)
        return known[0]

    def _word_class(self, word: str) -> int:
        """What the lexicon knows of a word, as a hint to the model: below `WORD_CLASSES`."""
        artifact = max(self.tables["objects"].get(each, 0) for each in self._guesses(word, "n"))
        return 2 * artifact + any(len(unit.words) == 1 for unit in self._starting_with(word))

    def _guesses(self, word: str, part_of_speech: str) -> list[str]:
        return lemmas.guesses(word, part_of_speech, self.tables["irregular"])

    def _find_units(self, word: str) -> list[_Unit]:
        forms = {tag: self._guesses(word, tag) for tag in "vna"}
        units = [
            _Unit(name, name.rpartition(".")[2], _unit_words(name))
            for lemma in dict.fromkeys(forms["v"] + forms["n"] + forms["a"])
            for name in self._by_first_word.get(lemma, ())
        ]
        units = [unit for unit in units if unit.words[0] in forms.get(unit.part_of_speech, [word])]
        return sorted(units, key=lambda unit: -len(unit.words))

    def _fits(self, unit: _Unit, words: Sequence[str], first: int) -> bool:
        rest = unit.words[1:]
        if unit.part_of_speech == "v" and len(rest) == 1:
            return rest[0] in words[first + 1 : first + 1 + PARTICLE_REACH]
        following = words[first + 1 : first + len(unit.words)]
        return len(following) == len(rest) and all(
            wanted in self._guesses(word, "n") for wanted, word in zip(rest, following, strict=True)
        )


def _unit_words(name: str) -> tuple[str, ...]:
    """FrameNet puts optional words and glosses in brackets: `pull (out).v`, `can [container].n`."""
    lemma = name.rpartition(".")[0].lower()
    if lemma.isalpha():
        return (lemma,)
    lemma = re.sub(r"\(.*?\)|\[.*?\]|_", " ", lemma).replace("-", " - ")
    return tuple(lemma.split()) or (name,)
