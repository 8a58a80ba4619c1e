"""The `wherewithal corpus` commands that only read a corpus."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import urlencode

import typer

from wherewithal.errors import InputError
from wherewithal.formats import output
from wherewithal.formats.display import printable

if TYPE_CHECKING:
    from wherewithal.corpus.database import Connection

PORT = 8001

CorpusArgument = Annotated[Path, typer.Argument(help="The corpus's SQLite file.")]
_JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
_LayerOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only this annotator's answers, or gold's.")
]


def export(
    corpus: CorpusArgument,
    destination: Annotated[
        Path, typer.Option("--output", metavar="PATH", help="A file for jsonl; else a new folder.")
    ],
    format: Annotated[
        Literal["jsonl", "brat", "framenet"], typer.Option(help="Only jsonl keeps everything.")
    ] = "jsonl",
    layer: _LayerOption = None,
    reviewed_only: Annotated[
        bool, typer.Option("--reviewed-only", help="Leave out unanswered suggestions.")
    ] = False,
) -> None:
    """Write the corpus as JSON Lines, brat stand-off or FrameNet full-text XML."""
    from wherewithal.corpus import store
    from wherewithal.corpus.exchange import brat, framenet_out, json_lines
    from wherewithal.corpus.reviewed import Choice

    with _reading(corpus, layer) as db:
        documents = (each for each, _ in store.documents(db, potential=format == "jsonl"))
        if format == "jsonl" or destination.suffix.lower() == ".xml":
            _check_output(destination, corpus)
        if format == "jsonl":
            if layer or reviewed_only:
                raise InputError("JSON Lines keeps everything. Choose layers in another --format.")
            json_lines.write(documents, destination)
            return
        write = brat.write if format == "brat" else framenet_out.write
        write(documents, destination, Choice(layer=layer, suggestions=not reviewed_only))
        (disputed,) = db.execute("SELECT count(*) FROM items WHERE disputed").fetchone()
    if disputed and not layer:
        note = "await adjudication, and what is disputed in them was left out"
        print(f"{disputed:,} items {note}.", file=sys.stderr)


def check(
    corpus: CorpusArgument,
    layer: _LayerOption = None,
    port: Annotated[int, typer.Option(help="The port of `annotate`, for the links.")] = PORT,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON line for each finding.")] = False,
) -> None:
    """List inconsistencies, each with a link that opens it. Exits 1 if there are any."""
    from wherewithal.corpus import checks

    with _reading(corpus, layer) as db:
        found = checks.findings(db, layer)
    for each in found:
        place = each.place
        url = f"http://127.0.0.1:{port}/#{urlencode({'item': place.item, 'layer': place.layer})}"
        if as_json:
            print(
                output.json_text(
                    {"rule": each.rule, "message": each.message, **asdict(place), "url": url}
                )
            )
        else:
            print(
                printable(f'{place.document}: "{place.trigger}" as {place.frame}, by {place.layer}')
            )
            print(f"  {each.rule}: {printable(each.message)}\n  {url}")
    opens = f" The links open while `wherewithal corpus annotate {corpus}` runs." if found else ""
    print(f"Findings: {len(found):,}.{opens}", file=sys.stderr)
    raise typer.Exit(bool(found))


def agreement(corpus: CorpusArgument, as_json: _JsonOption = False) -> None:
    """Give P(A), P(E) and Cohen's kappa for each two annotators, over the items that both did."""
    from wherewithal.corpus import agreement as agreeing
    from wherewithal.corpus import summaries

    with _reading(corpus) as db:
        pairs = agreeing.agreement(db)
    if not pairs:
        print("Agreement is undefined until two annotators have answered.", file=sys.stderr)
    if as_json or pairs:
        tables = summaries.agreement_tables(pairs)
        print(output.json_text({"pairs": pairs}) if as_json else summaries.as_text(tables))


def stats(
    corpus: CorpusArgument,
    frame: Annotated[
        str | None, typer.Option(help="One frame, as in the paper.", show_default="all motion")
    ] = None,
    as_json: _JsonOption = False,
    destination: Annotated[
        Path | None, typer.Option("--output", metavar="PATH", help="Write charts to a .html file.")
    ] = None,
) -> None:
    """Give the papers' tables, the literal share by domain, and progress."""
    from wherewithal.corpus import summaries
    from wherewithal.corpus.statistics import statistics
    from wherewithal.formats.html.markup import document, tag

    if destination:
        if destination.suffix.lower() not in (".html", ".htm"):
            raise InputError("--output writes a .html file. For text or JSON, redirect the output.")
        _check_output(destination, corpus)
    with _reading(corpus) as db:
        found = statistics(db, frame)
    if destination:
        page = document(corpus.name, tag("h1", corpus.name), summaries.statistics_page(found))
        with output.replacing([destination]) as (draft,), output.text_file(draft) as stream:
            stream.write(page)
    if as_json or not destination:
        tables = summaries.statistics_tables(found)
        print(output.json_text(found) if as_json else summaries.as_text(tables))


@contextmanager
def _reading(corpus: Path, layer: str | None = None) -> Iterator["Connection"]:
    from wherewithal.corpus import database, store

    with database.opened(corpus) as db, database.transaction(db, writing=False):
        if layer and layer not in (layers := store.layers(db)):
            raise InputError(f"There is no layer {layer}. Layers: {', '.join(layers) or 'none'}.")
        yield db


def _check_output(path: Path, corpus: Path) -> None:
    from wherewithal.corpus import database

    output.check(path, [corpus])
    if database.is_database(path) or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is a database or a device. Choose another --output.")
