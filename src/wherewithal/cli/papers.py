"""`wherewithal papers cloze` and `figurative`."""

import json
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from wherewithal.cli import papers_use
from wherewithal.cli.data import DataDirOption
from wherewithal.cli.evaluate import AsJsonOption, TaggerOption, labelled, masked
from wherewithal.cli.papers_use import BesideOption, LabelledOption
from wherewithal.cli.train import say
from wherewithal.errors import DataError
from wherewithal.papers.cloze import MODEL
from wherewithal.papers.figurative import METHOD, TAGGER

app = typer.Typer(
    no_args_is_help=True, help="Run the papers' own methods. Needs the `train` extra."
)
app.command()(papers_use.use)

PlotOption = Annotated[
    Path | None, typer.Option(metavar="PATH", help="Draw Figure 3, as .png, .svg or .pdf.")
]


@app.command()
def cloze(
    files: Annotated[
        list[Path],
        typer.Option("--file", metavar="PATH", help="A document of cloze cases. Repeatable."),
    ],
    mlm: Annotated[str, typer.Option(metavar="NAME", help="A masked language model.")] = MODEL,
    tables: Annotated[
        list[Path] | None,
        typer.Option(
            "--functions",
            metavar="PATH",
            help="Rows of object or sentence, roleset and role. Repeatable.",
            show_default="the lexicon",
        ),
    ] = None,
    ranks: Annotated[
        bool, typer.Option("--ranks", help="Also run Task 1e, with wrong answers by distance.")
    ] = False,
    plot: PlotOption = None,
    model: BesideOption = None,
    as_json: AsJsonOption = False,
) -> None:
    """Shichman et al.: cloze accuracy by function, role and document, and Task 1e."""
    from wherewithal.evaluation.cloze import read
    from wherewithal.grounding.grounder import Grounder
    from wherewithal.papers import plots
    from wherewithal.papers.cloze import analysis, functions

    if plot:
        plots.check(plot)
    known = functions.vocabulary(read(files), functions.read(tables or []))
    grounder = Grounder(model)
    grounder.load()
    chooser = masked(mlm)
    sets = {analysis.AS_WRITTEN: known.questions}
    if ranks:
        sets |= analysis.by_distance(known, chooser.vectors(list(known.functions)))
        if missing := len(analysis.RANKS) + 1 - len(sets):
            say(f"{len(known.functions)} objects are too few for {missing} of the pairs of ranks.")
    say(f"Asking {len(sets) * len(known.questions):,} questions of each method.")
    report = {mlm: analysis.scores(chooser, sets), "wherewithal": analysis.scores(grounder, sets)}
    print(json.dumps(report) if as_json else analysis.text(report))
    if plot:
        by_method = {name: own[analysis.AS_WRITTEN]["function"] for name, own in report.items()}
        plots.by_function(by_method, plot)


@app.command()
def figurative(
    files: LabelledOption,
    output: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new folder for a classifier of all events."),
    ] = None,
    plot: PlotOption = None,
    samples: Annotated[int, typer.Option(min=1, help="Random samples for the curve.")] = 5,
    tagger: TaggerOption = TAGGER,
    seed: int = 1,
    data_dir: DataDirOption = None,
    as_json: AsJsonOption = False,
) -> None:
    """Roberts et al.: the maximum-entropy classifier of figurative motion, and its curve."""
    from wherewithal.evaluation import reports
    from wherewithal.papers import folders, plots
    from wherewithal.papers.figurative import classifier, features
    from wherewithal.training.corpora.store import Corpora
    from wherewithal.training.resuming import Bookmark

    if plot:
        plots.check(plot)
    bookmark = output and Bookmark(output, METHOD, say)
    if not (cases := classifier.cases(labelled(files, data_dir))):
        raise DataError('No motion event is labelled "figurative": true or false.')
    extractor = features.Features(tagger, Corpora(data_dir).path("wordnet"))
    say(f"Finding the features of {len(cases):,} events.")
    found = extractor.of(cases)
    runs = classifier.learning_curve(cases, found, samples, seed)
    rows = [
        (size, *(run[size] for run in runs), round(mean(run[size] or 0 for run in runs), 1))
        for size in runs[0]
    ]
    header = ("Training events", *(f"Sample {n + 1}" for n in range(samples)), "Mean accuracy")
    print(json.dumps(runs) if as_json else reports.table(header, rows))
    if plot:
        plots.learning_curve(runs, plot)
    if bookmark:
        model = classifier.fit(found, classifier.labels(cases))
        about = {"events": len(cases), "tagger": tagger, "bias": model.bias}
        with bookmark.staging(folders.NAME) as folder:
            folders.write(folder, METHOD, about | {"weights": model.weights})
        bookmark.finish()
        say(f"The classifier is in {output}. Score it with: wherewithal evaluate --model {output}")
