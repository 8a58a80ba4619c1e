"""One method on one file, in a process of its own: methods.py TASK METHOD FILE score|time

Prints its figures, or its speed and memory, as JSON. `papers.py` calls this.
"""

import json
import os
import re
import statistics
import sys
import time
from pathlib import Path

from wherewithal import Grounder, Reader
from wherewithal.evaluation import cloze, events, objects, suites, tasks
from wherewithal.papers import folders
from wherewithal.papers.figurative import TAGGER
from wherewithal.papers.use.settings import TEMPLATE
from wherewithal.papers.use.splitting import mentions
from wherewithal.runtime.manifest import SHIPPED
from wherewithal.training import labelled
from wherewithal.training.corpora.store import Corpora

TIMED_CASES = 48
CORPORA = Corpora(
    Path(os.environ["WHEREWITHAL_DATA"]) if "WHEREWITHAL_DATA" in os.environ else None
)


def examples(file: Path):
    return labelled.read([file], Reader().load().lexicon, CORPORA)


def use(method: str, file: Path):
    """The cases, the work to time, and the work that gives outcomes."""
    cases = mentions(examples(file))
    if method == "shipped":
        reader = Reader()
        return (
            cases,
            lambda own: list(reader.read_many(map(objects.given, own))),
            lambda: suites.judge(SHIPPED, cases)["use"],
        )
    from wherewithal.papers.use import baselines, classifier

    if method == "random":
        answer = lambda own: baselines.random_uses(own, 1)  # noqa: E731
    elif Path(method).is_dir():
        answer = classifier.UseClassifier.load(Path(method)).uses
    else:
        prompter = baselines.Prompter(method)
        answer = lambda own: prompter.uses(own, TEMPLATE)  # noqa: E731
    return cases, answer, lambda: objects.uses(cases, answer(cases))


def figurative(method: str, file: Path):
    from wherewithal.papers.figurative import classifier

    cases = classifier.cases(examples(file))
    if method == "shipped":
        reader = Reader()
        return (
            cases,
            lambda own: list(reader.read_many(events.given(e, with_frames=True) for e in own)),
            lambda: suites.judge(SHIPPED, cases)["figurative"],
        )
    from wherewithal.papers.figurative.features import Features

    about = folders.read(Path(method))
    model = classifier.Classifier(about["bias"], about["weights"])
    features = Features(os.environ.get("TAGGER", TAGGER), CORPORA.path("wordnet"))

    def answer(own):
        return model.judge(own, features.of(own))

    return cases, answer, lambda: answer(cases)


def blanks(method: str, file: Path):
    if method == "shipped":
        chooser = Grounder()
    else:
        from wherewithal.papers.cloze.masked import MaskedChooser

        chooser = MaskedChooser(method)
    cases = cloze.read([file])
    return cases, lambda own: cloze.judge(chooser, own), lambda: cloze.judge(chooser, cases)


def main(task: str, method: str, file: str, what: str) -> None:
    load = {"use": use, "figurative": figurative, "cloze": blanks}[task]
    cases, work, outcomes = load(method, Path(file))
    if what == "score":
        print(json.dumps(tasks.summary(task, outcomes())))
        return
    # One case for each sentence, so that no method gains from a repeat.
    first, *timed = list({each.text: each for each in cases}.values())[: TIMED_CASES + 1]
    work([first])
    seconds = []
    while sum(seconds) < 3:
        began = time.perf_counter()
        work(timed)
        seconds.append(time.perf_counter() - began)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    print(json.dumps({"speed": len(timed) / statistics.median(seconds), "memory": peak * 1.024e-3}))


if __name__ == "__main__":
    main(*sys.argv[1:])
