"""From WordNet 3.0: artifact nouns and their kinds, verbs and irregular forms."""

from dataclasses import dataclass
from pathlib import Path

from wherewithal.lexicon.objects import squashed

_ARTIFACT_FILE = "06"
_LEVELS = 3


@dataclass(frozen=True, slots=True)
class Synset:
    """`above` and `below` hold the keys of its direct hypernyms and hyponyms."""

    words: tuple[str, ...]
    is_artifact: bool
    above: tuple[str, ...]
    below: tuple[str, ...]


def synsets(folder: Path, part: str) -> dict[str, Synset]:
    """`part` is "noun" or "verb". A synset's key is its offset."""
    found = {}
    for row in _rows(folder / f"data.{part}"):
        end = 4 + 2 * int(row[3], 16)
        pointers = row[end + 1 : end + 1 + 4 * int(row[end])] if row[end:] else []
        links = list(zip(pointers[::4], pointers[1::4], strict=True))
        found[row[0]] = Synset(
            words=tuple(word.replace("_", " ") for word in row[4:end:2]),
            is_artifact=row[1] == _ARTIFACT_FILE,
            above=tuple(key for kind, key in links if kind == "@"),
            below=tuple(key for kind, key in links if kind == "~"),
        )
    return found


def senses(folder: Path, part: str) -> dict[str, list[str]]:
    """Each lemma's synsets, the commonest first."""
    rows = _rows(folder / f"index.{part}")
    return {row[0].replace("_", " "): row[-int(row[2]) :] for row in rows}


def artifacts(folder: Path) -> dict[str, int]:
    """Nouns of one word: 2 where the commonest sense is an artifact, 1 where another is."""
    made = {key for key, each in synsets(folder, "noun").items() if each.is_artifact}
    return {
        noun: 2 if keys[0] in made else 1
        for noun, keys in senses(folder, "noun").items()
        if noun.isalpha() and made.intersection(keys)
    }


def broader(folder: Path) -> dict[str, str]:
    """For an artifact's commonest sense: its synonyms, then the words above it. Spaces are cut."""
    made = {key: each for key, each in synsets(folder, "noun").items() if each.is_artifact}
    words = {key: [squashed(word) for word in each.words] for key, each in made.items()}
    parent = {key: each.above[0] for key, each in made.items() if each.above}
    commonest = {
        squashed(noun): next(filter(made.__contains__, keys), "")
        for noun, keys in senses(folder, "noun").items()
    }
    found = {}
    for word, synset in commonest.items():
        above = []
        for _ in range(_LEVELS):
            above += [each for each in words.get(synset, ()) if commonest.get(each) == synset]
            synset = parent.get(synset, "")
        if above := [each for each in above if each != word]:
            found[word] = ",".join(above)
    return found


def verbs(folder: Path) -> list[str]:
    return [row[0] for row in _rows(folder / "index.verb") if row[0].isalpha()]


def irregular(folder: Path) -> dict[str, dict[str, list[str]]]:
    """Part of speech, then form, then its lemmas."""
    return {
        tag: {row[0]: row[1:] for row in _rows(folder / f"{name}.exc") if row[0].isalpha()}
        for tag, name in (("v", "verb"), ("n", "noun"), ("a", "adj"))
    }


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text("utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith(" ")]
