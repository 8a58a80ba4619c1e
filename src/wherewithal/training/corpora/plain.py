"""The sentences of MASC, SemCor and webtext, each under the reference that labels cite."""

import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path


def masc(folder: Path) -> dict[str, str]:
    """One sentence a line, as `word_TAG` pairs."""
    return {
        f"masc:{path.stem}:{number}": " ".join(pair.rpartition("_")[0] for pair in line.split())
        for path in sorted(folder.glob("*/*.txt"))
        for number, line in _lines(path, "utf-8")
    }


def semcor(folder: Path) -> dict[str, str]:
    return {
        f"semcor:{path.stem}:{sentence.attrib['snum']}": " ".join(
            word.text or "" for word in sentence
        ).replace("_", " ")
        for path in sorted(folder.glob("*/tagfiles/*.xml"))
        for sentence in ET.parse(path).iter("s")
    }


def webtext(folder: Path) -> dict[str, str]:
    return {
        f"webtext:{path.stem}:{number}": line
        for path in sorted(folder.glob("*.txt"))
        for number, line in _lines(path, "latin-1")
    }


def _lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text(encoding).split("\n"), 1):
        if line.strip():
            yield number, line.strip()
