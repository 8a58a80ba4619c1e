"""What objects are for: the shipped table, with a user's entries over it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from wherewithal.lexicon import jobs, names
from wherewithal.lexicon.names import Name
from wherewithal.results import Function, Source

# The prototypical functions of Jiang and Riloff (2021).
FUNCTION_FRAMES = frozenset(
    """
    Agriculture Attaching Bringing Building Cause_fluidic_motion Cause_harm Cause_motion
    Cause_temperature_change Cause_to_be_dry Cause_to_fragment Closure Commercial_transaction
    Competition Contacting Containing Cooking_creation Create_representation Cure Cutting Dimension
    Eclipse Education_teaching Excreting Grooming Hunting Ingestion Inhibit_movement Light_movement
    Make_noise Perception_experience Performing_arts Protecting Reading_activity Removing Residence
    Rite Self_motion Setting_fire Sleep Supporting Text_creation Wearing
    """.split()
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """An object. `like` names the entry that a predicted one was taken from.

    `cannot` and `vouched` hold what a user said of it, which outranks the model.
    """

    name: str
    frame: str | None = None
    functions: tuple[Function, ...] = ()
    also: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    about: str = ""
    when: str = ""
    source: Source = "lexicon"
    cannot: frozenset[Function] = frozenset()
    vouched: frozenset[Function] = frozenset()
    like: str | None = None

    def passed_to(self, name: str) -> "Entry":
        """The entry for a kind of this object."""
        kinds = (self.name.partition(" (")[0], *self.also, *self.kinds)
        return replace(self, name=name, also=(), kinds=kinds, source="predicted", like=self.name)


class Catalogue:
    """Of two entries with one name the later stands. A name outranks another entry's synonym."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        parsed = [(names.parse(entry.name), entry) for entry in entries]
        by_name = {name.key: entry for name, entry in parsed}
        self.entries = list(by_name.values())
        self._senses: dict[str, list[tuple[Name, Entry]]] = {}
        for name, entry in parsed:
            if name.sense and by_name[name.key] is entry:
                self._senses.setdefault("".join(name.words), []).append((name, entry))
        # A word with several senses means the one that has a use.
        bare = {
            key: max(senses, key=lambda each: bool(each[1].frame))[1]
            for key, senses in self._senses.items()
        }
        self._named = bare | by_name
        self._synonyms: dict[str, Entry] = {}
        for entry in self.entries:
            for synonym in entry.also:
                self._synonyms.setdefault(squashed(synonym), entry)

    def find(self, name: Name) -> Entry | None:
        for table in (self._named, self._synonyms):
            for key in name.spellings():
                if key in table:
                    return table[key]
        if not name.sense:
            return None
        plain = Name(name.words)
        senses = [pair for key in plain.spellings() for pair in self._senses.get(key, ())]
        fitting = (entry for other, entry in senses if set(other.sense) & set(name.sense))
        return next(fitting, None) or self.find(Name(name.sense + name.words)) or self.find(plain)

    def head(self, words: tuple[str, ...]) -> tuple[Entry, range] | None:
        """The entry for a phrase's head, and its words: "basket" in "wicker basket of eggs"."""
        ends = [place for place, word in enumerate(words) if place and word in _AFTER_HEAD]
        # "A pair of pliers" is named by what follows.
        if ends and words[ends[0] - 1] in _AMOUNTS and words[ends[0]] == "of":
            ends.pop(0)
        for end in dict.fromkeys([len(words), *ends[:1]]):
            for start in range(max(end - _LONGEST_NAME, 0), end):
                if (not ends or start < ends[0]) and (entry := self.find(Name(words[start:end]))):
                    return entry, range(start, end)
        return None

    def that_can(self, function: Function) -> list[Entry]:
        """The objects that can do a function's job, those made for it first."""
        wanted = jobs.alike(function)
        ranks = [
            (next(rank for rank, each in enumerate(entry.functions) if each in wanted), entry)
            for entry in self.entries
            if wanted.intersection(entry.functions)
        ]
        return [entry for _, entry in sorted(ranks, key=lambda each: (each[0], each[1].name))]


_AFTER_HEAD = frozenset("of with for on in from to that which".split())
_AMOUNTS = frozenset("pair pairs set piece pieces couple one two three bit length all some".split())
_LONGEST_NAME = 4


def squashed(name: str) -> str:
    """The key of a name that is already plain, as the tables' synonyms and kinds are."""
    return "".join(filter(str.isalnum, name.lower()))


def shipped_entries() -> Iterator[Entry]:
    functions = jobs.by_verb()
    for name, frame, verbs, also, kinds, about, when, _ in jobs.rows("objects.tsv"):
        yield Entry(
            name=name,
            frame=None if frame == "-" else frame,
            functions=tuple(functions[verb] for verb in verbs.split() if verb != "-"),
            also=tuple(filter(None, also.split(", "))),
            kinds=tuple(filter(None, kinds.split(", "))),
            about=about,
            when=when,
        )


@cache
def shipped() -> Catalogue:
    return Catalogue(shipped_entries())
