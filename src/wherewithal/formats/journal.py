"""The results of an unfinished run, kept beside its output so that the run can resume.

Each line is the digest of an input record, a tab, and the record's answer as JSON. A digest covers
the run's settings too. So a run takes up just those answers that it would give again.
"""

import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from wherewithal.errors import InputError
from wherewithal.formats.readers.entry import Entry

_DIGEST_BYTES = 12


class Journal:
    def __init__(self, folder: Path, file: BinaryIO, settings: str) -> None:
        self.folder, self._file = folder, file
        self._seed = hashlib.blake2b(ascii(settings).encode(), digest_size=_DIGEST_BYTES)
        self._replaying = True

    def recall(self, entry: Entry) -> dict[str, Any] | None:
        """The answer that an earlier run gave. From the first that differs, there are none."""
        if not self._replaying:
            return None
        place = self._file.tell()
        digest, _, answer = self._file.readline().partition(b"\t")
        if digest == self._digest(entry) and answer.endswith(b"\n"):
            try:
                recalled: dict[str, Any] = json.loads(answer)
                return recalled
            except ValueError:
                pass  # A power cut can leave a line with a hole.
        self._file.seek(place)
        self._stop_replaying()
        return None

    def add(self, entry: Entry, line: bytes) -> None:
        self._file.write(b"%s\t%s" % (self._digest(entry), line))
        self._file.flush()

    def lines(self) -> Iterable[bytes]:
        """Every answer of this run, once it has had all its input."""
        self._stop_replaying()
        self._file.seek(0)
        return (line[2 * _DIGEST_BYTES + 1 :] for line in self._file)

    def _stop_replaying(self) -> None:
        if self._replaying:
            self._file.truncate()
        self._replaying = False

    def _digest(self, entry: Entry) -> bytes:
        digest = self._seed.copy()
        digest.update(ascii((entry.item, entry.kept, entry.where)).encode())
        return digest.hexdigest().encode()


@contextmanager
def opened(output: Path, settings: str) -> Iterator[Journal]:
    """The journal is removed when the run ends well, or has answered nothing."""
    from filelock import FileLock, Timeout

    folder = output.with_name(f".{output.name}.partial")
    folder.mkdir(mode=0o700, exist_ok=True)
    path, lock = folder / "journal", FileLock(folder / "lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing {output}. Wait, or choose another.") from None
    ended = False
    try:
        path.touch()
        with path.open("r+b") as file:
            yield Journal(folder, file, settings)
        ended = True
    finally:
        lock.release()
        if ended or not path.exists() or not path.stat().st_size:
            shutil.rmtree(folder, ignore_errors=True)
