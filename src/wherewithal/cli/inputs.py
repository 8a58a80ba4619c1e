"""A call's records: from its arguments, its files or a pipe."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wherewithal.errors import InputError
from wherewithal.formats import sources
from wherewithal.formats.bursts import bursts
from wherewithal.formats.display import printable
from wherewithal.formats.sources import Entry, File, Layout


@dataclass(frozen=True, slots=True)
class Inputs:
    texts: Sequence[str]
    files: Sequence[File]
    folders: Sequence[Path]
    layout: Layout

    @property
    def paths(self) -> list[Path]:
        """What an output must not replace, or stand in."""
        piped = [] if self.files or self.texts else list(Path("/dev").glob("stdin"))
        return [*(file.path for file in self.files), *self.folders, *piped]

    def groups(self, *, name_files: bool = False) -> Iterable[Iterable[Entry]]:
        """The records, in groups that can be answered without waiting for more input."""
        if self.texts:
            return [[Entry(text) for text in self.texts]]
        if not self.files:
            return bursts(sources.entries(None, self.layout))
        found = sources.all_entries(self.files, self.layout)
        if name_files and len(self.files) > 1:
            return [(replace(e, kept=_with_file(path, e.kept)) for path, e in found)]
        return [(entry for _, entry in found)]


def inputs(texts: Sequence[str], paths: Sequence[Path] | None, layout: Layout) -> Inputs:
    """Refuses a call that has nothing to read, before any work is done."""
    if texts and paths:
        raise InputError(f"Give the {layout.main} or --file, not both.")
    for text in texts:
        if os.path.isfile(text) and Path(text).suffix:
            raise InputError(f"{text} is a file. To read it, use --file {text}")
    if not texts and not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError(f"Nothing to read. Give the {layout.main}, --file PATH, or pipe it in.")
    others: Counter[str] = Counter()
    files = sources.files(paths or (), lambda path: others.update([path.suffix or "no suffix"]))
    if others:
        kinds = ", ".join(f"{count:,} {suffix}" for suffix, count in others.most_common(8))
        print(f"Passing over files of other kinds: {printable(kinds)}.", file=sys.stderr)
    return Inputs(texts, files, [path for path in paths or () if path.is_dir()], layout)


def _with_file(path: Path, kept: Mapping[str, Any]) -> dict[str, Any]:
    renamed = {"input_file" if name == "file" else name: cell for name, cell in kept.items()}
    return {"file": str(path), **renamed}
