"""The objects of one window, and how each is used."""

from collections.abc import Sequence

from wherewithal.reading.actions import role_of
from wherewithal.reading.windows import Placed, Window
from wherewithal.results import Event, Mention
from wherewithal.runtime.inputs import USES, WordRange
from wherewithal.runtime.model import Encoded, Model

# The least probabilities, chosen on the development data.
LEAST_OBJECT = 0.5
LEAST_ATYPICAL = 0.5

Place = tuple[WordRange, Placed | None]


def places(window: Window, encoded: Encoded) -> list[Place]:
    if window.objects is not None:
        return [(each.words, each) for each in window.objects]
    return [(run, None) for run in encoded.runs("object", LEAST_OBJECT) if run[0] in window.own]


def mentions(
    found: Sequence[Place], events: Sequence[Event], window: Window, encoded: Encoded, model: Model
) -> list[tuple[int, Mention]]:
    """Each mention with its place in the order of results."""
    return [
        (placed.number if placed else 0, _mention((words, placed), events, window, encoded, model))
        for words, placed in found
    ]


def _mention(
    place: Place, events: Sequence[Event], window: Window, encoded: Encoded, model: Model
) -> Mention:
    (first, last), placed = place
    folded = window.sentence.words
    head = max((i for i in range(first, last + 1) if folded[i][:1].isalnum()), default=last)
    chances = encoded.tag("use")[head]
    use = USES[chances.argmax()]
    typical = None if use == "none" else bool(encoded.tag("typical")[head, 0] < LEAST_ATYPICAL)
    span = window.span((first, last), placed.given if placed else None)
    lemma = " ".join([*folded[first:head], model.lexicon.singular(folded[head])])
    lemma = lemma.replace(" - ", "-").replace(" ' ", "'")
    stated = role_of(span, events)
    return Mention(
        text=span.text,
        start=span.start,
        end=span.end,
        lemma=lemma,
        use=use,
        confidence=round(float(chances.max()), 3),
        stated_action=events[stated[0]].frame if stated else None,
        implied_action=model.knowledge.entry(lemma).frame if typical else None,
        typical_use=typical,
    )
