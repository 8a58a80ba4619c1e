"""Reads English about the physical world: what moves where, and what objects are used for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wherewithal.errors import InputError, ModelError, WherewithalError
from wherewithal.results import (
    Cloze,
    Event,
    Failure,
    Function,
    Grounding,
    Match,
    Mention,
    Need,
    ObjectFunctions,
    Reading,
    Role,
    Span,
)

if TYPE_CHECKING:
    from wherewithal.formats.detections import read_detections
    from wherewithal.grounding.grounder import Grounder
    from wherewithal.integrations.dataframes import read_table
    from wherewithal.reading.reader import Reader

__version__ = "0.2.0"
__all__ = [
    "Cloze",
    "Event",
    "Failure",
    "Function",
    "Grounder",
    "Grounding",
    "InputError",
    "Match",
    "Mention",
    "ModelError",
    "Need",
    "ObjectFunctions",
    "Reader",
    "Reading",
    "Role",
    "Span",
    "WherewithalError",
    "read_detections",
    "read_table",
]

_MODULES = {
    "Grounder": "grounding.grounder",
    "Reader": "reading.reader",
    "read_detections": "formats.detections",
    "read_table": "integrations.dataframes",
}


def __getattr__(name: str) -> Any:
    """Imports onnxruntime only when it is needed, which keeps `--help` quick."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
