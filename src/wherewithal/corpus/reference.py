"""What annotators and FrameNet's formats need to know of frames, roles and objects."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wherewithal.lexicon import names, objects
from wherewithal.lexicon.jobs import rows

_TABLES = Path(__file__).with_name("tables")


@dataclass(frozen=True, slots=True, kw_only=True)
class FrameRole:
    """`realised` counts the role's distinct wordings in FrameNet's own sentences."""

    name: str
    id: int
    core: bool
    realised: int
    requires: tuple[str, ...]
    excludes: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """The ids are FrameNet 1.7's. `roles` has the core ones first."""

    name: str
    id: int
    roles: dict[str, FrameRole]
    units: dict[str, int]


@cache
def frames() -> dict[str, Frame]:
    found = {}
    for name, id, roles, units in rows(_TABLES / "framenet.tsv"):
        own = (_role(*each.split(":")) for each in roles.split("|"))
        found[name] = Frame(
            name=name,
            id=int(id),
            roles={role.name: role for role in own},
            units={unit: int(id) for unit, id in (u.split("=") for u in units.split("|") if u)},
        )
    return found


def definition(frame: str, role: str | None = None) -> str:
    """Roles have one in the motion frames, and wherever a motion frame's name for them recurs."""
    table = _definitions("frames")
    if role is None:
        return table.get(frame, "")
    return table.get(f"{frame}.{role}") or table.get(f"*.{role}", "")


def object_entry(lemma: str) -> tuple[str, str | None]:
    """An object's definition, and the frame of its prototypical function where that is listed."""
    catalogue, name = objects.shipped(), names.parse(lemma)
    if entry := catalogue.find(name):
        return _definitions("objects")[entry.name], entry.frame
    if head := catalogue.head(name.words):
        return f"a kind of {head[0].name}: {_definitions('objects')[head[0].name]}", head[0].frame
    return "a human-made physical object of this name", None


def _role(name: str, id: str, core: str, realised: str, requires: str, excludes: str) -> FrameRole:
    return FrameRole(
        name=name,
        id=int(id),
        core=bool(core),
        realised=int(realised),
        requires=tuple(filter(None, requires.split(","))),
        excludes=tuple(filter(None, excludes.split(","))),
    )


@cache
def _definitions(name: str) -> dict[str, str]:
    return dict(rows(_TABLES / f"{name}.tsv"))
