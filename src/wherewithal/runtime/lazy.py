"""A model that loads on first use, in whichever process that is."""

import os
import threading
from pathlib import Path
from typing import Any

from wherewithal.lexicon import objects
from wherewithal.runtime import manifest
from wherewithal.runtime.model import Model

AnyPath = str | os.PathLike[str]

_loading = threading.Lock()


class ModelUser:
    """`model` is a folder that `wherewithal train` wrote, by default the shipped model.

    `lexicon` is a file of your own objects. Threads can share an instance, and it can be pickled
    or forked into a child process.
    """

    def __init__(self, model: AnyPath | None = None, *, lexicon: AnyPath | None = None) -> None:
        self.folder = manifest.SHIPPED if model is None else Path(model).absolute()
        self._catalogue = None
        if lexicon is not None:
            from wherewithal.lexicon import overrides  # YAML is slow to import.

            self._catalogue = overrides.load(Path(lexicon))
        self._model: Model | None = None

    def load(self) -> Model:
        """Loads the model now, not on first use. Raises `ModelError` if it is unusable."""
        if self._model is None:
            with _loading:
                self._model = self._model or Model(
                    self.folder, self._catalogue or objects.shipped()
                )
        return self._model

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_model": None}
