"""The examples that a model learns from, and those held out to measure it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from wherewithal.errors import DataError
from wherewithal.lexicon.lemmas import regular_singular
from wherewithal.training import notation
from wherewithal.training.corpora import framenet, huric
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example, LabelledObject
from wherewithal.training.instructions import Instruction, read_folder

# The folder of the second labelling, which only measures agreement.
SECOND = "second"
INSTRUCTIONS = "instructions"
# References of sentences that outside test sets share with the corpora.
EXCLUDED = "excluded.list"


@dataclass(frozen=True, slots=True, kw_only=True)
class Datasets:
    """Training examples by source. The instructions are of every split."""

    full_text: list[Example]
    exemplars: list[Example]
    huric: list[Example]
    own: list[Example]
    instructions: list[Instruction]


def labelled(folder: Path, corpora: Corpora) -> list[Example]:
    """The examples of every label file under a folder, but for `second/` and `instructions/`."""
    others = (folder / SECOND, folder / INSTRUCTIONS)
    paths = sorted(path for path in folder.rglob("*.txt") if path.parent not in others)
    if not paths:
        raise DataError(
            f"No label files in {folder}. Name the project's data folder with --labels."
        )
    return [each for path in paths for each in notation.read(path, corpora)]


def load(corpora: Corpora, labels: Path) -> Datasets:
    held_out = framenet.DEV_DOCUMENTS | framenet.TEST_DOCUMENTS
    own = labelled(labels, corpora)
    development = [each for each in own if is_development(each)]
    # The exemplars and MASC repeat held-out sentences under other ids and tokenisations.
    banned = {text_key(each) for name in held_out for each in corpora.documents.get(name, ())}
    banned |= {text_key(each) for each in development}
    if (labels / EXCLUDED).exists():
        lines = (labels / EXCLUDED).read_text("utf-8").splitlines()
        banned |= {text_key(Example(text=corpora.sentences.get(line, line))) for line in lines}
    # A file with no complete layer adds a status to FrameNet's own events.
    additions = [each for each in own if not each.complete]
    statuses = {(text_key(each), e.trigger): e.status for each in additions for e in each.events}

    def usable(examples: Iterable[Example]) -> list[Example]:
        return [each for each in examples if each.events and text_key(each) not in banned]

    def with_status(example: Example) -> Example:
        key = text_key(example)
        events = (
            replace(e, status=statuses.get((key, e.trigger), e.status)) for e in example.events
        )
        return replace(example, events=tuple(events))

    documents = (corpora.documents[name] for name in sorted(corpora.documents.keys() - held_out))
    full_text = usable(each for document in documents for each in document)
    own = [each for each in own if each.complete and text_key(each) not in banned]
    banned |= {text_key(each) for each in full_text}
    return Datasets(
        full_text=[with_status(each) for each in full_text],
        exemplars=[with_status(each) for each in usable(corpora.exemplars)],
        huric=huric.orders(corpora.path("huric"), corpora.frames),
        own=own,
        instructions=read_folder(labels / INSTRUCTIONS),
    )


def head_noun(example: Example, mention: LabelledObject) -> str:
    return regular_singular(example.text[slice(*mention.span)].lower().split()[-1])


def is_unseen(example: Example, mention: LabelledObject) -> bool:
    """One object in 20 is labelled in no training sentence."""
    return zlib.crc32(f"head {head_noun(example, mention)}".encode()) % 20 == 0


def is_development(example: Example) -> bool:
    """Sentences with an unseen object, and one in 25 of those labelled for events."""
    if "events" in example.complete and zlib.crc32(text_key(example).encode()) % 25 == 0:
        return True
    return any(is_unseen(example, mention) for mention in example.objects)


def text_key(example: Example) -> str:
    return "".join(filter(str.isalnum, example.text.lower()))
