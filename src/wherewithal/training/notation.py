"""The notation of the project's label files. `data/GUIDELINE.md` describes it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import cast, get_args

from wherewithal.decoding import read_text
from wherewithal.errors import DataError
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.results import Modality, Use
from wherewithal.text import Offsets, words
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import (
    MOST_LABEL_BYTES,
    Example,
    LabelledEvent,
    LabelledObject,
    Layer,
    Status,
)

_PARTS_OF_SPEECH = {"noun": "n", "adjective": "a", "adverb": "adv"}
_FLAGS = {"figurative", "negated", *get_args(Modality), *_PARTS_OF_SPEECH}


def read(path: Path, corpora: Corpora) -> list[Example]:
    """A file's examples. The error lists every mistake with its line."""
    examples: list[Example] = []
    mistakes = []
    complete: frozenset[Layer] = frozenset()
    for number, line in enumerate(read_text(path, MOST_LABEL_BYTES).split("\n"), 1):
        line = line.strip()
        try:
            if line.startswith("labels:"):
                complete = _layers(line)
            elif line.startswith("T "):
                examples.append(Example(text=line[2:].strip(), complete=complete))
            elif line.startswith("@"):
                text = corpora.sentences.get(line[1:], "")
                examples.append(Example(text=text, reference=line[1:], complete=complete))
                if not text:
                    raise ValueError(f"no corpus has the sentence {line[1:]}")
            elif line.startswith(">") and examples:
                event = _event(line[1:], examples[-1], corpora)
                examples[-1] = replace(examples[-1], events=(*examples[-1].events, event))
            elif line.startswith("*") and examples:
                for item in filter(str.strip, line[1:].split(",")):
                    found = _object(item, examples[-1])
                    examples[-1] = replace(examples[-1], objects=(*examples[-1].objects, found))
            elif line and not line.startswith("#"):
                raise ValueError("expected `labels:`, a sentence (T or @), or its labels (> or *)")
        except ValueError as error:
            mistakes.append(f"{path}:{number}: {error}")
    if mistakes:
        raise DataError("\n".join(mistakes))
    return examples


def write(examples: Iterable[Example], *, quote: bool = False) -> Iterator[str]:
    """Lines of notation. Other people's words are given as offsets, unless `quote` is set."""
    complete = None
    for example in examples:
        if example.complete != complete:
            complete = example.complete
            yield " ".join(["labels:", *sorted(complete)])
        if example.reference and not quote:
            yield f"@{example.reference}"
            show = partial(_offsets, example.text)
        else:
            yield f"T {example.text}"
            show = partial(_quoted, example.text)
        for event in example.events:
            trigger = " ... ".join(show(span) for span in (event.trigger, event.particle) if span)
            roles = [f"{name}={show(span)}" for name, span in event.roles or ()]
            yield " | ".join([f"> {trigger}: {' '.join(_frame_and_flags(event))}", *roles])
        if example.objects:
            yield "* " + ", ".join(
                f"{show(each.span)}={each.use or 'wrong'}{'!' if each.typical is False else ''}"
                for each in example.objects
            )


def _layers(line: str) -> frozenset[Layer]:
    names = frozenset(line.split()[1:])
    if not names <= set(get_args(Layer)):
        raise ValueError("the layers are `events`, `objects` and `frames`")
    return cast(frozenset[Layer], names)


