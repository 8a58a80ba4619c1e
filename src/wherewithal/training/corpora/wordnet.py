"""From WordNet 3.0: artifact nouns and their kinds, verbs and irregular forms."""

from pathlib import Path

from wherewithal.lexicon.objects import squashed

_ARTIFACT_FILE = "06"
_LEVELS = 3


def artifacts(folder: Path) -> dict[str, int]:
    """Nouns of one word: 2 where the commonest sense is an artifact, 1 where another is."""
    synsets = {row[0] for row in _rows(folder / "data.noun") if row[1] == _ARTIFACT_FILE}
    found = {}
    for row in _rows(folder / "index.noun"):
        senses = row[-int(row[2]) :]
        if row[0].isalpha() and synsets.intersection(senses):
            found[row[0]] = 2 if senses[0] in synsets else 1
    return found


def broader(folder: Path) -> dict[str, str]:
    """For an artifact's commonest sense: its synonyms, then the words above it. Spaces are cut."""
    words, parent = {}, {}
    for row in _rows(folder / "data.noun"):
        if row[1] == _ARTIFACT_FILE:
            words[row[0]] = [squashed(word) for word in row[4 : 4 + 2 * int(row[3], 16) : 2]]
            parent[row[0]] = row[row.index("@") + 1] if "@" in row else ""
    commonest = {
        squashed(row[0]): next(filter(words.__contains__, row[-int(row[2]) :]), "")
        for row in _rows(folder / "index.noun")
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
