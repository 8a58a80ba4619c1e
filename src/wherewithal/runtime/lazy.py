"""A model that loads on first use, in whichever process that is."""

import os
import threading
from pathlib import Path
from typing import Any, TypeVar

from wherewithal.runtime import manifest
from wherewithal.runtime.model import Model

AnyPath = str | os.PathLike[str]

U = TypeVar("U", bound="ModelUser")

_loading = threading.Lock()


class ModelUser:
    """`model` is a folder that `wherewithal train` wrote, by default the shipped model.

    `lexicon` is a file of your own objects. Threads can share an instance, and it can be pickled
    or forked into a child process.
    """

    def __init__(self, model: AnyPath | None = None, *, lexicon: AnyPath | None = None) -> None:
        self._folder = None if model is None else Path(model).absolute()
        self._catalogue = None
        if lexicon is not None:
            from wherewithal.lexicon import overrides  # YAML is slow to import.

            self._catalogue = overrides.load(Path(lexicon))
        self._model: Model | None = None

    @classmethod
    def sharing(cls: type[U], other: "ModelUser", **options: Any) -> U:
        """An instance that uses another's loaded model and lexicon, and so no more memory."""
        made = cls(other._folder, **options)
        made._catalogue, made._model = other._catalogue, other.load()
        return made

    @property
    def folder(self) -> Path:
        """The shipped model's is looked up on each machine that an instance is sent to."""
        return self._folder or manifest.SHIPPED

    def load(self) -> Model:
        """Loads the model now, not on first use. Raises `ModelError` if it is unusable."""
        if self._model is None:
            with _loading:
                self._model = self._model or Model(self.folder, self._catalogue)
        return self._model

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_model": None}
