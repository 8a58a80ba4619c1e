"""Results as tidy tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from wherewithal.formats.passages import Passage, with_findings
from wherewithal.lexicon.slots import SLOTS
from wherewithal.results import (
    Cloze,
    Event,
    Failure,
    Grounding,
    Match,
    ObjectFunctions,
    Reading,
    Result,
)
from wherewithal.text import RELATIVE_PRONOUNS, without_surrogates

# Each column's name and type.
Columns = dict[str, type]
Row = tuple[Any, ...]

# Text with no full stops is one sentence, which must not be repeated whole in each of its rows.
_LONGEST_SENTENCE = 1500


def _columns(names: str) -> Columns:
    kinds = {"": str, "int": int, "float": float, "bool": bool}
    parts = (name.partition(":") for name in names.split())
    return {name: kinds[kind] for name, _, kind in parts}


@dataclass(frozen=True, slots=True)
class Answered:
    """A record's result, and the input's columns that go with it."""

    result: Result
    kept: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Tables:
    """The tables' columns, and a stream of rows, each with its table's name."""

    columns: dict[str, Columns]
    rows: Iterator[tuple[str, Row]]


@dataclass(slots=True)
class Carried:
    """The types of the ids and the kept columns, which a typed file must know before any row."""

    ids: set[type] = field(default_factory=set)
    kept: dict[str, set[type]] = field(default_factory=lambda: defaultdict(set))

    def note(self, id: object, kept: Mapping[str, Any]) -> None:
        self.ids.update(() if id is None else [_type(id)])
        for name, value in kept.items():
            self.kept[name] |= set() if value is None else {_type(value)}


def tables(kind: type[Result], answers: Iterable[Answered], carried: Carried) -> Tables:
    """A failed record has no rows. Where no record has an id, each has its number in the run."""
    own, rows_of = _KINDS[kind]
    taken = {"id", *(name for columns in own.values() for name in columns)}
    names: Columns = {}
    for name, kinds in carried.kept.items():
        name = without_surrogates(name)
        while name.lower() in taken:
            name = f"input_{name}"
        taken.add(name.lower())
        names[name] = _common(kinds)
    id_type = _common(carried.ids or {int})

    def rows() -> Iterator[tuple[str, Row]]:
        for number, answer in enumerate(answers, 1):
            if isinstance(answer.result, Failure):
                continue
            id = answer.result.id if carried.ids else number
            first = None if id is None else id_type(id)
            cells = zip(map(answer.kept.get, carried.kept), names.values(), strict=True)
            last = [None if cell is None else as_type(cell) for cell, as_type in cells]
            for table, row in rows_of(answer.result):
                yield table, tuple(map(_storable, (first, *row, *last)))

    return Tables({name: {"id": id_type} | each | names for name, each in own.items()}, rows())


def slot_texts(event: Event) -> dict[str | None, list[str]]:
    """A relative pronoun gives way to its antecedent."""
    found: dict[str | None, list[str]] = defaultdict(list)
    for role in event.roles:
        if not role.slot:
            found[None].append(f"{role.name}: {role.text}")
        elif not (found[role.slot] and role.text.split()[-1].lower() in RELATIVE_PRONOUNS):
            found[role.slot].append(role.text)
    return found


def _type(value: object) -> type:
    # Spreadsheets hold numbers as doubles, which would round a long id.
    return str if isinstance(value, int) and abs(value) >= 10**15 else type(value)


def _common(kinds: set[type]) -> type:
    return next(iter(kinds)) if len(kinds) == 1 else float if kinds == {int, float} else str


def _storable(cell: Any) -> Any:
    return without_surrogates(cell) if type(cell) is str and not cell.isascii() else cell


def _sentence(text: str, passage: Passage, place: int) -> str:
    if passage.end - passage.start <= _LONGEST_SENTENCE:
        return text[passage.start : passage.end].strip()
    return f"…{text[max(passage.start, place - 250) : min(passage.end, place + 250)]}…"


def _reading(reading: Reading) -> Iterator[tuple[str, Row]]:
    for passage in with_findings(reading):
        for event in passage.events:
            trigger, texts = event.trigger, slot_texts(event)
            sentence = _sentence(reading.text, passage, trigger.start)
            words = f"{trigger.text} {event.particle.text}" if event.particle else trigger.text
            what = (words, event.frame, event.figurative, event.negated, event.modality)
            slots = ("; ".join(texts[slot]) if slot in texts else None for slot in (*SLOTS, None))
            detail = (event.lexical_unit, event.confidence, trigger.start, trigger.end)
            yield "events", (sentence, *what, *slots, *detail)
        for each in passage.objects:
            sentence = _sentence(reading.text, passage, each.start)
            use = (each.use, each.typical_use, each.stated_action, each.implied_action)
            place = (each.start, each.end)
            yield "objects", (sentence, each.text, each.lemma, *use, each.confidence, *place)


def _grounding(result: Grounding) -> Iterator[tuple[str, Row]]:
    for number, need in enumerate(result.needs, 1):
        function = (need.function.roleset, need.function.role) if need.function else (None, None)
        about = (number, need.phrase and need.phrase.text, need.slot, *function, need.status)
        unverified = "; ".join(need.unverified) or None
        for match in [*map(_match, need.matches)] or [(None,) * 4]:
            yield "matches", (result.instruction, *about, unverified, *match)
    for each in result.avoid:
        yield "matches", (result.instruction, *(None,) * 5, "avoid", None, *_match(each))


def _match(match: Match) -> Row:
    return match.label, match.index, match.score, match.reason


def _functions(result: ObjectFunctions) -> Iterator[tuple[str, Row]]:
    ranked: list[Row] = [(n, each.roleset, each.role) for n, each in enumerate(result.functions, 1)]
    for function in ranked or [(None,) * 3]:
        yield "functions", (result.object, result.frame, *function, result.source)


def _cloze(result: Cloze) -> Iterator[tuple[str, Row]]:
    for choice, score in result.scores.items():
        yield "choices", (choice, score, choice == result.choice)


_EVENTS = _columns(
    f"""sentence trigger frame figurative:bool negated:bool modality {" ".join(SLOTS)} other_roles
    lexical_unit confidence:float start:int end:int"""
)
_OBJECTS = _columns(
    """sentence object lemma use typical_use:bool stated_action implied_action confidence:float
    start:int end:int"""
)
_MATCHES = _columns(
    "instruction need:int phrase slot roleset role status unverified label index:int score:float"
)
_KINDS: dict[type, tuple[dict[str, Columns], Callable[[Any], Iterator[tuple[str, Row]]]]] = {
    Reading: ({"events": _EVENTS, "objects": _OBJECTS}, _reading),
    Grounding: ({"matches": _MATCHES | {"reason": str}}, _grounding),
    ObjectFunctions: (
        {"functions": _columns("object frame rank:int roleset role source")},
        _functions,
    ),
    Cloze: ({"choices": _columns("choice score:float chosen:bool")}, _cloze),
}


def names(kind: type[Result]) -> list[str]:
    return list(_KINDS[kind][0])
