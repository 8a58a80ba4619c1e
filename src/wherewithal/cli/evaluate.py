"""`wherewithal evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wherewithal.cli.data import DataDirOption, LabelsOption
from wherewithal.cli.options import MlmOption
from wherewithal.errors import InputError
from wherewithal.papers.figurative import TAGGER
from wherewithal.papers.use.settings import TEMPLATE

if TYPE_CHECKING:
    from wherewithal.evaluation.tasks import Outcomes
    from wherewithal.papers.cloze.masked import MaskedChooser
    from wherewithal.training.examples import Example

AsJsonOption = Annotated[bool, typer.Option("--json", help="Print everything as one JSON line.")]
TaggerOption = Annotated[
    str, typer.Option(metavar="NAME", help="The figurative classifier's spaCy pipeline.")
]


def evaluate(
    files: Annotated[
        list[Path] | None,
        typer.Option("--file", metavar="PATH", help="Labels, a corpus or cloze cases. Repeatable."),
    ] = None,
    framenet: Annotated[
        Literal["dev", "test"] | None, typer.Option(help="One of FrameNet's splits.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder that `train` or `papers` wrote.")
    ] = None,
    mlm: MlmOption = None,
    prompt: Annotated[
        str | None, typer.Option(metavar="NAME", help="A language model to ask about object use.")
    ] = None,
    at_random: Annotated[bool, typer.Option("--random", help="Label uses at random.")] = False,
    errors: Annotated[bool, typer.Option("--errors", help="List each wrong answer.")] = False,
    as_json: AsJsonOption = False,
    template: Annotated[str, typer.Option(help="The question for --prompt.")] = TEMPLATE,
    tagger: TaggerOption = TAGGER,
    seed: Annotated[int, typer.Option(min=0, help="For the intervals and --random.")] = 1,
    labels: LabelsOption = Path("data"),
    data_dir: DataDirOption = None,
    record: Annotated[
        bool, typer.Option("--record", help="Store the card's scores in the model's manifest.")
    ] = False,
    card: Annotated[bool, typer.Option("--card", help="Print the model's card instead.")] = False,
) -> None:
    """Score a model or a paper's method. With no cases named, measure a model card's scores."""
    from wherewithal.evaluation import cloze, reports, suites
    from wherewithal.grounding.grounder import Grounder
    from wherewithal.papers import folders, methods
    from wherewithal.runtime.manifest import SHIPPED
    from wherewithal.training.corpora.store import Corpora

    if sum(map(bool, (model, mlm, prompt, at_random))) > 1:
        raise InputError("Give only one of --model, --mlm, --prompt and --random.")
    if sum(map(bool, (files, framenet, record or card))) > 1:
        raise InputError("Give only one of --file, --framenet, and --record or --card.")
    folder, corpora = model or SHIPPED, Corpora(data_dir)
    is_papers = (folder / folders.NAME).exists()
    if not files and not framenet:
        if is_papers or mlm or prompt or at_random or errors:
            raise InputError("Name the cases, with --file PATH or --framenet dev|test.")
        _card(folder, labels, data_dir, record=record, card=card, as_json=as_json)
        return
    found: Outcomes
    if files and (mlm or cloze.is_cloze(files[0])):
        if is_papers or prompt or at_random:
            raise InputError("Cloze cases are for a model that `train` wrote, or for --mlm NAME.")
        questions = cloze.read(files)
        found = {"cloze": cloze.judge(masked(mlm) if mlm else Grounder(folder), questions)}
    elif mlm:
        raise InputError("--mlm is for cloze cases. Name them with --file.")
    else:
        if framenet:
            examples = suites.framenet_split(corpora, framenet)
        else:
            examples = labelled(files or [], data_dir, None if is_papers else model)
        if is_papers:
            found = methods.trained(folder, examples, corpora, tagger)
        elif prompt or at_random:
            found = methods.baseline(prompt, examples, template, seed)
        else:
            found = suites.judge(folder, examples)
    if not (report := reports.plain(found, errors=errors, seed=seed)):
        raise InputError("There is nothing to score: no event or object is labelled.")
    print(json.dumps(report) if as_json else reports.text(report))


def labelled(
    files: list[Path], data_dir: Path | None, model: Path | None = None
) -> list["Example"]:
    from wherewithal.reading.reader import Reader
    from wherewithal.training import labelled
    from wherewithal.training.corpora.store import Corpora

    return labelled.read(files, Reader(model).load().lexicon, Corpora(data_dir))


def masked(name: str) -> "MaskedChooser":
    from wherewithal.papers.cloze.masked import MaskedChooser

    return MaskedChooser(name)


def _card(
    folder: Path, labels: Path, data_dir: Path | None, *, record: bool, card: bool, as_json: bool
) -> None:
    from wherewithal.evaluation import model_card, suites
    from wherewithal.runtime import manifest
    from wherewithal.training.corpora.store import Corpora

    about = manifest.read(folder)
    if card:
        print(model_card.card(about, folder), end="")
        return
    scores = suites.scores(folder, Corpora(data_dir), labels)
    lines = (
        f"{suite}: " + ", ".join(f"{name} {value}" for name, value in figures.items())
        for suite, figures in scores.items()
    )
    print(json.dumps(scores) if as_json else "\n".join(lines))
    if record:
        manifest.write(folder, about | {"scores": scores})
