"""The one training loop: for the project's network, and for the papers' models."""

import os
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from wherewithal.errors import ModelError
from wherewithal.training import noise
from wherewithal.training.resuming import Bookmark, Place

B = TypeVar("B")
# A sum of losses, and the number of labels in it.
Loss = tuple[Tensor, int]

_SECONDS_BETWEEN_REPORTS = 15


@dataclass(frozen=True, slots=True, kw_only=True)
class Course(Generic[B]):
    """What to train and on what. It ends when the batches' sizes add up to `total`, or by time.

    `batches` is endless and the same for the same seed. `losses` gives the number to minimise, and
    its parts for display. Rates rise over `warm_up` steps, and fall over the last `cool_down`.
    """

    module: nn.Module
    optimiser: Callable[[], torch.optim.Optimizer]
    batches: Iterator[B]
    losses: Callable[[B], tuple[Tensor, dict[str, Loss]]]
    size: Callable[[B], int]
    total: int
    minutes: float | None = None
    batches_per_step: int = 1
    warm_up: int
    cool_down: float
    largest_gradient: float
    seed: int


@dataclass(frozen=True, slots=True)
class Progress:
    """`seen` is the batches' summed size. `losses` are means since the report before."""

    seen: int
    minutes: float
    done: float
    losses: dict[str, float]

    def spent(self) -> dict[str, int]:
        """What a model's manifest records of a run."""
        return {"pieces_seen": self.seen, "minutes_run": round(self.minutes)}

    def __str__(self) -> str:
        left = self.minutes * (1 - self.done) / self.done
        losses = ", ".join(f"{name} {loss:.3f}" for name, loss in self.losses.items())
        return f"{self.done:.0%} in {self.minutes:.1f} min, {left:.1f} to go. Losses: {losses}"


def best_device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True, warn_only=True)
    return torch.device("cuda")


def fit(course: Course[B], bookmark: Bookmark) -> Iterator[Progress]:
    """Trains in place, from the bookmark on. Reports now and then, and at the end."""
    device = best_device()
    module = course.module.to(device).train()
    optimiser = course.optimiser()
    rates = [group["lr"] for group in optimiser.param_groups]
    place = bookmark.restore(module, optimiser)
    stream = islice(course.batches, place.step * course.batches_per_step, None)
    sums: dict[str, float] = defaultdict(float)
    counts: Counter[str] = Counter()
    # One batch for each core keeps the cores busier than one batch split among them. Two
    # gradients have the same sum in either order, so the result does not depend on timing.
    threads = 1 if course.batches_per_step > 1 else torch.get_num_threads()

    def learn(batch: B, seed: int) -> dict[str, tuple[float, int]]:
        torch.set_num_threads(threads)
        noise.seed(seed)
        if course.batches_per_step == 1:
            torch.manual_seed(seed)
        with device:
            total, parts = course.losses(batch)
        torch.autograd.backward(total)
        return {name: (loss.item(), count) for name, (loss, count) in parts.items()}

    began, reported = time.monotonic() - 60 * place.minutes, time.monotonic()
    coming = list(islice(stream, course.batches_per_step))
    with ThreadPoolExecutor(course.batches_per_step) as pool:
        while place.done < 1:
            step = place.step + 1
            scale = min(step / course.warm_up, 1, (1 - place.done) / max(course.cool_down, 1e-9))
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * scale
            rng = random.Random(f"{course.seed} {step}")
            learning = pool.map(learn, coming, [rng.getrandbits(32) for _ in coming])
            chosen, coming = coming, list(islice(stream, course.batches_per_step))
            for found in learning:
                for name, (loss, count) in found.items():
                    sums[name] += loss
                    counts[name] += count
            if not nn.utils.clip_grad_norm_(
                module.parameters(), course.largest_gradient
            ).isfinite():
                raise ModelError("Training has diverged. Start again with lower rates.")
            optimiser.step()
            optimiser.zero_grad()
            seen = place.seen + sum(map(course.size, chosen))
            minutes = (time.monotonic() - began) / 60
            done = max(seen / course.total, minutes / course.minutes if course.minutes else 0)
            place = Place(step, seen, minutes, min(done, 1))
            if done < 1:
                bookmark.keep(module, optimiser, place)
            if done >= 1 or time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                means = {name: sums[name] / count for name, count in counts.items() if count}
                yield Progress(seen, minutes, place.done, means)
                reported = time.monotonic()
                sums.clear()
                counts.clear()
