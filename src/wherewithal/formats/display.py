"""A reading for people: each sentence with its spans marked, then what was found in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wherewithal.formats.passages import status, with_findings
from wherewithal.results import Event, Reading, Span

# A text must not be able to steer the terminal.
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SPACES = re.compile(r"\s+")
BOLD, DIM, TRIGGER, ROLE, OBJECT = "1", "2", "1;33", "36", "1;32"


@dataclass(frozen=True, slots=True, order=True)
class _Mark:
    start: int
    end: int
    opening: str
    closing: str
    style: str


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", _SPACES.sub(" ", text))


@dataclass(frozen=True, slots=True)
class Painter:
    colour: bool

    def __call__(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text


def reading(result: Reading, paint: Painter) -> str:
    """Sentences with nothing in them are left out."""
    return "\n".join(_Page(result, paint).lines()) + "\n\n"


@dataclass(frozen=True, slots=True)
class _Page:
    reading: Reading
    paint: Painter

    def lines(self) -> Iterator[str]:
        reading = self.reading
        if reading.id is not None:
            yield self.paint(f"== {printable(str(reading.id))}", BOLD)
        if not reading.events and not reading.objects:
            yield self.paint("No events or objects.", DIM)
        for passage in with_findings(reading):
            events, objects = passage.events, passage.objects
            marks = [_Mark(each.start, each.end, "{", "}", OBJECT) for each in objects]
            marks += [mark for event in events for mark in _trigger_marks(event)]
            yield self._marked(marks, passage.start, passage.end)
            for event in events:
                yield from self._event(event)
            for mention in objects:
                use = mention.use + (", atypical" if mention.typical_use is False else "")
                yield self._heading(printable(mention.lemma), OBJECT, use, mention.confidence)

    def _event(self, event: Event) -> Iterator[str]:
        yield self._heading(event.frame, TRIGGER, ", ".join(status(event)), event.confidence)
        roles = [_Mark(r.start, r.end, f"[{r.slot or r.name}: ", "]", ROLE) for r in event.roles]
        marks = [*roles, *_trigger_marks(event)]
        yield "    " + self._marked(marks, min(marks).start, max(mark.end for mark in marks))

    def _heading(self, name: str, style: str, notes: str, confidence: float) -> str:
        parts = [self.paint(name, style), notes, self.paint(f"({confidence:.2f})", DIM)]
        return "  " + "  ".join(filter(None, parts))

    def _marked(self, marks: Iterable[_Mark], start: int, end: int) -> str:
        """Of marks that overlap, the first is shown."""
        text = self.reading.text
        parts: list[str] = []
        for mark in sorted(marks):
            if mark.start >= start or not parts:
                inner = mark.opening + printable(text[mark.start : mark.end]) + mark.closing
                parts += [printable(text[start : mark.start]), self.paint(inner, mark.style)]
                start = mark.end
        return "".join([*parts, printable(text[start:end])]).strip()


def _trigger_marks(event: Event) -> list[_Mark]:
    parts: list[Span | None] = [event.trigger, event.particle]
    return [_Mark(part.start, part.end, "*", "*", TRIGGER) for part in parts if part]
