"""Reads English about the physical world: what moves where, and which objects are used."""

from typing import TYPE_CHECKING, Any

from wherewithal.errors import InputError, ModelError, WherewithalError
from wherewithal.results import Event, Failure, Mention, Reading, Role, Span

if TYPE_CHECKING:
    from wherewithal.reading.reader import Reader

__version__ = "0.1.0"
__all__ = [
    "Event",
    "Failure",
    "InputError",
    "Mention",
    "ModelError",
    "Reader",
    "Reading",
    "Role",
    "Span",
    "WherewithalError",
]


def __getattr__(name: str) -> Any:
    """Imports onnxruntime only when it is needed, which keeps `--help` quick."""
    if name == "Reader":
        from wherewithal.reading.reader import Reader

        return Reader
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
