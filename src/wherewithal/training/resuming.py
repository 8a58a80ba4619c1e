"""A run's output folder: taken only if it is free, and resumable until the run has ended."""

import hashlib
import json
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from wherewithal.errors import InputError, ModelError

FORMAT_VERSION = 1
UNFINISHED = "unfinished"
_SECONDS_BETWEEN_SAVES = 20.0


class Place(NamedTuple):
    step: int = 0
    seen: int = 0
    minutes: float = 0.0
    done: float = 0.0


def tensors(module: nn.Module) -> dict[str, Tensor]:
    """The weights as safetensors takes them: on the CPU, and sharing no memory."""
    return {name: each.to("cpu", copy=True) for name, each in module.state_dict().items()}


def fingerprint(run: object) -> str:
    """A short name for everything that decides a run's result."""
    return hashlib.sha256(json.dumps(run, default=_plain).encode()).hexdigest()[:16]


class Bookmark:
    """`run` is a fingerprint. Only a run with the same one may take this one up."""

    def __init__(self, output: Path, run: str, say: Callable[[str], object]) -> None:
        self.output, self._say = output, say
        self._folder = output / UNFINISHED
        self._state = self._folder / "state.safetensors"
        self._mark = self._folder / f"run-{FORMAT_VERSION}-{run}"
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES
        taken = output.exists() and (not output.is_dir() or any(output.iterdir()))
        if taken and not self._folder.is_dir():
            raise InputError(f"{output} is not an empty folder. Choose another --output.")
        # A run that failed before its first save has left nothing to protect.
        has_work = self._state.exists() or (taken and len(list(output.iterdir())) > 1)
        if has_work and not self._mark.exists():
            raise InputError(
                f"{output} holds an unfinished run with other data or settings. Repeat that "
                "command to resume it, or choose another --output."
            )

    def restore(self, module: nn.Module, optimiser: torch.optim.Optimizer) -> Place:
        """Claims the folder, and puts back what was last kept there."""
        self._folder.mkdir(parents=True, exist_ok=True)
        for other in set(self._folder.glob("run-*")) - {self._mark}:
            other.unlink()
        self._mark.touch()
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES
        if not self._state.exists():
            return Place()
        try:
            stored = load_file(self._state)
            with safe_open(self._state, "pt") as file:
                place = Place(*json.loads(file.metadata()["place"]))
        except SafetensorError as error:
            raise ModelError(f"{self._state} is damaged. Delete it to start again.") from error
        module.load_state_dict({name: stored.pop(name) for name in module.state_dict()})
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in stored.items():
            number, name = key.split(":")
            moments[int(number)][name] = tensor
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        self._say(f"Resuming at {place.done:.0%}.")
        return place

    def keep(self, module: nn.Module, optimiser: torch.optim.Optimizer, place: Place) -> None:
        """Saves when it is time, and so seldom that saving takes a fiftieth of the run at most."""
        if (began := time.monotonic()) < self._due:
            return
        moments = {
            f"{number}:{name}": tensor.cpu()
            for number, own in optimiser.state_dict()["state"].items()
            for name, tensor in own.items()
        }
        partial = self._state.with_suffix(".partial")
        save_file(tensors(module) | moments, partial, {"place": json.dumps(place)})
        partial.replace(self._state)
        now = time.monotonic()
        self._due = now + max(_SECONDS_BETWEEN_SAVES, 50 * (now - began))

    @contextmanager
    def staging(self, last: str) -> Iterator[Path]:
        """A folder to write a model in. Its files reach the output once whole, `last` last."""
        staged = self._folder / "model"
        shutil.rmtree(staged, ignore_errors=True)
        staged.mkdir(parents=True)
        yield staged
        for path in sorted(staged.iterdir(), key=lambda each: each.name == last):
            shutil.copymode(staged / last, path)  # safetensors lets only the owner read.
            path.replace(self.output / path.name)

    def finish(self) -> None:
        shutil.rmtree(self._folder)


def _plain(value: object) -> object:
    """The order of a set, and so its repr, differs between processes."""
    if isinstance(value, frozenset):
        return sorted(value)
    names = getattr(value, "__dataclass_fields__", None)
    return [getattr(value, name) for name in names if name != "where"] if names else str(value)
