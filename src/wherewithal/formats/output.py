"""Where results go: a stream as they come, or files that take their names only when whole."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

from wherewithal import extras
from wherewithal.errors import InputError
from wherewithal.formats import tables
from wherewithal.formats.display import Painter
from wherewithal.formats.journal import Journal
from wherewithal.formats.tables import Answered, Carried
from wherewithal.results import Failure, Reading, Result

_FORMATS = {
    ".jsonl": "json",
    ".ndjson": "json",
    ".txt": "text",
    "": "text",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".xlsx": "excel",
    ".parquet": "parquet",
    ".html": "report",
    ".htm": "report",
}
_TABLES = ("delimited", "excel", "parquet")
_KEPT = "kept"
_STANDARD_OUTPUT = 1


def json_text(plain: object) -> str:
    return one_line(json.dumps(plain, ensure_ascii=False))


def one_line(text: str) -> str:
    """JSON with the characters escaped that some programs take for line ends."""
    for character in "\x85\u2028\u2029":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return text


def json_bytes(plain: object) -> bytes:
    """A lone surrogate is written as its escape, which JSON reads back."""
    return json_text(plain).encode("utf-8", "backslashreplace")


def json_line(result: Result, kept: Mapping[str, Any]) -> bytes:
    return json_bytes(result.to_dict() | ({_KEPT: kept} if kept else {})) + b"\n"


@dataclass(frozen=True, slots=True)
class Output:
    """`kind` is the type of the results, and `show` puts one into words."""

    path: Path | None
    format: str
    kind: type[Result]
    show: Callable[[Any, Painter], str]

    @property
    def is_stream(self) -> bool:
        return self.path is None or (self.path.exists() and not self.path.is_file())

    @property
    def is_table(self) -> bool:
        return self.format not in ("json", "text")

    def paths(self) -> dict[str, Path]:
        """Each table's file: `out.csv` for the first, then `out.objects.csv`."""
        first, *others = tables.names(self.kind)
        path = self.path or Path()
        if self.format not in ("delimited", "parquet"):
            return dict.fromkeys([first, *others], path)
        return {first: path} | {name: path.with_suffix(f".{name}{path.suffix}") for name in others}

    def answer(self, plain: dict[str, Any]) -> Answered:
        result = (Failure if "error" in plain else self.kind).from_dict(plain)
        return Answered(result, plain.get(_KEPT, {}))

    @contextmanager
    def stream(self) -> Iterator[TextIO]:
        with text_file(self.path or _STANDARD_OUTPUT) as stream:
            yield stream

    def finish(self, journal: Journal, carried: Carried, title: str) -> None:
        """Makes the output of a whole journal."""
        answers = (self.answer(json.loads(line)) for line in journal.lines())
        with replacing(list(self.paths().values()), journal.folder) as drafts:
            paths = dict(zip(self.paths(), drafts, strict=True))
            if self.format in _TABLES:
                _writer(self.format).write(tables.tables(self.kind, answers, carried), paths)
            elif self.format == "json":
                with drafts[0].open("wb") as file:
                    file.writelines(journal.lines())
            else:
                with text_file(drafts[0]) as stream:
                    stream.writelines(self._text(answers, title))

    def _text(self, answers: Iterable[Answered], title: str) -> Iterable[str]:
        results = (each.result for each in answers)
        if self.format == "report":
            from wherewithal.formats.html.report import report

            return [report(results, title)]  # type: ignore[arg-type]
        return (self.show(each, Painter(False)) for each in results if type(each) is self.kind)


def output(
    path: Path | None,
    kind: type[Result],
    show: Callable[[Any, Painter], str],
    *,
    inputs: Sequence[Path],
    as_json: bool,
) -> Output:
    """Refuses a path before any work is done."""
    format = _FORMATS.get(path.suffix.lower() if path else "")
    if as_json and format in ("text", None):
        format = "json"
    if path is None:
        return Output(None, format or "text", kind, show)
    if format is None or (format == "report" and kind is not Reading):
        known = ".jsonl, .csv, .tsv, .xlsx, .parquet" + (", .html" if kind is Reading else "")
        raise InputError(f"{path}: cannot write {path.suffix} files. Use {known} or .txt.")
    chosen = Output(path, format, kind, show)
    for each in chosen.paths().values():
        check(each, inputs)
    if chosen.is_table and chosen.is_stream:
        raise InputError(f"{path} is not a plain file, which a table or a report needs.")
    if format in _TABLES:
        _writer(format)
    return chosen


def check(path: Path, inputs: Sequence[Path]) -> None:
    if path.is_file() and any(os.path.samestat(path.stat(), each.stat()) for each in inputs):
        raise InputError(f"{path} is also an input. Choose another --output.")
    for folder in filter(Path.is_dir, inputs):
        if folder.resolve() in path.resolve().parents:
            raise InputError(
                f"{path} is inside the input folder {folder}, so a later run would read it as "
                "text. Choose an --output outside it."
            )
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give --output a file's name.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


@contextmanager
def replacing(paths: Sequence[Path], scratch: Path | None = None) -> Iterator[list[Path]]:
    """Gives a draft for each path. They take the paths' places once all are whole and on disk."""
    final = [path.resolve() for path in paths]
    with TemporaryDirectory(prefix=".draft", dir=scratch or final[0].parent) as folder:
        drafts = [Path(folder, path.name.lower()) for path in paths]
        yield drafts
        moves = dict(zip(drafts, final, strict=True))
        for draft, path in moves.items():
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        for draft, path in moves.items():
            draft.replace(path)


def text_file(file: Path | int) -> TextIO:
    named = isinstance(file, Path)
    return open(file, "w", encoding="utf-8", errors="backslashreplace", closefd=named)


def _writer(format: str) -> Any:
    with extras.named():
        return import_module(f"{__package__}.writers.{format}")
