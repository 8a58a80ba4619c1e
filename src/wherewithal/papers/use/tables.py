"""Tables 4 and 5: every row on one test part, each the mean of its runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

from wherewithal.errors import ModelError
from wherewithal.evaluation import measures, objects, reports, suites, tasks
from wherewithal.papers import hub
from wherewithal.papers.use import baselines, learning
from wherewithal.papers.use.settings import VARIANTS, Settings, row_name
from wherewithal.papers.use.splitting import Split
from wherewithal.papers.use.translation import BackTranslator
from wherewithal.runtime.inputs import USES
from wherewithal.training.corpora.store import Corpora

# One run's outcomes for each seed or template.
Rows = dict[str, list[list[tasks.Outcome]]]


def variants(settings: Settings) -> list[Settings]:
    switches: list[dict[str, Any]] = [dict.fromkeys(own, True) for own in VARIANTS.values()]
    return [replace(settings, **own) for own in switches]


def check(trained: Sequence[Settings], corpora: Corpora) -> None:
    """Refuses now what a later row would lack, hours into the run."""
    for each in trained:
        if each.synonyms:
            corpora.path("wordnet")
        if each.exemplars:
            corpora.path("framenet_v17")
        for name in (each.translator, each.back_translator) if each.back_translation else ():
            if not hub.is_sequence_to_sequence(name):
                raise ModelError(f"{name} is no translator. Give a sequence-to-sequence model.")


def rows(
    parts: Split,
    trained: Sequence[Settings],
    *,
    seeds: Sequence[int],
    prompted: Sequence[str],
    templates: Sequence[str],
    model: Path,
    output: Path,
    corpora: Corpora,
    say: Callable[[str], object],
) -> Rows:
    """Each trained model is kept in `output/ROW-SEED`, so the same call can take it up again."""
    test = parts.test
    found: Rows = {
        "random": [objects.uses(test, baselines.random_uses(test, seed)) for seed in seeds]
    }
    for name in prompted:
        say(f"Prompting {name}.")
        prompter = baselines.Prompter(name)
        found[name] = [objects.uses(test, prompter.uses(test, each)) for each in templates]
        del prompter
    translate = BackTranslator(trained[0], say)
    for settings in trained:
        name = row_name(settings)
        for seed in seeds:
            say(f"{name}, seed {seed}:")
            classifier = learning.train(
                parts.train,
                replace(settings, seed=seed),
                output / f"{name}-{seed}",
                corpora=corpora,
                translate=translate,
                say=say,
            )
            dev = tasks.headlines({"use": objects.uses(parts.dev, classifier.uses(parts.dev))})
            say(f"Macro F1 on the development part: {dev['use']}")
            found.setdefault(name, []).append(objects.uses(test, classifier.uses(test)))
    return found | {"wherewithal": [suites.judge(model, test)["use"]]}


def averaged(found: Rows) -> dict[str, dict[str, Any]]:
    def means(runs: Sequence[measures.Figures]) -> measures.Figures:
        return {name: round(mean(each[name] or 0 for each in runs), 1) for name in runs[0]}

    def of_class(run: list[tasks.Outcome], use: str) -> measures.Figures:
        tally = measures.tallies(tasks.table(run)).get(use, measures.Tally(0, 0, 0))
        return measures.mean_figures([tally])

    return {
        name: {
            "runs": (each := [tasks.figures("use", tasks.table(run)) for run in runs]),
            "figures": means(each),
            "classes": {use: means([of_class(run, use) for run in runs]) for use in USES},
        }
        for name, runs in found.items()
    }


def text(report: Mapping[str, Mapping[str, Any]]) -> str:
    overall = [(name, len(own["runs"]), *own["figures"].values()) for name, own in report.items()]
    by_class = [
        (name, *(value for figures in own["classes"].values() for value in figures.values()))
        for name, own in report.items()
    ]
    columns = [f"{use} {measure}" for use in USES for measure in ("P", "R", "F1")]
    return "\n\n".join(
        [
            "## Table 4: accuracy and macro averages, in percent",
            reports.table(("Model", "Runs", "Accuracy", "Precision", "Recall", "F1"), overall),
            "## Table 5: each class",
            reports.table(("Model", *columns), by_class),
        ]
    )
