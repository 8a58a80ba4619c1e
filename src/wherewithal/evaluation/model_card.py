"""A model's card, generated from its manifest."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from wherewithal.evaluation.reports import table

_table = partial(table, padded=False)
_METHOD = """\
`wherewithal evaluate` measures these on the int8 model, in percent. `trigger` is F1 on first
characters. `frame` is accuracy given the trigger. `role` is F1 on exact spans given trigger and
frame, and `full` the same from plain text. `found` and `rejected` are the shares of objects and of
wrong senses that plain reading gets right. The other figures are macro F1 given the span. The
motion and object splits are model-labelled, and no training sentence labels an object of the
latter.

Each held-out need is tried in a scene of ten objects that includes its near misses. `chosen` is how
often the best match serves, `precision` the share of all matches that do, and `refused` how often
nothing matches once those that serve are taken out. `avoided` is the share of forbidden objects in
`avoid`, and `cloze` the accuracy against two near misses. The next row gives, for each band of
scores, the share of objects that do serve. The last is the accuracy of predicted frames on Jiang
and Riloff's five test folds, from the name alone and with the fold taken out of the lexicon."""


def card(manifest: Mapping[str, Any], folder: Path) -> str:
    shape, runs = manifest["shape"], manifest["runs"]
    files = [
        (f"`{name}`", f"{(folder / name).stat().st_size / 1e6:.1f}", f"`{digest[:16]}`")
        for name, digest in manifest["files"].items()
    ]
    data = [
        (each["name"], each["by"], each["licence"], f"{each['sentences']:,}")
        for each in manifest["data"]
    ]
    scores = [
        (suite, ", ".join(f"{name} {value}" for name, value in figures.items()))
        for suite, figures in manifest.get("scores", {}).items()
    ]
    names = dict.fromkeys(name for run in runs for name in run)
    settings = [(name, *(_plain(run.get(name)) for run in runs)) for name in names]
    sections = [
        "# Model card",
        "Generated from the manifest by `wherewithal evaluate --card`.",
        f"A model of English frames, object use and grounding: {shape['layers']} layers of width "
        f"{shape['width']} from `{manifest['base']}`, with light heads. "
        f"Format version {manifest['format_version']}.",
        "## Scores",
        _table(["Split", "Figures"], scores) if scores else "None recorded.",
        _METHOD,
        "## Training data",
        _table(["Data", "By", "Licence", "Sentences"], data),
        "## Recipe",
        "Each run starts from the one before.",
        _table(["Setting", *(f"Run {n}" for n in range(1, len(runs) + 1))], settings),
        "## Files",
        _table(["File", "MB", "SHA-256 starts"], files),
    ]
    return "\n\n".join(sections) + "\n"


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {each}" for name, each in value.items())
    return f"{value:,}" if isinstance(value, int) else str(value)
