"""Potential frames: every word that could evoke a motion frame, whatever the model makes of it."""

import re
from collections.abc import Iterator
from functools import cache

from wherewithal.corpus import reference
from wherewithal.corpus.model import Item
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.text import folded_words

# "Pick the heavy box up" has its particle four words on.
_PARTICLE_REACH = 4
# The lexicon has these for "I'll be there" and "doing sixty", which is one use in hundreds.
_AUXILIARIES = frozenset(["be.v", "do.v", "have.v"])
_PHRASAL_VERB = re.compile(r"\w+[ _]\(?(\w+)\)?\.v")


def potential_frames(text: str, lexicon: Lexicon) -> Iterator[Item]:
    spans, words = folded_words(text)
    for first in range(len(words)):
        seen = set()
        for unit, length, frame, _ in lexicon.candidates(words, first, first):
            if frame not in MOTION_FRAMES or frame in seen or not _is_asked(unit, frame):
                continue
            last = first + length - 1
            if phrasal := _PHRASAL_VERB.fullmatch(unit):
                following = words[first + 1 : first + 1 + _PARTICLE_REACH]
                if phrasal[1] not in following:
                    continue
                last = first + (following[0] == phrasal[1])
            seen.add(frame)
            yield Item("event", spans[first][0], spans[last][1], frame, "potential", True, unit)


def _is_asked(unit: str, frame: str) -> bool:
    """FrameNet's own units; and the project's, for a word such as "grab" that has no motion there.

    The project's further senses of "get" or "run" would only multiply the rejections.
    """
    if unit in _framenet_units():
        return unit in reference.frames()[frame].units
    return unit not in _AUXILIARIES


@cache
def _framenet_units() -> frozenset[str]:
    return frozenset(unit for name in MOTION_FRAMES for unit in reference.frames()[name].units)
