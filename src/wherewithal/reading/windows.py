"""Cuts a record into windows that the encoder can take, so that nothing is truncated."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from wherewithal import text as texts
from wherewithal.errors import InputError
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.reading.records import Given, Record
from wherewithal.results import Span
from wherewithal.runtime import inputs
from wherewithal.runtime.inputs import Sentence, WordRange
from wherewithal.runtime.model import Model
from wherewithal.text import Offsets, fold

# A sentence of up to _WHOLE pieces is read in one pass. A longer one is read in overlapping
# windows: each answers for about _OWN pieces, and sees _CONTEXT more on both sides.
_WHOLE = 96
_OWN = 48
_CONTEXT = 20


@dataclass(frozen=True, slots=True)
class Placed:
    """A given span, its place in the caller's list, and its words in a window."""

    given: Given
    number: int
    words: WordRange


@dataclass(frozen=True, slots=True)
class Window:
    """Words for one pass. It reports only the triggers and objects that start in `own`."""

    text: str
    spans: Sequence[Offsets]
    sentence: Sentence
    own: range
    triggers: list[Placed] | None = None
    objects: list[Placed] | None = None

    def span(self, words: WordRange, given: Given | None = None) -> Span:
        start = given.start if given else self.spans[words[0]][0]
        end = given.end if given else self.spans[words[1]][1]
        return Span(self.text[start:end], start, end)


def check(record: Record, lexicon: Lexicon) -> None:
    """Refuses given spans that cannot be read."""
    for name, spans in (("triggers", record.triggers), ("objects", record.objects)):
        for number, given in enumerate(spans or ()):
            if not texts.words(record.text, given.start, given.end):
                raise InputError(f"{name}[{number}] holds no word.")
    for given in record.triggers or ():
        if given.frame is not None and given.frame not in lexicon.frame_ids:
            close = get_close_matches(given.frame[:60].capitalize(), lexicon.frames, 1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise InputError(f"FrameNet 1.7 has no frame {given.frame[:60]!r}.{hint}")


def windows(record: Record, model: Model) -> Iterator[Window]:
    """A record's windows, sentence by sentence."""
    triggers, objects = _Waiting(record.triggers), _Waiting(record.objects)
    for start, end in texts.sentences(record.text):
        spans = texts.words(record.text, start, end)
        folded = [fold(record.text[a:b]) for a, b in spans]
        for window in _over(record.text, spans, folded, model):
            until = window.spans[window.own[-1]][1]
            given = (each.take(until, window.spans) for each in (triggers, objects))
            yield Window(window.text, window.spans, window.sentence, window.own, *given)


def whole_windows(text: str, model: Model, *, with_mask: bool = False) -> Iterator[Window]:
    """Windows that take no notice of sentences, since one of an instruction bears on the next."""
    return _over(text, *texts.folded_words(text, with_mask=with_mask), model)


def _over(text: str, spans: list[Offsets], folded: list[str], model: Model) -> Iterator[Window]:
    whole = inputs.sentence(folded, model.pieces, model.lexicon)
    for seen, own in _cuts(whole.edges):
        part = whole
        if len(seen) < len(spans):
            part = inputs.sentence(folded[seen.start : seen.stop], model.pieces, model.lexicon)
        visible = spans[seen.start : seen.stop]
        yield Window(text, visible, part, range(own.start - seen.start, own.stop - seen.start))


def _cuts(edges: list[int]) -> Iterator[tuple[range, range]]:
    """For each window, the words that it sees and those that it answers for."""
    count = len(edges) - 1
    first = 0
    while first < count:
        start = bisect_left(edges, edges[first] - _CONTEXT)
        if edges[-1] - edges[start] <= _WHOLE:
            yield range(start, count), range(first, count)
            return
        last = bisect_right(edges, edges[first] + _OWN) - 1
        yield range(start, bisect_right(edges, edges[last] + _CONTEXT) - 1), range(first, last)
        first = last


class _Waiting:
    """Given spans, handed out in the order of the text."""

    def __init__(self, spans: Sequence[Given] | None) -> None:
        self._given = spans is not None
        self._left = sorted(enumerate(spans or ()), key=lambda each: -each[1].start)

    def take(self, until: int, words: Sequence[Offsets]) -> list[Placed] | None:
        taken = []
        while self._left and self._left[-1][1].start < until:
            number, given = self._left.pop()
            if place := texts.covering(words, (given.start, given.end)):
                taken.append(Placed(given, number, place))
        return taken if self._given else None
