"""A whole fine-tuning run: from a user's files to a model folder, with before and after."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from wherewithal.errors import DataError
from wherewithal.evaluation import reports, suites
from wherewithal.evaluation.tasks import headlines
from wherewithal.reading.reader import Reader
from wherewithal.reading.records import Record
from wherewithal.reading.windows import windows
from wherewithal.runtime import manifest
from wherewithal.runtime.model import Model
from wherewithal.training import datasets, export, labelled
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example, moved
from wherewithal.training.recipe import Tuning
from wherewithal.training.resuming import Bookmark, fingerprint
from wherewithal.training.tuning import tune

HELD_BACK = "held-back.jsonl"


def train(
    *,
    output: Path,
    start: Path,
    files: Sequence[Path],
    corpora: Corpora,
    settings: Tuning,
    say: Callable[[str], object],
) -> str:
    """Gives the report. Both models are scored as users get them, in int8."""
    model = Reader(start).load()
    examples = labelled.read(files, model.lexicon, corpora)
    own, held_back = split(examples, model, settings)
    run = fingerprint([manifest.read(start)["files"], settings, examples])
    bookmark = Bookmark(output, run, say)
    say(f"Training on {len(own):,} sentences, with {len(held_back):,} held back.")
    network, about = tune(start, own, settings, bookmark, say)
    with bookmark.staging(manifest.NAME) as folder:
        export.save(network, folder, about)
        outcomes = [suites.judge(each, held_back) for each in (start, folder)]
        before, after = map(headlines, outcomes)
        if held_back:
            labelled.write(folder / HELD_BACK, held_back)
            scores = {"Held back, before": before, "Held back, after": after}
            manifest.write(folder, manifest.read(folder) | {"scores": scores})
    bookmark.finish()
    cases = {task: sum(bool(each.gold) for each in found) for task, found in outcomes[1].items()}
    return reports.before_and_after(before, after, cases) if before else "Nothing was held back."


def split(
    examples: Sequence[Example], model: Model, settings: Tuning
) -> tuple[list[Example], list[Example]]:
    """Sentences to train on and to hold back, cut as `read` cuts them. Repeats stay together."""
    by_text: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        key = ""
        for window in windows(Record(example.text), model):
            start, end = window.spans[0][0], window.spans[-1][1]
            part = moved(example, example.text[start:end], -start)
            # The windows of a long sentence overlap, so they too stay together.
            key = key if window.own.start else datasets.text_key(part)
            if key and (part.events or part.objects or part.complete):
                by_text[key].append(part)
    count = int(settings.hold_back * len(by_text))
    held = set(random.Random(settings.seed).sample(list(by_text), count))
    if len(held) == len(by_text):
        raise DataError("No labelled sentence is left to train on. Lower --hold-back, or add some.")
    own, held_back = (
        [each for key, parts in by_text.items() if (key in held) == side for each in parts]
        for side in (False, True)
    )
    return own, held_back
