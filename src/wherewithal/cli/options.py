"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

FilesOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--file",
        metavar="PATH",
        help="A CSV, TSV, Excel, JSON, JSON Lines, Parquet, text or HTML file, gzipped or not, "
        "or a folder of them. Repeatable.",
    ),
]
ColumnOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A table's column of text.", show_default="the only one"),
]
IdColumnOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A table's column of ids.", show_default="id, or a count"),
]
KeepOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="A column to carry into the results, or `all`. Repeatable."),
]
SheetOption = Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet.")]
LinesOption = Annotated[
    bool, typer.Option("--lines", help="Read each line of a text file or pipe as a record.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON line for each record.")]
OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output",
        metavar="PATH",
        help="Write a .jsonl, .csv, .tsv, .xlsx, .parquet or .txt file; `read` also writes .html. "
        "A run that was stopped resumes.",
    ),
]
ModelOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A model's folder, in place of the shipped one.")
]
LexiconOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", envvar="WHEREWITHAL_LEXICON", help="Your own objects, in YAML."),
]
ThreadsOption = Annotated[
    int | None, typer.Option(min=1, help="Cores to use.", show_default="all, up to 8")
]
FramesOption = Annotated[
    Literal["motion", "all"], typer.Option(help="Motion frames, or all of FrameNet's.")
]
HostOption = Annotated[str, typer.Option(help="The address. Any but loopback needs a token.")]
PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
TokenOption = Annotated[
    str | None, typer.Option(envvar="WHEREWITHAL_TOKEN", help="A secret that clients must send.")
]
AllowHostOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Another name that clients know the server by. Repeatable."),
]
MlmOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A masked language model, scored as by Shichman et al."),
]
