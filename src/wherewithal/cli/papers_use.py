"""`wherewithal papers use`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from wherewithal.cli.data import DataDirOption
from wherewithal.cli.evaluate import AsJsonOption, labelled
from wherewithal.cli.train import say
from wherewithal.errors import InputError
from wherewithal.papers.use.settings import PROMPTED, TEMPLATE, Settings

LabelledOption = Annotated[
    list[Path],
    typer.Option("--file", metavar="PATH", help="Labelled records or a corpus. Repeatable."),
]
BesideOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The model to show beside.", show_default="the shipped one"),
]
_Name = Annotated[str, typer.Option(metavar="NAME", help="A Hugging Face model or folder.")]
_Prefix = Annotated[str, typer.Option(help="What that translator needs before each sentence.")]


def use(
    files: LabelledOption,
    output: Annotated[Path, typer.Option(metavar="DIR", help="For the split and the models.")],
    every_row: Annotated[
        bool, typer.Option("--tables", help="Run every row of Tables 4 and 5.")
    ] = False,
    synonyms: Annotated[
        bool, typer.Option("--synonyms", help="Add WordNet's synonyms and up to five hyponyms.")
    ] = False,
    back_translation: Annotated[
        bool, typer.Option("--back-translation", help="Add paraphrases of the smaller classes.")
    ] = False,
    exemplars: Annotated[
        bool, typer.Option("--exemplars", help="Pair each sentence with its function's exemplars.")
    ] = False,
    prompted: Annotated[
        list[str] | None,
        typer.Option(
            "--prompt",
            metavar="NAME",
            help="A language model to prompt. Repeatable.",
            show_default=f"with --tables, {' and '.join(PROMPTED)}",
        ),
    ] = None,
    templates: Annotated[
        list[str] | None,
        typer.Option("--template", help="A question. Several are averaged.", show_default=TEMPLATE),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each row, seeded from 1 up.")] = 3,
    split_seed: Annotated[int, typer.Option(help="Chooses the objects of each part.")] = 1,
    size: Annotated[
        int | None, typer.Option(min=3, help="Draw only so many mentions. The paper has 2123.")
    ] = None,
    encoder: _Name = Settings.encoder,
    epochs: Annotated[int, typer.Option(min=1)] = Settings.epochs,
    rate: Annotated[float, typer.Option(min=0)] = Settings.rate,
    batch_size: Annotated[int, typer.Option(min=1)] = Settings.batch_size,
    max_length: Annotated[int, typer.Option(min=16, max=512)] = Settings.max_length,
    most_added: Annotated[
        int | None, typer.Option(min=0, help="Train on only so many of the added sentences.")
    ] = None,
    translator: _Name = Settings.translator,
    prefix: _Prefix = "",
    back_translator: _Name = Settings.back_translator,
    back_prefix: _Prefix = "",
    model: BesideOption = None,
    data_dir: DataDirOption = None,
    as_json: AsJsonOption = False,
) -> None:
    """Jiang and Riloff: train their classifier of object use, and print Tables 4 and 5.

    The same command goes on where a killed one stopped.
    """
    from wherewithal.papers.use import baselines, splitting, tables
    from wherewithal.runtime.manifest import SHIPPED
    from wherewithal.training.corpora.store import Corpora

    if every_row and (synonyms or back_translation or exemplars):
        raise InputError("--tables runs every addition. Leave it out to choose your own.")
    settings = Settings(
        encoder=encoder,
        max_length=max_length,
        batch_size=batch_size,
        rate=rate,
        epochs=epochs,
        synonyms=synonyms,
        back_translation=back_translation,
        exemplars=exemplars,
        most_added=most_added,
        translator=translator,
        back_translator=back_translator,
        prefix=prefix,
        back_prefix=back_prefix,
    )
    for template in templates or ():
        baselines.check(template)
    parts = splitting.split(labelled(files, data_dir, model), size, split_seed)
    trained, corpora = tables.variants(settings) if every_row else [settings], Corpora(data_dir)
    tables.check(trained, corpora)
    splitting.save(parts, output)
    say("Mentions: " + ", ".join(f"{name} {len(own):,}" for name, own in parts._asdict().items()))
    found = tables.rows(
        parts,
        trained,
        seeds=range(1, seeds + 1),
        prompted=prompted or (PROMPTED if every_row else ()),
        templates=templates or [TEMPLATE],
        model=model or SHIPPED,
        output=output,
        corpora=corpora,
        say=say,
    )
    report = tables.averaged(found)
    print(json.dumps(report) if as_json else tables.text(report))
