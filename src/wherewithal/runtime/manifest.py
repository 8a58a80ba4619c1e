"""A model folder's manifest: its format version, its files' hashes and how it was made."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wherewithal.errors import ModelError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent.parent / "model"
NAME = "manifest.json"
GRAPHS = ("encoder", "frames", "roles", "matcher")
FILES = ("lexicon.json", "tokenizer.json", "embeddings.npy", *(f"{name}.onnx" for name in GRAPHS))

_FIX = "Install wherewithal again, or name a whole folder that `wherewithal train` wrote."


def read(folder: Path) -> dict[str, Any]:
    """The manifest, once every file is known to be the one that it lists."""
    if not (folder / NAME).is_file():
        raise ModelError(f"There is no model in {folder}: {NAME} is missing. {_FIX}")
    try:
        manifest: dict[str, Any] = json.loads((folder / NAME).read_bytes())
        if manifest["format_version"] != FORMAT_VERSION:
            raise ModelError(
                f"The model in {folder} has format version {manifest['format_version']}, and this "
                f"release reads version {FORMAT_VERSION}. Upgrade wherewithal."
            )
        changed = [name for name in FILES if _hash(folder / name) != manifest["files"][name]]
    except OSError as error:
        cause = f"cannot read {Path(error.filename).name} ({error.strerror})"
        raise ModelError(f"The model in {folder} is damaged: {cause}. {_FIX}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"The model in {folder} is damaged: {NAME} is not valid. {_FIX}"
        ) from error
    if changed:
        raise ModelError(f"The model in {folder} is damaged: {changed[0]} has changed. {_FIX}")
    return manifest


def write(folder: Path, about: Mapping[str, Any]) -> None:
    files = {name: _hash(folder / name) for name in FILES}
    manifest = {**about, "format_version": FORMAT_VERSION, "files": files}
    (folder / NAME).write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")


def _hash(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(2**18):
            digest.update(block)
    return digest.hexdigest()
