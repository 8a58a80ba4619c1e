"""Answers one record, as a file or a request gives it, for `ground`, `functions` or `cloze`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from wherewithal import fields
from wherewithal.errors import InputError
from wherewithal.formats.class_names import ClassNames
from wherewithal.grounding import MIN_SCORE
from wherewithal.grounding.grounder import MAX_CHARACTERS, Grounder
from wherewithal.grounding.scene import MAX_LABEL_CHARACTERS
from wherewithal.results import Cloze, Failure, Grounding, ObjectFunctions, RecordId, Result

R = TypeVar("R", bound=Result)


class Chooser(Protocol):
    def cloze(self, text: str, choices: Sequence[str], *, id: RecordId = None) -> Cloze: ...


def ground(
    grounder: Grounder,
    item: Any,
    *,
    scene: Sequence[Any] | None = None,
    names: ClassNames | None = None,
    min_score: float = MIN_SCORE,
) -> Grounding:
    """`scene` is for a record that has none of its own."""
    own = fields.record(item, "instruction", MAX_CHARACTERS)
    seen = own.get("objects", scene)
    if "detections" in own:
        from wherewithal.formats.detections import read_detections

        # A record must not be able to name a file.
        found = own["detections"]
        wrapped = {"detections": fields.folded(found).get("detections", found)}
        seen = read_detections(wrapped, names=names)
    if seen is None:
        raise InputError('There is no scene. Give the record "objects", or use --objects.')
    return grounder.ground(own["instruction"], seen, id=own.get("id"), min_score=min_score)


def functions(grounder: Grounder, item: Any) -> ObjectFunctions:
    own = fields.record(item, "object", MAX_LABEL_CHARACTERS)
    return grounder.functions(own["object"], id=own.get("id"))


def cloze(chooser: Chooser, item: Any, *, choices: str = "") -> Cloze:
    """`choices` are for a record that has none of its own."""
    own = fields.record(item, "text", MAX_CHARACTERS)
    # The paper's line is SENTENCE ||| choices ||| answer.
    text, *parts = own["text"].split("|||")
    listed = own.get("choices", fields.split(parts[0] if parts else choices))
    return chooser.cloze(text, listed, id=own.get("id"))


def each(answer: Callable[[Any], R], items: Iterable[Any]) -> Iterator[R | Failure]:
    """A bad record fails alone."""
    for item in items:
        try:
            yield item if isinstance(item, Failure) else answer(item)
        except InputError as error:
            yield Failure(fields.id_of(item), str(error))
