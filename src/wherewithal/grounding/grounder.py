"""`Grounder`: instructions against scenes, what objects are for, and cloze sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

from wherewithal import fields
from wherewithal.errors import InputError
from wherewithal.grounding import MIN_SCORE, needs, scene
from wherewithal.grounding.phrases import Phrase, phrases
from wherewithal.grounding.scoring import scores
from wherewithal.lexicon import jobs
from wherewithal.lexicon.objects import Entry
from wherewithal.reading.events import events
from wherewithal.reading.windows import whole_windows
from wherewithal.results import Cloze, Event, Grounding, ObjectFunctions, RecordId
from wherewithal.runtime import cues
from wherewithal.runtime.lazy import ModelUser
from wherewithal.text import MASK

MAX_CHARACTERS = 5_000


class Grounder(ModelUser):
    """Says which objects can do a job. Every method raises `InputError` for what it cannot read.

    `Grounder(model, lexicon=...)` takes a model's folder and a file of your own objects. Threads
    can share it, and it can be pickled or forked into a child process.
    """

    def ground(
        self,
        instruction: str,
        objects: Sequence[str | Mapping[str, Any]],
        *,
        id: RecordId = None,
        min_score: float = MIN_SCORE,
    ) -> Grounding:
        """An object is a label, or has a `label` and any of `id`, `score`, `box` and `attributes`.

        One whose detection `score` is below `min_score` is passed over.
        """
        own = fields.record({"instruction": instruction, "id": id}, "instruction", MAX_CHARACTERS)
        seen = [
            each for each in scene.scene(objects) if each.score is None or each.score >= min_score
        ]
        model = self.load()
        found: list[Event] = []
        asked: list[Phrase] = []
        for window in whole_windows(instruction, model):
            (encoded,) = model.encode([window.sentence])
            found += [event for _, event in events(window, encoded, model, scope="all")]
            asked += phrases(window, encoded, model.knowledge)
        wanted, avoid = needs.resolve(asked, seen, found, model)
        return Grounding(
            id=fields.id_of(own),
            instruction=instruction,
            events=tuple(found),
            avoid=avoid,
            needs=wanted,
        )

    def functions(self, label: str, *, id: RecordId = None) -> ObjectFunctions:
        """What an object is for. One that the lexicon lacks gets a prediction, marked as one."""
        label, own = scene.label({"label": label, "id": id})
        return _functions(label, self.load().knowledge.entry(label), fields.id_of(own))

    def objects_that_can(self, job: str) -> list[ObjectFunctions]:
        """The objects for a job ("carry people"), verb or roleset, the most typical first."""
        entries = self.load().knowledge.catalogue.that_can(jobs.function(job))
        return [_functions(entry.name, entry, None) for entry in entries]

    def cloze(self, text: str, choices: Sequence[str], *, id: RecordId = None) -> Cloze:
        """Which choice best fills the `[MASK]`. Each is scored whole, however many words it has."""
        labels, id = cloze_question(text, choices, id)
        model = self.load()
        window, blank = next(
            (each, word)
            for each in whole_windows(text, model, with_mask=True)
            for word in each.own
            if each.sentence.words[word] == MASK
        )
        (encoded,) = model.encode([window.sentence])
        wording = cues.wording([], window.sentence.words, model.knowledge)
        phrase = Phrase(encoded=encoded, words=(blank, blank), span=None, wording=wording)
        # Given that exactly one choice is right, each one's share goes by its odds.
        odds = {
            label: (each.score + 1e-9) / (1 - each.score + 1e-9)
            for label, each in scores(phrase, labels, model).by_label.items()
        }
        total = sum(odds.values())
        return Cloze(
            id=id,
            choice=max(sorted(odds), key=lambda label: odds[label]),
            scores={label: round(each / total, 4) for label, each in odds.items()},
        )


def cloze_question(text: str, choices: Sequence[str], id: RecordId) -> tuple[list[str], RecordId]:
    """The choices' labels and the id, once the question is known to be well formed."""
    own = fields.record({"text": text, "id": id}, "text", MAX_CHARACTERS)
    if (count := text.count(MASK)) != 1:
        raise InputError(f"The sentence needs exactly one {MASK}, and has {count}.")
    labels = [each.label for each in scene.scene(choices, "choices")]
    if not labels:
        raise InputError("There are no choices. Give at least one.")
    return labels, fields.id_of(own)


def _functions(label: str, entry: Entry, id: RecordId) -> ObjectFunctions:
    return ObjectFunctions(
        id=id, object=label, frame=entry.frame, functions=entry.functions, source=entry.source
    )
