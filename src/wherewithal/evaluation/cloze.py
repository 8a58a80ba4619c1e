"""Cloze cases with their answers, and a chooser's outcomes on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from wherewithal import fields
from wherewithal.errors import DataError, InputError
from wherewithal.evaluation.tasks import Outcome
from wherewithal.grounding.grounder import MAX_CHARACTERS, cloze_question
from wherewithal.grounding.records import Chooser
from wherewithal.text import MASK
from wherewithal.training import labelled


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """`document` is its record's, or else its file's name. `function` is "roleset ROLE"."""

    text: str
    choices: tuple[str, ...]
    answer: str
    function: str | None
    document: str
    where: str


def is_cloze(path: Path) -> bool:
    first = None if path.is_dir() else next(labelled.items(path), ("", None))[1]
    own = fields.folded(first)
    return "choices" in own or (MASK in str(own.get("text")) and "|||" in own["text"])


def read(paths: Sequence[Path]) -> list[Question]:
    """Lines of `SENTENCE ||| a, b, c ||| answer`, or records with `choices` and `answer`."""
    found = [
        each for path in paths for each in labelled.checked([path], partial(_question, path))[0]
    ]
    if not found:
        raise DataError(f"There are no cloze cases in {', '.join(map(str, paths))}.")
    return found


def judge(chooser: Chooser, questions: Iterable[Question]) -> list[Outcome]:
    return [
        Outcome(
            each.where, each.text, MASK, each.answer, chooser.cloze(each.text, each.choices).choice
        )
        for each in questions
    ]


def _question(path: Path, item: Any, where: str) -> Question:
    own = fields.record(item, "text", MAX_CHARACTERS)
    text, *parts = (each.strip() for each in own["text"].split("|||"))
    listed, answer = parts[:2] if parts[1:] else (own.get("choices"), own.get("answer"))
    if listed is None or answer is None:
        raise InputError('Give SENTENCE ||| a, b, c ||| answer, or "choices" and an "answer".')
    choices, _ = cloze_question(
        text, fields.split(listed) if isinstance(listed, str) else listed, None
    )
    if str(answer).strip() not in choices:
        raise InputError(f"The answer {str(answer)[:60]!r} is not among the choices.")
    return Question(
        text=text,
        choices=tuple(choices),
        answer=str(answer).strip(),
        function=" ".join(str(own.get("function") or "").split()) or None,
        document=str(own.get("document") or path),
        where=where,
    )
