"""`wherewithal corpus`: making a corpus, filling it and annotating it."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from wherewithal.cli import corpus_results, options
from wherewithal.cli.corpus_results import PORT, CorpusArgument
from wherewithal.cli.inputs import inputs
from wherewithal.cli.progress import ProgressBar
from wherewithal.errors import InputError
from wherewithal.formats import sources
from wherewithal.formats.display import printable
from wherewithal.formats.sources import Entry, Layout

app = typer.Typer(no_args_is_help=True, help="Build an annotated corpus of motion and object use.")


@app.command()
def new(corpus: CorpusArgument) -> None:
    """Make an empty corpus. It never replaces a file."""
    from wherewithal.corpus import database

    database.create(corpus)
    _say(f"Made {corpus}. Next: wherewithal corpus add {corpus} --file PATH --domain NAME")


@app.command()
def add(
    corpus: CorpusArgument,
    files: options.FilesOption = None,
    urls: Annotated[
        list[str] | None,
        typer.Option("--url", metavar="URL", help="A page, or an RSS or Atom feed. Repeatable."),
    ] = None,
    domain: Annotated[str, typer.Option(help="The documents' domain, such as sport.")] = "general",
    domain_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="A table's column of domains.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="Where they come from.", show_default="the file or address")
    ] = None,
    motion_only: Annotated[
        bool, typer.Option("--motion-only", help="Skip documents with no motion word.")
    ] = False,
    column: options.ColumnOption = None,
    id_column: options.IdColumnOption = None,
    sheet: options.SheetOption = None,
    lines: options.LinesOption = False,
    delay: Annotated[
        float, typer.Option(min=0, max=3600, help="Seconds between requests to a site.")
    ] = 1,
    timeout: Annotated[
        float, typer.Option(min=0.1, max=3600, help="Seconds for one request.")
    ] = 30,
) -> None:
    """Add documents from files, folders, pages and feeds. Duplicates are skipped."""
    from wherewithal.corpus import acquire, database
    from wherewithal.corpus.potential import potential_frames
    from wherewithal.reading.reader import Reader

    if not files and not urls:
        raise InputError("Nothing to add. Give --file PATH or --url URL.")
    keep = (domain_column,) if domain_column else ()
    layout = Layout(by_line=lines, column=column, id_column=id_column, keep=keep, sheet=sheet)
    found = inputs([], files, layout).files if files else []
    lexicon = Reader().load().lexicon if motion_only else None
    filing = acquire.Filing(
        domain=acquire.checked_name(domain, "a domain"),
        source=source,
        wanted=(lambda text: any(potential_frames(text, lexicon))) if lexicon else None,
    )
    with database.opened(corpus) as db, ProgressBar(0 if urls else sources.size(found)) as bar:
        known = {name for (name,) in db.execute("SELECT name FROM documents")} if urls else set()

        def entries() -> Iterator[tuple[str, Entry]]:
            for path, entry in sources.all_entries(found, layout):
                bar.finish_record(entry.size)
                yield str(path), entry
            if urls:
                from wherewithal.corpus import feeds, fetch

                fetcher = fetch.Fetcher(delay=delay, timeout=timeout)
                for url in urls:
                    for entry in feeds.entries(url, fetcher, known.__contains__):
                        bar.finish_record(0)
                        yield url, entry

        def failed(message: str) -> None:
            bar.hide()
            _say(message)

        counts = acquire.add(db, entries(), filing, failed)
    _say(f"Documents: {_listed(counts) or 'none'}.")
    raise typer.Exit(bool(counts["failed"]))


@app.command()
def suggest(
    corpus: CorpusArgument,
    frames: options.FramesOption = "motion",
    per_object: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Sample N sentences for each object; 0 for all."),
    ] = None,
    lexicon: options.LexiconOption = None,
    model: options.ModelOption = None,
    threads: options.ThreadsOption = None,
) -> None:
    """Pre-annotate the documents that this model has not read. No one's answers are touched."""
    from wherewithal.corpus import database
    from wherewithal.corpus import suggest as suggesting
    from wherewithal.reading.reader import Reader

    reader = Reader(model, lexicon=lexicon, frames=frames, threads=threads)
    with database.opened(corpus) as db:
        fingerprint = suggesting.fingerprint(reader)
        with ProgressBar(sum(suggesting.unread(db, fingerprint).values())) as bar:
            counts = suggesting.suggest(db, reader, fingerprint, bar.advance)
        _say(f"New: {_listed(counts)}." if counts else "This model has read every document.")
        if per_object is not None:
            _say(f"The sample has {suggesting.sample_objects(db, per_object):,} object mentions.")
    _say(f"Next: wherewithal corpus annotate {corpus}")


@app.command()
def annotate(
    corpus: CorpusArgument,
    annotator: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Serve only this layer.", show_default="the page asks"),
    ] = None,
    hide_suggestions: Annotated[
        bool, typer.Option("--hide-suggestions", help="Show no one what the model found.")
    ] = False,
    host: options.HostOption = "127.0.0.1",
    port: options.PortOption = PORT,
    token: options.TokenOption = None,
    allow_host: options.AllowHostOption = None,
    model: options.ModelOption = None,
) -> None:
    """Correct, judge and adjudicate in the browser. Needs the `serve` extra."""
    from wherewithal.corpus import acquire, database
    from wherewithal.reading.reader import Reader
    from wherewithal.web import server, workbench

    name = None if annotator is None else acquire.checked_name(annotator, "an annotator")
    settings = workbench.Settings(path=corpus, annotator=name, blind=hide_suggestions)
    with database.opened(corpus) as db:
        create = partial(workbench.create, db, settings, Reader(model, threads=1))
        server.run(create, host=host, port=port, token=token, hosts=allow_host or ())


@app.command("import")
def import_(
    corpus: CorpusArgument,
    files: Annotated[
        list[Path],
        typer.Option(
            "--file",
            metavar="PATH",
            help="An export in JSON Lines, a brat .ann, FrameNet XML, or a folder. Repeatable.",
        ),
    ],
    layer: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose answers.", show_default="brat or framenet"),
    ] = None,
    domain: Annotated[str | None, typer.Option(help="In place of the files' own.")] = None,
) -> None:
    """Bring in annotated documents. If one is bad, nothing changes."""
    from wherewithal.corpus import acquire, database
    from wherewithal.corpus.exchange.importing import import_files

    layer = layer and acquire.checked_name(layer, "a layer")
    domain = domain and acquire.checked_name(domain, "a domain")
    with database.opened(corpus) as db:
        counts, unused = import_files(db, files, layer=layer, domain=domain)
    _say(f"Imported {_listed(counts) or 'nothing'}.")
    if unused:
        _say(f"A corpus has no place for these, so they were left out: {_listed(unused)}.")


for command in ("export", "check", "agreement", "stats"):
    app.command()(getattr(corpus_results, command))


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
