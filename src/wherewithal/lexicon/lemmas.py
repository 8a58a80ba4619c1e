"""From an inflected word to the lemmas that it could be a form of."""

from collections.abc import Mapping, Sequence

# WordNet's rules of detachment: (ending, replacement) by part of speech.
_ENDINGS = {
    "n": [("s", ""), ("ies", "y"), ("es", ""), ("men", "man")],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
}

_ODD = {"mice": ["mouse"], "people": ["person"], "geese": ["goose"], "cacti": ["cactus"]}

Irregular = Mapping[str, Mapping[str, Sequence[str]]]


def guesses(word: str, part_of_speech: str, irregular: Irregular) -> list[str]:
    """Possible lemmas, likeliest first and the word itself last. Most are not words."""
    if listed := irregular.get(part_of_speech, {}).get(word):
        return [*listed, word]
    stems = [
        word.removesuffix(ending) + replacement
        for ending, replacement in _ENDINGS.get(part_of_speech, ())
        if word.endswith(ending) and len(word) > len(ending) + 1 and not word.endswith("ss")
    ]
    return [*stems, word]


def noun_forms(word: str) -> list[str]:
    """The word, then each singular that it could be the plural of."""
    found = [word, *guesses(word, "n", {})[:-1]]
    return [
        *found,
        *(word[:-3] + end for end in ("f", "fe") if word.endswith("ves")),
        *_ODD.get(word, ()),
    ]


def regular_singular(word: str) -> str:
    """The singular of a noun that no word list holds."""
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3:
        return word[:-1]
    return word
