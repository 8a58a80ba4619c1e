"""What the lexicon takes from WordNet 3.0: artifact nouns, verbs and irregular forms."""

from pathlib import Path

_ARTIFACT_FILE = "06"


def artifacts(folder: Path) -> dict[str, int]:
    """Nouns of one word: 2 where the commonest sense is an artifact, 1 where another is."""
    synsets = {row[0] for row in _rows(folder / "data.noun") if row[1] == _ARTIFACT_FILE}
    found = {}
    for row in _rows(folder / "index.noun"):
        senses = row[-int(row[2]) :]
        if row[0].isalpha() and synsets.intersection(senses):
            found[row[0]] = 2 if senses[0] in synsets else 1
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
