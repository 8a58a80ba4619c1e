"""A corpus's SQLite file: making it, opening it, and changing it all or nothing."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from wherewithal.errors import CorpusError

SCHEMA_VERSION = 1
_APPLICATION = b"whrw"
_SQLITE = b"SQLite format 3\0"
_PATIENCE_SECONDS = 10

T = TypeVar("T")
Connection = sqlite3.Connection
# The header of each file that is connected, once for each connection.
_held: dict[tuple[int, int], list[bytes]] = {}


def create(path: Path) -> None:
    try:
        path.open("xb").close()
    except FileExistsError:
        raise CorpusError(f"{path} already exists, and is left as it is.") from None
    except OSError as error:
        raise CorpusError(f"Cannot make {path}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as db, _explained(path):
            db.executescript(
                f"""BEGIN; PRAGMA application_id = {int.from_bytes(_APPLICATION, "big")};
                PRAGMA user_version = {SCHEMA_VERSION};
                {files(__package__).joinpath("schema.sql").read_text("utf-8")}
                COMMIT; PRAGMA journal_mode = WAL;"""
            )
    except BaseException:
        path.unlink()
        raise


def is_database(path: Path) -> bool:
    return _header(path).startswith(_SQLITE)


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """A file that is not a corpus of this version is refused before SQLite touches it."""
    if not path.exists():
        raise CorpusError(f"There is no corpus {path}. Make it with: wherewithal corpus new {path}")
    header = _header(path)
    if not header.startswith(_SQLITE) or header[68:72] != _APPLICATION:
        raise CorpusError(f"{path} is not a wherewithal corpus, and is left as it is.")
    _check_version(path, int.from_bytes(header[60:64], "big"))
    with _explained(path), _holding(path, header):
        db = sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
        with closing(db):
            _check_version(path, db.execute("PRAGMA user_version").fetchone()[0])
            # Each commit reaches the disk, and is then copied into the one file.
            db.executescript(
                """PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 1;
                PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF; PRAGMA cache_size = -65536"""
            )
            yield db


@contextmanager
def transaction(db: Connection, *, writing: bool = True) -> Iterator[None]:
    """Without `writing`, it only keeps the corpus still for as long as it is read."""
    db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield
        db.commit()
    finally:
        db.rollback()


def batches(items: Iterable[T], seconds: float) -> Iterator[list[T]]:
    """What has come in about so many seconds, so that no transaction waits on slow work."""
    waiting: list[T] = []
    began = time.monotonic()
    for item in items:
        waiting.append(item)
        if time.monotonic() - began > seconds:
            yield waiting
            waiting, began = [], time.monotonic()
    yield waiting


def cause(error: sqlite3.Error) -> str:
    if "locked" in str(error):
        return "Another program is writing to the corpus. Try again when it has finished."
    return f"SQLite says: {error}."


def _header(path: Path) -> bytes:
    """A file that this process has connected to is never opened again here.

    Closing any descriptor of a file drops all the process's POSIX locks on it. Another program
    would then take itself for the last user, and delete the write-ahead log under this one.
    """
    if not path.is_file():
        return b""
    if held := _held.get(_identity(path)):
        return held[0]
    with path.open("rb") as file:
        return file.read(100)


@contextmanager
def _holding(path: Path, header: bytes) -> Iterator[None]:
    (held := _held.setdefault(_identity(path), [])).append(header)
    try:
        yield
    finally:
        held.pop()


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _check_version(path: Path, version: int) -> None:
    if version != SCHEMA_VERSION:
        raise CorpusError(
            f"{path} has schema version {version}, and this release reads version "
            f"{SCHEMA_VERSION}. It is left as it is. Upgrade wherewithal."
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise CorpusError(f"{path}: {cause(error)}") from error
