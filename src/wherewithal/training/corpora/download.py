"""Fetches the public corpora. Only `wherewithal data fetch` calls this."""

import shutil
import tempfile
import zipfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from wherewithal.errors import DataError
from wherewithal.training.corpora.catalogue import Corpus, checksum


def fetch(corpus: Corpus, folder: Path) -> None:
    """Unpacks a zip of one folder. The folder appears only once its checksum is right."""
    url = corpus.url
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
        if (found := checksum(top, corpus.files)) != corpus.checksum:
            raise DataError(
                f"What {url} holds has the checksum {found[:16]}, not {corpus.checksum[:16]}, so "
                f"it was not kept. If you trust the change, unpack it yourself as {folder}."
            )
        top.rename(folder)
