"""The values in a labelled record. A table gives each as text, and leaves a missing one empty."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from wherewithal import fields
from wherewithal.errors import InputError
from wherewithal.text import Offsets, words

T = TypeVar("T")

_TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


def given(own: fields.Fields, key: str) -> bool:
    return own.get(key) not in (None, "")


def items(own: fields.Fields, key: str, within: str = "") -> Iterator[tuple[str, Any]]:
    """A list's items, each with its name for messages."""
    found = () if own.get(key) is None else fields.listed(own[key], within + key)
    return ((f"{within}{key}[{number}]", each) for number, each in enumerate(found))


def one_of(value: object, choices: Mapping[str, T], name: str) -> T:
    key = " ".join(str(value).replace("_", " ").lower().split())
    if value is None or key not in choices:
        shown = "missing" if value is None else repr(str(value)[:60])
        raise InputError(f"{name} is {shown}. Give one of: {', '.join(list(choices)[:4])}.")
    return choices[key]


def truth(own: fields.Fields, key: str, name: str) -> bool | None:
    return one_of(own[key], _TRUTHS, f"{name}'s {key}") if given(own, key) else None


def span(item: object, text: str, name: str) -> Offsets:
    """From its first word to its last. Its `text`, if given, guards against stale offsets."""
    own = fields.folded(item)
    if not all(re.fullmatch(r"-?\d{1,12}", str(own.get(key)).strip()) for key in ("start", "end")):
        raise InputError(f'{name} needs whole numbers as its "start" and "end".')
    start, end = int(own["start"]), int(own["end"])
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"{name} is {start} to {end}, not a span of a text of {len(text)} characters. "
            "Offsets count code points, and the end is exclusive."
        )
    if own.get("text") not in (None, text[start:end]):
        raise InputError(
            f"{name} says {str(own['text'])[:60]!r}, but {start} to {end} is "
            f"{text[start:end][:60]!r}. Correct one of them."
        )
    if not (found := words(text, start, end)):
        raise InputError(f"{name} holds no word.")
    return found[0][0], found[-1][1]


def placed(row: fields.Fields, key: str) -> dict[str, Any]:
    """A flat record as its own span: by its offsets, or else where `key`'s words first stand."""
    own = {**row, "text": None}
    if given(row, "start") or not given(row, key):
        return own
    pattern = r"\s+".join(map(re.escape, str(row[key]).split()))
    for ending in ("", "(?:e?s)"):
        if match := re.search(rf"(?<!\w){pattern}{ending}(?!\w)", row["text"], re.IGNORECASE):
            return own | {"start": match.start(), "end": match.end()}
    raise InputError(
        f'The {key} {str(row[key])[:60]!r} is not in the text. Give "start" and "end".'
    )
