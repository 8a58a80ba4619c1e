"""The folder of a model that a paper's method has trained."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wherewithal.errors import ModelError

FORMAT_VERSION = 1
NAME = "method.json"


def write(folder: Path, method: str, about: Mapping[str, Any]) -> None:
    content = {"format_version": FORMAT_VERSION, "method": method, **about}
    (folder / NAME).write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def read(folder: Path) -> dict[str, Any]:
    try:
        about: dict[str, Any] = json.loads((folder / NAME).read_bytes())
        version = about["format_version"]
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder / NAME} is damaged. Train the model again.") from error
    if version != FORMAT_VERSION:
        raise ModelError(
            f"The model in {folder} has format version {version}, and this release reads "
            f"version {FORMAT_VERSION}. Upgrade wherewithal."
        )
    return about
