"""Names the extra to install when one of its packages is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from wherewithal.errors import MissingExtraError

_PACKAGES = {
    "html": "feedparser protego trafilatura",
    "parquet": "pyarrow",
    "ray": "ray",
    "serve": "fastapi pydantic starlette uvicorn",
    "spacy": "spacy",
    "train": "huggingface_hub matplotlib onnx safetensors sklearn torch transformers",
}


@contextmanager
def named() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        for extra, packages in _PACKAGES.items():
            if package in packages.split():
                raise MissingExtraError(
                    f"This needs {package}. In the checkout, run: pip install '.[{extra}]'"
                ) from None
        raise
