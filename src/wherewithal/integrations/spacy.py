"""The spaCy component. Every spaCy pipeline imports this module, so it imports little itself."""

import json
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from wherewithal.results import Reading

if TYPE_CHECKING:
    from wherewithal.reading.reader import Reader

TRIGGERS, ROLES, OBJECTS = "wherewithal_triggers", "wherewithal_roles", "wherewithal_objects"
_DEFAULTS = {"frames": "motion", "model": None, "lexicon": None, "threads": None}


class Component:
    """Sets three span groups, and the `Reading` that `doc._.wherewithal` gives."""

    def __init__(self, **options: Any) -> None:
        self._options = options

    @cached_property
    def reader(self) -> "Reader":
        """Made on first use, since `from_disk` may yet supply its files."""
        from wherewithal.reading.reader import Reader

        return Reader(**self._options)

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self.reader.read(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        """The reader makes its own batches, of sentences, whatever `batch_size` is."""
        waiting: deque[Doc] = deque()

        def texts() -> Iterator[str]:
            for doc in docs:
                waiting.append(doc)
                yield doc.text

        for reading in self.reader.read_many(texts()):
            yield _annotated(waiting.popleft(), reading)

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        """A saved pipeline carries the user's own model and lexicon with it."""
        Path(path).mkdir(exist_ok=True)
        for name in ("model", "lexicon"):
            own, copy = self._options[name], Path(path, name)
            if own and Path(own).resolve() != copy.resolve():
                if Path(own).is_dir():
                    shutil.copytree(own, copy, dirs_exist_ok=True)
                else:
                    shutil.copyfile(own, copy)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> "Component":
        for name in ("model", "lexicon"):
            if self._options[name] and Path(path, name).exists():
                self._options[name] = Path(path, name).absolute()
        self.__dict__.pop("reader", None)
        return self


def _make(
    nlp: Language,
    name: str,
    frames: str,
    model: str | None,
    lexicon: str | None,
    threads: int | None,
) -> Component:
    return Component(frames=frames, model=model, lexicon=lexicon, threads=threads)


def _annotated(doc: Doc, reading: Reading) -> Doc:
    def spans(found: Iterable[tuple[Any, str, int]]) -> list[Span]:
        made = (
            doc.char_span(each.start, each.end, label, alignment_mode="expand", span_id=str(number))
            for each, label, number in found
        )
        return [span for span in made if span is not None]

    events = list(enumerate(reading.events))
    triggers = spans((event.trigger, event.frame, number) for number, event in events)
    # DocBin keeps a group's attributes even without user data. They must be plain.
    attributes = {"reading": json.dumps(reading.to_dict() | {"text": None})}
    doc.spans[TRIGGERS] = SpanGroup(doc, name=TRIGGERS, spans=triggers, attrs=attributes)
    doc.spans[ROLES] = spans(
        (role, role.slot or role.name, number) for number, event in events for role in event.roles
    )
    doc.spans[OBJECTS] = spans((each, each.use, n) for n, each in enumerate(reading.objects))
    return doc


def _reading(doc: Doc) -> Reading | None:
    stored = doc.spans[TRIGGERS].attrs.get("reading") if TRIGGERS in doc.spans else None
    return Reading.from_dict(json.loads(stored) | {"text": doc.text}) if stored else None


make = Language.factory("wherewithal", default_config=_DEFAULTS, assigns=["doc.spans"])(_make)
Doc.set_extension("wherewithal", getter=_reading, force=True)
