"""Streams records through the model. Windows of one length share a pass; passes share cores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from operator import itemgetter

from wherewithal import fields
from wherewithal.errors import InputError
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.reading import objects, records, windows
from wherewithal.reading.events import Scope, events
from wherewithal.reading.windows import Window
from wherewithal.results import Event, Failure, Mention, Reading
from wherewithal.runtime.model import Encoded, Model

# How far to read ahead, in windows or records. The first results come sooner: see `_rounds`.
_ROUND = 1024
_ROUND_CHARACTERS = 1_000_000
_PIECES_PER_PASS = 192

_Found = tuple[list[tuple[int, Event]], list[tuple[int, Mention]]]


@dataclass(slots=True)
class _Draft:
    """A record whose windows are being read."""

    record: records.Record
    events: list[tuple[int, Event]] = field(default_factory=list)
    objects: list[tuple[int, Mention]] = field(default_factory=list)
    reached: int = 0

    def reading(self) -> Reading:
        return Reading(
            id=self.record.id,
            text=self.record.text,
            events=tuple(each for _, each in sorted(self.events, key=itemgetter(0))),
            objects=tuple(each for _, each in sorted(self.objects, key=itemgetter(0))),
        )


# A window to read, or with None the end of a record.
_Step = tuple[_Draft | Failure, Window | None]


@dataclass(frozen=True, slots=True)
class Pipeline:
    model: Model
    all_frames: bool
    threads: int
    progress: Callable[[int], object] | None

    def run(self, items: Iterable[object]) -> Iterator[Reading | Failure]:
        for steps in _rounds(self._steps(items)):
            found = iter(self._read([window for _, window in steps if window]))
            for draft, window in steps:
                if isinstance(draft, Failure):
                    yield draft
                    continue
                reached = window.spans[window.own[-1]][1] if window else len(draft.record.text)
                if self.progress:
                    self.progress(reached - draft.reached)
                draft.reached = reached
                if window:
                    own_events, own_objects = next(found)
                    draft.events += own_events
                    draft.objects += own_objects
                else:
                    yield draft.reading()

    def _steps(self, items: Iterable[object]) -> Iterator[_Step]:
        for item in items:
            if isinstance(item, Failure):
                yield item, None
                continue
            try:
                draft = _Draft(records.record(item))
                windows.check(draft.record, self.model.lexicon)
            except InputError as error:
                yield Failure(fields.id_of(item), str(error)), None
                continue
            for window in windows.windows(draft.record, self.model):
                yield draft, window
            yield draft, None

    def _read(self, todo: list[Window]) -> list[_Found]:
        by_length = defaultdict(list)
        for number, window in enumerate(todo):
            by_length[len(window.sentence.pieces)].append(number)
        passes = [
            numbers[start : start + size]
            for length, numbers in sorted(by_length.items(), reverse=True)
            for size in [max(_PIECES_PER_PASS // length, 1)]
            for start in range(0, len(numbers), size)
        ]

        def read(numbers: list[int]) -> list[tuple[int, _Found]]:
            encodings = self.model.encode([todo[number].sentence for number in numbers])
            pairs = zip(numbers, encodings, strict=True)
            return [(number, self._decode(todo[number], encoded)) for number, encoded in pairs]

        if self.threads == 1 or len(passes) <= 1:
            done = list(map(read, passes))
        else:
            # No thread outlives a round, so that the caller may fork or stop between results.
            with ThreadPoolExecutor(self.threads) as pool:
                done = list(pool.map(read, passes))
        found = dict(pair for pairs in done for pair in pairs)
        return [found[number] for number in range(len(todo))]

    def _decode(self, window: Window, encoded: Encoded) -> _Found:
        """An object's stated action can be any verb's frame, so with objects all verbs are read."""
        places = objects.places(window, encoded)
        scope: Scope = "all" if self.all_frames else "verbs" if places else "motion"
        found = events(window, encoded, self.model, scope=scope)
        mentions = objects.mentions(
            places, [each for _, each in found], window, encoded, self.model
        )
        if scope != "all" and window.triggers is None:
            found = [pair for pair in found if pair[1].frame in MOTION_FRAMES]
        return found, mentions


def _rounds(steps: Iterator[_Step]) -> Iterator[list[_Step]]:
    """Rounds start small and double. If the source fails, what it gave is read first."""
    waiting: list[_Step] = []
    most, characters = 16, 0
    try:
        for draft, window in steps:
            waiting.append((draft, window))
            if not window and isinstance(draft, _Draft):
                characters += len(draft.record.text)
            if len(waiting) >= most or characters > _ROUND_CHARACTERS:
                yield waiting
                waiting, most, characters = [], min(2 * most, _ROUND), 0
    except Exception:
        yield waiting
        raise
    yield waiting
