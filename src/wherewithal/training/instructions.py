"""The labelled instructions. `data/GROUNDING.md` describes their notation."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from wherewithal.decoding import read_text
from wherewithal.errors import DataError
from wherewithal.lexicon import jobs
from wherewithal.lexicon.lexicon import NEED_KINDS
from wherewithal.results import Function
from wherewithal.text import MASK, Offsets
from wherewithal.training.examples import MOST_LABEL_BYTES

_MARK = re.compile(r"\[MASK\]|[\[\]{}<>]")
_GROUP = re.compile(r"(\w+)(?: \+ (.+?))?(?: - (.+))?")
_OPENING = {"]": "[", "}": "{", ">": "<"}


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledNeed:
    """`span` is None for an implied need. `wanted` is a function, or one of NEED_KINDS."""

    span: Offsets | None
    forbidden: bool
    wanted: Function | str
    serve: tuple[str, ...]
    misses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Instruction:
    text: str
    needs: tuple[LabelledNeed, ...]
    qualifiers: tuple[Offsets, ...]

    @property
    def is_cloze(self) -> bool:
        return MASK in self.text

    @property
    def split(self) -> str:
        """One in 20 sets the scores' calibration, and another is only for measuring."""
        return {0: "calibration", 1: "development"}.get(
            zlib.crc32(self.text.encode()) % 20, "train"
        )


def read_folder(folder: Path) -> list[Instruction]:
    return [each for path in sorted(folder.glob("*.txt")) for each in read(path)]


def read(path: Path) -> list[Instruction]:
    """The error lists every mistake with its line."""
    found, mistakes = [], []
    for number, line in enumerate(read_text(path, MOST_LABEL_BYTES).splitlines(), 1):
        try:
            if line.strip() and not line.startswith("#"):
                found.append(_instruction(line.strip()))
        except ValueError as error:
            mistakes.append(f"{path}:{number}: {error}")
    if mistakes:
        raise DataError("\n".join(mistakes))
    return found


def _instruction(line: str) -> Instruction:
    marked, *groups = line.split(" :: ")
    text, read = "", 0
    opened: dict[str, int] = {}
    phrases, qualifiers = [], []
    for mark in _MARK.finditer(marked):
        text, read = text + marked[read : mark.start()], mark.end()
        if mark[0] == MASK:
            phrases.append(((len(text), len(text) + len(MASK)), False))
            text += MASK
        elif mark[0] not in _OPENING:
            opened[mark[0]] = len(text)
        elif _OPENING[mark[0]] not in opened:
            raise ValueError(f"{mark[0]} closes nothing")
        elif mark[0] == ">":
            qualifiers.append((opened.pop("<"), len(text)))
        else:
            phrases.append(((opened.pop(_OPENING[mark[0]]), len(text)), mark[0] == "}"))
    if opened or len(phrases) != len(groups):
        raise ValueError(f"{len(phrases)} marked phrases, but {len(groups)} `::` groups")
    needs = (_need(group, *phrase) for group, phrase in zip(groups, phrases, strict=True))
    return Instruction(text + marked[read:], tuple(needs), tuple(qualifiers))


def _need(group: str, span: Offsets, forbidden: bool) -> LabelledNeed:
    parts = _GROUP.fullmatch(group.strip())
    if not parts or (parts[1] not in jobs.by_verb() and parts[1] not in NEED_KINDS):
        raise ValueError(f"expected a known verb, then `+ objects` or `- objects`, not {group!r}")
    serve, misses = (
        tuple(filter(None, map(str.strip, (parts[i] or "").split(",")))) for i in (2, 3)
    )
    return LabelledNeed(
        span=span if span[0] < span[1] else None,
        forbidden=forbidden,
        wanted=jobs.by_verb().get(parts[1], parts[1]),
        serve=serve,
        misses=misses,
    )
