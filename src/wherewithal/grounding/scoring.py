"""Scores labels against one phrase, and says why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np

from wherewithal.grounding.phrases import Phrase
from wherewithal.lexicon import jobs
from wherewithal.lexicon.lexicon import NEED_KINDS
from wherewithal.results import Function
from wherewithal.runtime import cues
from wherewithal.runtime.inputs import Floats
from wherewithal.runtime.knowledge import Thing
from wherewithal.runtime.model import Model

# Objects go through the network this many at a time, padded, so that none affects another's score.
_BLOCK = 32
# A user's "cannot" holds even where the job is only the second likeliest reading of a need.
_LEAST_TO_BAR = 0.2
_BY_NAME = {
    "same": "{label} is named as {name!r}",
    "narrower": "{label} is a kind of {name!r}",
    "broader": "{label} is a broader word for {whole!r}",
    "sibling": "{label} shares a noun with {whole!r}",
    "in phrase": "{label} is named in the phrase",
}


@dataclass(frozen=True, slots=True)
class Scored:
    """A label's score. `reason` words the evidence that it was summed from, if that is wanted."""

    score: float
    relation: str | None
    reason: Callable[[], str]


@dataclass(frozen=True, slots=True)
class Scores:
    is_named: bool
    function: Function | None
    by_label: dict[str, Scored]


def scores(phrase: Phrase, labels: Sequence[str], model: Model) -> Scores:
    things = [model.knowledge.thing(label) for label in dict.fromkeys(labels)]
    encoded, knowledge = phrase.encoded, model.knowledge
    vectors = np.zeros((len(things), model.knowledge.thing("thing").vector.size), np.float32)
    vectors[:] = [thing.vector for thing in things] or 0
    found = cues.cues(phrase.wording, things)
    arrays = [vectors, found, cues.likeness(encoded.sentence, things, knowledge)]
    blocks = [
        model.match(encoded, phrase.words, *(_block(each, start) for each in arrays))
        for start in range(0, len(things) or 1, _BLOCK)
    ]
    wanted = blocks[0][0]
    logits, suits = (np.concatenate([block[part] for block in blocks]) for part in (1, 2))
    chances = np.exp(-np.logaddexp(0, -logits.astype(np.float64)))

    functions = list(model.lexicon.job_ids)
    by_function = wanted[len(NEED_KINDS) :]
    job_of = np.array(list(model.lexicon.job_ids.values()))
    in_top_job = job_of == np.bincount(job_of, by_function).argmax()
    kind = int(np.argmax([*wanted[: len(NEED_KINDS)], by_function.sum()]))
    function = functions[(by_function * in_top_job).argmax()] if kind == len(NEED_KINDS) else None
    by_label = {}
    for label, thing, chance, suit, row in zip(
        dict.fromkeys(labels), things, chances, suits, found.tolist(), strict=False
    ):
        relation = next(compress(cues.RELATIONS, row), None)
        reason = partial(_reason, phrase, thing, relation, function, suits=suit > 0)
        if thing.entry.cannot:
            barred = by_function[[each in thing.entry.cannot for each in functions]].sum()
            chance *= barred < _LEAST_TO_BAR and function not in thing.entry.cannot
        if function and jobs.alike(function) & thing.entry.vouched:
            chance = max(chance, by_function[in_top_job].sum())
            reason = partial(_has, thing, function)
        by_label[label] = Scored(float(chance), relation, reason)
    return Scores(kind == NEED_KINDS.index("named"), function, by_label)


def _block(rows: Floats, start: int) -> Floats:
    block = np.zeros((_BLOCK, *rows.shape[1:]), np.float32)
    block[: len(rows) - start] = rows[start : start + _BLOCK]
    return block


def _reason(
    phrase: Phrase, thing: Thing, relation: str | None, function: Function | None, *, suits: bool
) -> str:
    label, wording = " ".join(thing.name.words), phrase.wording
    if function and jobs.alike(function).intersection(thing.entry.functions):
        return _has(thing, function) + (", and the model finds that it suits" if suits else "")
    if relation in _BY_NAME:
        name, whole = " ".join(wording.name), " ".join(wording.extra + wording.name)
        return _BY_NAME[relation].format(label=label, name=name, whole=whole)
    listed = (
        f"{label} is not listed for {function.roleset}" if function else f"{label} is not named"
    )
    return f"{listed}, but the model finds its name, description and other functions close enough"


def _has(thing: Thing, function: Function) -> str:
    entry, label = thing.entry, " ".join(thing.name.words)
    own = next(each for each in entry.functions if each in jobs.alike(function))
    source = {"user": " in your lexicon", "lexicon": ""}.get(entry.source, " by prediction")
    return f"{label} is {own.role} of {own.roleset}{source}" + (
        f" from {entry.like}" if entry.like else ""
    )
