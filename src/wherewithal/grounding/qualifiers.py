"""Checks a qualifier, such as "red" or "on the left", against what was detected."""

from collections.abc import Sequence

from wherewithal.grounding.scene import Seen
from wherewithal.lexicon import names

Extent = tuple[float, float] | None

# An object has one value of each property, so another value contradicts. "/" joins synonyms.
_PROPERTIES = {
    "colour": """red/crimson/scarlet/maroon orange yellow green blue/navy purple/violet pink
        brown/tan/beige black white grey/gray/silver gold/golden""",
    "size": """small/little/tiny/smaller/smallest medium
        big/large/huge/bigger/biggest/larger/largest""",
    "length": "short/shorter/shortest long/tall/longer/taller/longest/tallest",
    "weight": "heavy lightweight",
    "side": "left/leftmost middle/center/centre right/rightmost",
    "openness": "open/opened closed/shut",
    "fullness": "full empty",
    "cleanness": "clean dirty",
    "wetness": "wet dry",
    "heat": "hot/warm cold/chilled",
    "material": "wood/wooden metal/steel plastic glass paper cardboard ceramic",
}
_VALUES = {
    word: (name, value)
    for name, values in _PROPERTIES.items()
    for value in values.split()
    for word in value.split("/")
}
_FILLERS = names.DETERMINERS | {
    "on",
    "to",
    "in",
    "at",
    "one",
    "is",
    "side",
    "hand",
    "and",
    "coloured",
    "colored",
}


def is_visible(word: str) -> bool:
    """Whether a word is a colour or size, which no label can be assumed to have."""
    return word in _VALUES and _VALUES[word][0] in ("colour", "size")


def extent(rivals: Sequence[Seen]) -> Extent:
    """The leftmost and rightmost centres, where boxes tell the objects that could serve apart."""
    centres = {_centre(each) for each in rivals}
    known = sorted(each for each in centres if each is not None)
    return (known[0], known[-1]) if len(known) == len(centres) > 1 else None


def holds(qualifier: str, seen: Seen, sides: Extent) -> bool | None:
    """True or False where the detections settle it."""
    asked = [word for word in names.plain_words(qualifier) if word not in _FILLERS]
    stated = [*seen.attributes, names.parse(seen.label).words[:-1]]
    affirmed = [
        [word for word in each if word not in _FILLERS] for each in stated if "not" not in each
    ]
    if ("not", *asked) in stated:
        return False
    if not asked:
        return None
    if asked in affirmed or set(asked) <= set(stated[-1]):
        return True
    # "Next to the red box" says nothing of this object's colour.
    shades = [word for word in asked if word not in _VALUES]
    if not set(shades) <= {"dark", "light", "pale", "bright", "or"}:
        return None
    known = [
        _VALUES[word] for each in affirmed if len(each) <= 3 for word in each if word in _VALUES
    ]
    verdicts = [_agrees(word, known, seen, sides) for word in asked if word in _VALUES]
    decisive = "or" in shades
    if decisive in verdicts:
        return decisive
    return None if None in verdicts or (shades and not decisive) else not decisive


def _agrees(word: str, known: list[tuple[str, str]], seen: Seen, sides: Extent) -> bool | None:
    name, value = _VALUES[word]
    if values := [other for its_name, other in known if its_name == name]:
        return value in values
    if name == "side" and sides:
        places: dict[float | None, str] = {sides[0]: "left", sides[1]: "right"}
        return value.startswith(places.get(_centre(seen), "middle"))
    return None


def _centre(seen: Seen) -> float | None:
    return (seen.box[0] + seen.box[2]) / 2 if seen.box else None
