"""Checks on the fields of a caller's record, whichever command it is for."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from wherewithal.errors import InputError
from wherewithal.results import RecordId

Fields = Mapping[str, Any]


def folded(item: object) -> dict[str, Any]:
    """A mapping's fields, whose names count in any letter case. Anything else has none."""
    if not isinstance(item, Mapping):
        return {}
    return {str(name).strip().lower(): value for name, value in item.items()} | dict(item)


def record(item: object, main: str, most_characters: int) -> Fields:
    """The fields of a record whose `main` field is a text. A bare text stands for that field."""
    if not isinstance(item, str | Mapping):
        raise InputError(f'A record is a text or has a field "{main}", but this is {kind(item)}.')
    fields = {main: item} if isinstance(item, str) else folded(item)
    if main not in fields:
        names = ", ".join(map(str, list(item)[:10])) or "none"
        raise InputError(f'The record has no "{main}" field. Its fields: {names}.')
    if not isinstance(fields[main], str):
        raise InputError(f'"{main}" must be a string, not {kind(fields[main])}.')
    if len(fields[main]) > most_characters:
        raise InputError(
            f"The {main} has {len(fields[main]):,} characters, and the limit is "
            f"{most_characters:,}. Split it into several records."
        )
    if id_of(fields) is None and fields.get("id") is not None:
        raise InputError(f'"id" must be a string or a finite number, not {kind(fields["id"])}.')
    return fields


def id_of(item: object) -> RecordId:
    """An item's id, if it has a usable one, even where the rest of it is bad."""
    found = folded(item).get("id")
    if isinstance(found, float):
        return found if math.isfinite(found) else None
    if isinstance(found, str):
        return found
    return int(found) if isinstance(found, Integral) and not isinstance(found, bool) else None


def listed(value: object, name: str) -> Sequence[Any]:
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise InputError(f'"{name}" must be a list, not {kind(value)}.')
    return value


def split(names: str) -> list[str]:
    """A list that was typed as "a, b, c"."""
    return [each.strip() for each in names.replace(";", ",").split(",") if each.strip()]


def kind(value: object) -> str:
    return "null" if value is None else f"of type {type(value).__name__}"
