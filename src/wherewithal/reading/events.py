"""The events of one window: triggers, their frames, and their roles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wherewithal.lexicon.lexicon import PARTICLE, PARTS_OF_SPEECH, Candidate, Lexicon
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.lexicon.slots import slot
from wherewithal.reading.windows import Placed, Window
from wherewithal.results import Event, Role
from wherewithal.runtime.inputs import MODALITIES, Floats, WordRange, frame_prior
from wherewithal.runtime.model import Encoded, Model, RoleSpan

# The least probabilities, chosen for F1 on the development data.
LEAST_MOTION = 0.5
LEAST_TRIGGER = 0.3
LEAST_ROLE = 0.3
_LONGEST_TRIGGER = 4

# Which triggers to read: those of motion, those and other verbs, or all.
Scope = Literal["motion", "verbs", "all"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Evoked:
    """A trigger with its frame. `moves` is the probability that it evokes motion at all."""

    words: WordRange
    placed: Placed | None
    candidates: list[Candidate]
    frame: int
    confidence: float
    moves: float


def events(
    window: Window, encoded: Encoded, model: Model, *, scope: Scope
) -> list[tuple[int, Event]]:
    """Each event with its place in the order of results."""
    if window.triggers is None:
        triggers: list[tuple[WordRange, Placed | None]] = [
            (words, None) for words in _triggers(window, encoded, scope)
        ]
    else:
        triggers = [(placed.words, placed) for placed in window.triggers]
    if not triggers:
        return []
    logits = model.frames(encoded, [words for words, _ in triggers])
    evoked = [
        found
        for (words, placed), row in zip(triggers, logits, strict=True)
        if (found := _choose_frame(words, placed, row, encoded, model.lexicon))
    ]
    if not evoked:
        return []
    spans = model.roles(encoded, [e.words for e in evoked], [e.frame for e in evoked], LEAST_ROLE)
    return [
        (
            each.placed.number if each.placed else 0,
            _event(each, own, window, encoded, model.lexicon),
        )
        for each, own in zip(evoked, spans, strict=True)
    ]


def _triggers(window: Window, encoded: Encoded, scope: Scope) -> Iterator[WordRange]:
    """Motion triggers are found first, so that a wider scope only adds to them."""
    words = window.sentence.words
    continues = (encoded.tag("continues")[:, 1] > 0.5).tolist()
    free = [word[:1].isalnum() for word in words]
    is_verb = encoded.tag("part_of_speech").argmax(1) == PARTS_OF_SPEECH.index("v")
    found = []
    for tag, least in (("motion", LEAST_MOTION), ("trigger", LEAST_TRIGGER))[
        : 1 + (scope != "motion")
    ]:
        for first in np.flatnonzero(encoded.tag(tag)[:, 1] >= least).tolist():
            if not free[first]:
                continue
            last, limit = first, min(first + _LONGEST_TRIGGER, len(words)) - 1
            while (
                last < limit and continues[last + 1] and (free[last + 1] or words[last + 1] == "-")
            ):
                last += 1
            last -= not free[last]
            free[first : last + 1] = [False] * (last + 1 - first)
            if tag == "motion" or scope == "all" or is_verb[first]:
                found.append((first, last))
    return (each for each in sorted(found) if each[0] in window.own)


@lru_cache(4)
def _is_motion(lexicon: Lexicon) -> NDArray[np.bool_]:
    return np.array([frame in MOTION_FRAMES for frame in lexicon.frames])


def _choose_frame(
    words: WordRange, placed: Placed | None, logits: Floats, encoded: Encoded, lexicon: Lexicon
) -> _Evoked | None:
    """The motion tag, with a say for the logits, decides the kind; they choose within it."""
    candidates = lexicon.candidates(encoded.sentence.words, *words)
    logits = logits + frame_prior(candidates, lexicon)
    weights = np.exp(logits - logits.max(), dtype=np.float64)
    is_motion = _is_motion(lexicon)
    moves = float(encoded.tag("motion")[words[0], 1])
    has_other_sense = any(each.frame not in MOTION_FRAMES for each in candidates)
    share = moves
    if has_other_sense:
        mass = float(weights[is_motion].sum() / weights.sum())
        # The logits assume that the word is a trigger, which only a given one surely is.
        share = moves + (0.5 if placed else 0.3) * (mass - moves)
    motion = share >= LEAST_MOTION
    if placed:
        # Some frame must be given, so a word that has only motion senses keeps one.
        motion = motion or bool(candidates and not has_other_sense)
        present = share if motion else 1 - share
    else:
        # Only what the motion tag finds can be motion, or the wider scopes would find more of it.
        motion = motion and moves >= LEAST_MOTION
        present = share if motion else float(encoded.tag("trigger")[words[0], 1])
        if not motion and not (has_other_sense and present >= LEAST_TRIGGER):
            return None
    weights *= is_motion == motion
    frame = int(weights.argmax())
    confidence = present * float(weights[frame] / weights.sum())
    if placed and placed.given.frame:
        frame, confidence, moves = lexicon.frame_ids[placed.given.frame], 1.0, 1.0
    return _Evoked(
        words=words,
        placed=placed,
        candidates=candidates,
        frame=frame,
        confidence=confidence,
        moves=moves,
    )


def _event(
    evoked: _Evoked, spans: list[RoleSpan], window: Window, encoded: Encoded, lexicon: Lexicon
) -> Event:
    frame, first = lexicon.frames[evoked.frame], evoked.words[0]
    names = lexicon.roles[evoked.frame]
    chosen = _without_overlap(spans, evoked.words, names)
    particle = next((words for name, words in chosen if name == PARTICLE), None)
    unit = _lexical_unit(evoked, particle, encoded, lexicon)
    motion = frame in MOTION_FRAMES
    roles = tuple(
        Role(name, slot(frame, unit, name) if motion else None, span.text, span.start, span.end)
        for name, words in chosen
        if name != PARTICLE
        for span in [window.span(words)]
    )
    figurative = evoked.moves < LEAST_MOTION or bool(encoded.tag("figurative")[first, 1] > 0.5)
    return Event(
        frame=frame,
        lexical_unit=unit,
        confidence=round(evoked.confidence, 3),
        trigger=window.span(evoked.words, evoked.placed.given if evoked.placed else None),
        particle=window.span(particle) if particle else None,
        figurative=figurative if motion else None,
        negated=bool(encoded.tag("negated")[first, 1] > 0.5) if motion else None,
        modality=MODALITIES[encoded.tag("modality")[first].argmax()] if motion else None,
        roles=roles,
    )


def _without_overlap(
    spans: list[RoleSpan], trigger: WordRange, names: list[str]
) -> list[tuple[str, WordRange]]:
    """The likeliest spans that do not overlap, in the order of the text."""
    chosen: list[tuple[str, WordRange]] = []
    for _, role, (first, last) in sorted(spans, reverse=True):
        if names[role] == PARTICLE and first <= trigger[1]:
            continue
        if all(last < other[0] or other[1] < first for _, other in chosen):
            chosen.append((names[role], (first, last)))
    return sorted(chosen, key=lambda each: each[1])


def _lexical_unit(
    evoked: _Evoked, particle: WordRange | None, encoded: Encoded, lexicon: Lexicon
) -> str:
    """The listed unit that fits the trigger's words best, or else a name made from them."""
    parts = [evoked.words, particle] if particle else [evoked.words]
    words = [word for first, last in parts for word in encoded.sentence.words[first : last + 1]]
    tag = PARTS_OF_SPEECH[encoded.tag("part_of_speech")[evoked.words[0]].argmax()]
    made = lexicon.unit_name(words, tag)
    listed = [
        each.lexical_unit
        for each in evoked.candidates
        if each.frame == lexicon.frames[evoked.frame] and each.words == len(words)
        if tag == "v" or not each.lexical_unit.endswith(".v")
    ]
    return min(listed, key=lambda name: name != made, default=made)
