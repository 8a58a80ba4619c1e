"""Random numbers for each thread apart, so that a run repeats whichever thread goes first."""

import threading

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor


class _Local(threading.local):
    def __init__(self) -> None:
        self.rng = np.random.default_rng(0)


_local = _Local()


def seed(number: int) -> None:
    _local.rng = np.random.default_rng(number)


def uniform(*shape: int) -> NDArray[np.float32]:
    return _local.rng.random(shape, np.float32)


def dropout(values: Tensor, share: float, training: bool = True) -> Tensor:
    if not training:
        return values
    kept = torch.as_tensor(uniform(*values.shape) >= share, device=values.device)
    return values * kept / (1 - share)
