"""The frozen piece embeddings: int8 rows with a scale each, in a file of their own."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, slots=True)
class Embeddings:
    rows: NDArray[Any]

    @classmethod
    def quantise(cls, table: NDArray[np.float32]) -> "Embeddings":
        rows = np.zeros(len(table), [("scale", "<f4"), ("values", "i1", table.shape[1])])
        rows["scale"] = np.abs(table).max(1).clip(1e-12) / 127
        rows["values"] = np.rint(table / rows["scale"][:, None])
        return cls(rows)

    @classmethod
    def load(cls, path: Path) -> "Embeddings":
        return cls(np.load(path))

    def of(self, pieces: ArrayLike) -> NDArray[np.float32]:
        """[..., width] for piece ids of any shape."""
        rows = self.rows[np.asarray(pieces)]
        vectors: NDArray[np.float32] = rows["values"] * rows["scale"][..., None]
        return vectors
