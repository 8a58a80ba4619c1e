"""The papers' two plots. Each is their Figure 3."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wherewithal.errors import InputError

_SUFFIXES = (".png", ".svg", ".pdf")


def check(path: Path) -> None:
    """Refuses a path before any work is done."""
    if path.suffix.lower() not in _SUFFIXES or not path.parent.is_dir():
        raise InputError(
            f"Cannot write {path}. Name a .png, .svg or .pdf file in a folder that exists."
        )


def by_function(methods: Mapping[str, Mapping[str, Mapping[str, Any]]], path: Path) -> None:
    """Shichman et al.: each function's accuracy against its number of cases, marked by role."""
    figure = Figure(figsize=(5 * len(methods) + 1.5, 4), layout="constrained")
    panels = figure.subplots(1, len(methods), sharey=True, squeeze=False)[0]
    for axes, (method, functions) in zip(panels, methods.items(), strict=True):
        roles: dict[str, Counter[tuple[int, float]]] = defaultdict(Counter)
        for function, own in functions.items():
            roles[function.split()[-1]][own["cases"], own["accuracy"]] += 1
        for (role, points), marker in zip(sorted(roles.items()), cycle("osD^vPX"), strict=False):
            sizes = [30 * count for count in points.values()]
            axes.scatter(*zip(*points, strict=True), sizes, marker=marker, alpha=0.6, label=role)
        axes.set(title=method, xlabel="Cases of the function", ylim=(-5, 105))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    panels[0].set_ylabel("Accuracy, %")
    legend = figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    legend.set_title("Role")
    for handle in legend.legend_handles:
        handle.set(sizes=[30])  # type: ignore[union-attr]
    figure.savefig(path)


def learning_curve(runs: Sequence[Mapping[int, float | None]], path: Path) -> None:
    """Roberts et al.: accuracy against the number of training events, one line for each sample."""
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for number, run in enumerate(runs, 1):
        axes.plot(list(run), [each or 0 for each in run.values()], "o-", label=f"Sample {number}")
    axes.set(xlabel="Training events", ylabel="Accuracy, %")
    axes.legend()
    figure.savefig(path)