def _event(line: str, example: Example, corpora: Corpora) -> LabelledEvent:
    head, *fillers = line.split(" | ")
    quoted, _, tail = head.rpartition(":")
    if not quoted or not tail.strip():
        raise ValueError("expected `> words: Frame`")
    frame, *flags = tail.split()
    first, _, second = quoted.partition(" ... ")
    trigger = _first_free(first, example.text, [event.trigger for event in example.events])
    if frame == "-":
        return LabelledEvent(trigger=trigger, frame=None)
    if frame not in MOTION_FRAMES:
        raise ValueError(f"{frame} is not a motion frame")
    if unknown := set(flags) - _FLAGS:
        raise ValueError(f"unknown flag {min(unknown)}")
    particle = _nearest(second, example.text, trigger, [(0, trigger[1])]) if second else None
    roles: list[tuple[str, Offsets]] = []
    for filler in fillers:
        name, _, quoted = filler.strip().partition("=")
        if name not in corpora.frames[frame].roles:
            known = " ".join(corpora.frames[frame].roles)
            raise ValueError(f"{frame} has no role {name}; it has {known}")
        taken = [trigger, *(span for _, span in roles)]
        roles.append((name, _nearest(quoted, example.text, trigger, taken)))
    if any(_overlap(a, b) for (_, a), (_, b) in combinations(roles, 2)):
        raise ValueError("two roles overlap")
    modality = next((flag for flag in flags if flag in get_args(Modality)), "actual")
    return LabelledEvent(
        trigger=trigger,
        particle=particle,
        frame=frame,
        part_of_speech=next((_PARTS_OF_SPEECH[f] for f in flags if f in _PARTS_OF_SPEECH), "v"),
        roles=tuple(roles) if roles or "events" in example.complete else None,
        status=Status("figurative" in flags, "negated" in flags, cast(Modality, modality)),
    )


def _frame_and_flags(event: LabelledEvent) -> Iterator[str]:
    yield event.frame or "-"
    yield from (name for name, tag in _PARTS_OF_SPEECH.items() if tag == event.part_of_speech)
    if event.status.figurative:
        yield "figurative"
    if event.status.negated:
        yield "negated"
    if event.status.modality and event.status.modality != "actual":
        yield event.status.modality


def _object(item: str, example: Example) -> LabelledObject:
    quoted, _, label = item.strip().rpartition("=")
    if label not in {"used", "used!", "anticipated", "anticipated!", "none", "wrong"}:
        raise ValueError(f"expected words=used, anticipated, none or wrong, not {item.strip()!r}")
    return LabelledObject(
        span=_first_free(quoted, example.text, [each.span for each in example.objects]),
        use=None if label == "wrong" else cast(Use, label.rstrip("!")),
        typical=not label.endswith("!"),
    )


def _first_free(quoted: str, text: str, taken: list[Offsets]) -> Offsets:
    for place in _places(quoted, text):
        if not any(_overlap(place, other) for other in taken):
            return place
    raise ValueError(f"{quoted.strip()!r} is labelled twice")


def _nearest(quoted: str, text: str, trigger: Offsets, taken: list[Offsets]) -> Offsets:
    def distance(place: Offsets) -> tuple[bool, int]:
        # A shared subject can stand far to the left; a phrase to the right is close by.
        gap = max(trigger[0] - place[1], 3 * (place[0] - trigger[1]))
        return any(_overlap(place, other) for other in taken), gap

    return min(_places(quoted, text), key=distance)


def _places(quoted: str, text: str) -> list[Offsets]:
    """Where the quoted words stand in the text, as whole words and in any letter case."""
    quoted = quoted.strip()
    if offsets := re.fullmatch(r"\[(\d+):(\d+)\]", quoted):
        if not int(offsets[1]) < int(offsets[2]) <= len(text):
            raise ValueError(f"{quoted} is outside its sentence")
        return [(int(offsets[1]), int(offsets[2]))]
    if numbered := re.fullmatch(r"(.*\S)#([1-9])", quoted):
        found = _occurrences(numbered[1], text)[int(numbered[2]) - 1 :][:1]
    else:
        found = _occurrences(quoted, text)
    if not found:
        raise ValueError(f"{quoted!r} is not in the sentence")
    return found


def _occurrences(quoted: str, text: str) -> list[Offsets]:
    wanted = [quoted[start:end].lower() for start, end in words(quoted)]
    spans = words(text)
    have = [text[start:end].lower() for start, end in spans]
    return [
        (spans[i][0], spans[i + len(wanted) - 1][1])
        for i in range(len(have))
        if wanted and have[i : i + len(wanted)] == wanted
    ]


def _offsets(_: str, span: Offsets) -> str:
    return f"[{span[0]}:{span[1]}]"


def _quoted(text: str, span: Offsets) -> str:
    quoted = text[span[0] : span[1]]
    places = _occurrences(quoted, text)
    if span not in places:
        return _offsets(text, span)
    return quoted if len(places) == 1 else f"{quoted}#{places.index(span) + 1}"


def _overlap(a: Offsets, b: Offsets) -> bool:
    return a[0] < b[1] and b[0] < a[1]
