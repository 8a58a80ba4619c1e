"""Fetches the public corpora. Only `wherewithal data fetch` calls this."""

import shutil
import tempfile
import zipfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from wherewithal.errors import DataError

_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
SOURCES = {
    **{
        name: f"{_NLTK}/{name}.zip"
        for name in ("framenet_v17", "wordnet", "masc_tagged", "semcor", "webtext")
    },
    "huric": "https://github.com/crux82/huric/archive/HEAD.zip",
    "artifact-functions": "https://github.com/tyjiangU/physical_artifacts_function/archive/HEAD.zip",
}


def fetch(url: str, folder: Path) -> None:
    """Unpacks a zip of one folder. The folder appears only once it is whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        archive, unpacked = Path(scratch, "corpus.zip"), Path(scratch, "unpacked")
        try:
            with urlopen(url, timeout=60) as response, archive.open("wb") as file:
                shutil.copyfileobj(response, file)
            with zipfile.ZipFile(archive) as members:
                members.extractall(unpacked)
            (top,) = unpacked.iterdir()
        except (OSError, HTTPException, zipfile.BadZipFile, ValueError) as error:
            raise DataError(
                f"Cannot fetch {url}: {error}. Try again, or unpack it yourself as {folder}."
            ) from error
        top.rename(folder)
