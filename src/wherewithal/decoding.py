"""Bytes to text."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from wherewithal.errors import InputError


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Line ends stay as they are, so that offsets hold for the file."""
    # In order of preference. Left to itself, the library takes Western text for other code pages.
    encodings = ["utf_8", "utf_16", code_page]
    found = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    texts = [
        str(match) for name in encodings for match in found if name in match.could_be_from_charset
    ]
    if texts and "\0" in texts[0]:
        raise InputError("This is not text: it has NUL bytes. Save it as UTF-8 without them.")
    if not texts:
        raise InputError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return texts[0]


class Parts:
    """A stream in parts for `decode`, each alone, since a file's first accent may come late."""

    def __init__(self, stream: io.BufferedReader) -> None:
        encoding = json.detect_encoding(stream.peek(4))
        self._text = io.TextIOWrapper(stream, encoding, "surrogateescape")

    def __del__(self) -> None:
        # The stream stays its owner's to close.
        if not self._text.closed:
            self._text.detach()

    def read(self, most: int, *, line: bool = False) -> bytes:
        """At most so many characters, and with `line` no more than one line."""
        try:
            part = self._text.readline(most) if line else self._text.read(most)
        except UnicodeError as error:
            raise InputError(f"The text is damaged or cut short: {error}.") from None
        return part.encode("utf-8", "surrogateescape")


def lines(stream: io.BufferedReader, longest: int) -> Iterator[bytes | None]:
    """Each line for `decode`, or None for one of `longest` bytes or more."""
    parts = Parts(stream)
    while line := parts.read(longest, line=True):
        whole = len(line) < longest
        yield line if whole else None
        while not whole and line and not line.endswith(b"\n"):
            line = parts.read(2**20, line=True)


def read_text(path: Path, most_bytes: int) -> str:
    """A whole file. An error names it."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise InputError(f"It is past the limit of {most_bytes:,} bytes.")
        return decode(data)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
