"""Compressed files: a limit on how far they may expand, and one message for any damage."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from wherewithal.errors import InputError, WherewithalError

# Prose expands 3 to 10 times, and a file made to exhaust a reader about 1,000 times.
_MOST_TIMES = 200
_ALWAYS_ALLOWED = 100_000_000


def check(expanded: int, compressed: int) -> None:
    if expanded > max(_ALWAYS_ALLOWED, _MOST_TIMES * compressed):
        raise InputError(
            f"It expands to over {_ALWAYS_ALLOWED:,} bytes and over {_MOST_TIMES} times its size, "
            "which is the limit. If you trust it, save it without compression."
        )


@contextmanager
def damage(kind: str) -> Iterator[None]:
    """The parsers of binary formats raise errors of every class for a bad file."""
    try:
        yield
    except (WherewithalError, ImportError):
        raise
    except Exception as error:
        raise InputError(f"This is not {kind} ({str(error).strip()[:200]}).") from None


def gunzipped(stream: io.BufferedReader) -> io.BufferedReader:
    """Checks the whole file first, which takes a ten-thousandth of the time to read its text."""
    with damage("a whole gzip file"):
        unpacked = gzip.GzipFile(fileobj=stream)
        while unpacked.read(2**20):
            check(unpacked.tell(), stream.tell())
        unpacked.seek(0)
    return io.BufferedReader(cast(io.RawIOBase, unpacked))
