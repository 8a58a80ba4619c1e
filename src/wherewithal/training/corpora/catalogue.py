"""The public corpora: whose they are, where they are, and what they should hold."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/{}.zip"
_GITHUB = "https://github.com/{}/archive/HEAD.zip"


@dataclass(frozen=True, slots=True, kw_only=True)
class Corpus:
    """`checksum` covers the `files` that the project reads, so it holds however they are packed."""

    title: str
    licence: str
    megabytes: float
    url: str
    files: tuple[str, ...]
    checksum: str


CORPORA = {
    "framenet_v17": Corpus(
        title="FrameNet 1.7",
        licence="CC BY 3.0",
        megabytes=855,
        url=_NLTK.format("framenet_v17"),
        files=("frame/*.xml", "fulltext/*.xml", "lu/*.xml"),
        checksum="95b5df88a39e24f982d9669caef71bf9f097612afa191f4928148f078ea11e21",
    ),
    "wordnet": Corpus(
        title="WordNet 3.0",
        licence="WordNet licence",
        megabytes=36,
        url=_NLTK.format("wordnet"),
        files=("data.noun", "data.verb", "index.noun", "index.verb", "*.exc"),
        checksum="808ffaf2839dc8e120f2cde60412fd6ae6af9bd3320941d30e6e0a657d28b13c",
    ),
    "masc_tagged": Corpus(
        title="MASC",
        licence="free for any use",
        megabytes=5,
        url=_NLTK.format("masc_tagged"),
        files=("*/*.txt",),
        checksum="5089eb24c946b2f99b64717199213ad1fadb7196c1e3da15019ece2b5e6e8b38",
    ),
    "semcor": Corpus(
        title="SemCor 3.0",
        licence="SemCor licence",
        megabytes=37,
        url=_NLTK.format("semcor"),
        files=("*/tagfiles/*.xml",),
        checksum="db4f9c563ea916570da72e645a0d872f61bb9c2d471cc982098c1e4ba7e8feb4",
    ),
    "webtext": Corpus(
        title="NLTK's webtext",
        licence="none stated",
        megabytes=1.7,
        url=_NLTK.format("webtext"),
        files=("*.txt",),
        checksum="6f104ea8f2248acdab7c101bfcf69c6b7185c8efdd5733813d67f1210ef9205b",
    ),
    "huric": Corpus(
        title="HuRIC, two subsets",
        licence="Apache-2.0",
        megabytes=1.5,
        url=_GITHUB.format("crux82/huric"),
        files=("**/Robocup/*.hrc", "**/Rockin1/*.hrc"),
        checksum="1eab9600fcd560a81aacd2a9479d3f7a7c11cb2e274794dfc18591cba527da63",
    ),
    "artifact-functions": Corpus(
        title="Artifact functions",
        licence="Apache-2.0",
        megabytes=0.5,
        url=_GITHUB.format("tyjiangU/physical_artifacts_function"),
        files=("**/gold_annotations.tsv", "**/cross_val/*/test.csv"),
        checksum="246cc7e75c003896863664a5b6b127c2b8dba1cda918c3219225d2c9943a3bff",
    ),
}


def checksum(folder: Path, files: tuple[str, ...]) -> str:
    """SHA-256 of the files' own, in order. A checkout's line ends do not change it."""
    paths = (path for pattern in files for path in folder.glob(pattern))
    own = (hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest() for path in paths)
    return hashlib.sha256(b"".join(sorted(own))).hexdigest()
