"""What every reader takes and gives."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wherewithal.reading.records import MAX_CHARACTERS

# Room for a text at the limit, in any encoding or with JSON's escapes.
MOST_BYTES = 6 * MAX_CHARACTERS
TOO_LONG = f"The record is past the limit of {MAX_CHARACTERS:,} characters. Split it into several."


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """Where a file holds its records. `main` is the field that the text fills.

    `keep` names columns to carry along, or is `("all",)`.
    """

    main: str = "text"
    by_line: bool = False
    column: str | None = None
    id_column: str | None = None
    keep: tuple[str, ...] = ()
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """An open input. `path` is None for standard input. `prefix` tells its rows from others'."""

    stream: io.BufferedReader
    path: str | None
    prefix: str = ""

    @property
    def name(self) -> str:
        return self.path or "standard input"

    def id(self, count: int) -> str | int:
        """The id of a row that has none."""
        return f"{self.prefix}{count}" if self.prefix else count


@dataclass(frozen=True, slots=True)
class Entry:
    """A record, or the `Failure` in its place, with where it stands and the columns kept."""

    item: Any
    where: str = ""
    kept: Mapping[str, Any] = field(default_factory=dict)
    # About how many characters it holds.
    size: int = 0
