"""From a labelled sentence to what the network should say of it."""

from dataclasses import dataclass, field

import numpy as np

from wherewithal.lexicon.lexicon import PARTICLE, PARTS_OF_SPEECH, Candidate, Lexicon
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.runtime import inputs
from wherewithal.runtime.inputs import TAGS, Floats, Ints, Sentence, WordRange
from wherewithal.runtime.pieces import Pieces
from wherewithal.text import Offsets, covering, folded_words
from wherewithal.training.examples import Example, LabelledEvent

UNKNOWN = -100

# FrameNet files some physical motion under these, where the guideline marks a motion event.
_NEAR_MOTION = frozenset(
    "Cause_to_land Giving Manipulation Passing Posture Taking Touring Visiting".split()
)
_COLUMNS = {tag: column for column, tag in enumerate(TAGS)}


@dataclass(frozen=True, slots=True, kw_only=True)
class EventTarget:
    """`roles` holds (role's place in its frame, first piece, last piece)."""

    trigger: WordRange
    frame: int
    candidates: list[Candidate]
    # The project's labels choose among motion frames only, so they say nothing of the others.
    among_motion: bool = False
    roles: list[tuple[int, int, int]] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class NeedTarget:
    """A need and its scene, of which the first `listed` objects were chosen by the labeller."""

    phrase: WordRange
    wanted: int
    things: Floats
    cues: Floats
    likeness: Floats
    serves: list[bool]
    listed: int


@dataclass(frozen=True, slots=True)
class Target:
    """`tags` is [pieces, tags]: a label's number at each word's first piece, else UNKNOWN."""

    sentence: Sentence
    tags: Ints
    events: list[EventTarget]
    needs: list[NeedTarget]
    # Frames that their triggers are known not to evoke.
    rejected: list[EventTarget] = field(default_factory=list)


def set_tag(tags: Ints, sentence: Sentence, tag: str, words: WordRange, label: object) -> None:
    if label is not None:
        tags[sentence.edges[words[0] : words[1] + 1], _COLUMNS[tag]] = TAGS[tag].index(label)


def target(example: Example, pieces: Pieces, lexicon: Lexicon, *, own: bool = False) -> Target:
    """`own` is for a user's labels, where a trigger of any frame is one that should be found."""
    spans, words = folded_words(example.text)
    sentence = inputs.sentence(words, pieces, lexicon)
    tags = np.full((len(sentence.pieces), len(TAGS)), UNKNOWN, np.int64)

    def mark(tag: str, first: int, last: int, label: object) -> None:
        set_tag(tags, sentence, tag, (first, last), label)

    for layer, tag in (("frames", "trigger"), ("events", "motion"), ("objects", "object")):
        if layer in example.complete:
            mark(tag, 0, len(spans) - 1, TAGS[tag][0])
    if "events" in example.complete:
        # The guideline leaves "quickly" and "fast" unmarked, where FrameNet marks them.
        for word in range(len(spans)):
            frames = {each.frame for each in lexicon.candidates(sentence.words, word, word)}
            if "Speed_description" in frames:
                tags[sentence.edges[word], _COLUMNS["motion"]] = UNKNOWN
    for mention in example.objects:
        if not mention.use and (place := covering(spans, mention.span)):
            mark("object", *place, "outside")
    for mention in example.objects:
        if mention.use and (place := covering(spans, mention.span)):
            mark("object", *place, "inside")
            mark("object", place[0], place[0], "first")
            mark("use", place[1], place[1], mention.use)
            mark("typical", place[1], place[1], None if mention.use == "none" else mention.typical)
    events, rejected = [], []
    for event in example.events:
        if not (place := covering(spans, event.trigger)):
            continue
        first, last = place
        candidates = lexicon.candidates(sentence.words, first, last)
        if event.not_frame:
            frame = lexicon.frame_ids[event.not_frame]
            rejected.append(EventTarget(trigger=place, frame=frame, candidates=candidates))
        elif not event.frame and not event.status.figurative:
            # What is figurative may have no picture of motion at all.
            mark("motion", first, first, not event.rejected)
        if not event.frame or event.frame in MOTION_FRAMES:
            for tag in ("figurative", "negated", "modality"):
                mark(tag, first, first, getattr(event.status, tag))
        if not event.frame:
            continue
        if "frames" in example.complete or (own and event.frame not in MOTION_FRAMES):
            mark("trigger", first, first, True)
        mark("continues", first + 1, last, True)
        mark("continues", last + 1, min(last + 1, len(spans) - 1), False)
        if own or event.frame not in _NEAR_MOTION:
            mark("motion", first, first, event.frame in MOTION_FRAMES)
        if tag := event.part_of_speech:
            mark("part_of_speech", first, first, tag if tag in PARTS_OF_SPEECH else "other")
        events.append(
            EventTarget(
                trigger=place,
                frame=lexicon.frame_ids[event.frame],
                candidates=[c if own else _as_unseen(c, example, event) for c in candidates],
                among_motion="events" in example.complete and event.frame in MOTION_FRAMES,
                roles=_roles(event, spans, sentence, lexicon.roles[lexicon.frame_ids[event.frame]]),
            )
        )
    return Target(sentence, tags, events, [], rejected)


def _as_unseen(candidate: Candidate, example: Example, event: LabelledEvent) -> Candidate:
    """A count must not give its own example away, and exemplars do not follow the counts."""
    if "frames" in example.complete:
        return candidate._replace(seen=max(candidate.seen - (candidate.frame == event.frame), 0))
    return candidate if example.complete else candidate._replace(seen=0)


def _roles(
    event: LabelledEvent, spans: list[Offsets], sentence: Sentence, names: list[str]
) -> list[tuple[int, int, int]] | None:
    if event.roles is None:
        return None
    return [
        (names.index(name), sentence.edges[place[0]], sentence.edges[place[1] + 1] - 1)
        for name, span in (*event.roles, (PARTICLE, event.particle))
        if span and name in names and (place := covering(spans, span))
    ]
