"""Scores as text for people. Tables are Markdown, padded so that they read well as they are."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from wherewithal.evaluation.measures import Figures
from wherewithal.evaluation.tasks import TASKS, Outcomes, summary

# A screen holds no more. JSON has every class, and the whole matrix.
_MOST_CLASSES = 10
_MOST_COLUMNS = 6


def table(header: Sequence[str], rows: Iterable[Sequence[object]], *, padded: bool = True) -> str:
    cells = [list(header), *(["" if each is None else str(each) for each in row] for row in rows)]
    widths = [max(map(len, column)) if padded else 0 for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * (width or 3) for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def with_interval(scored: Mapping[str, Any], name: str) -> str:
    low, high = scored["intervals"][name]
    return f"{scored['figures'][name]} ({low} to {high})"


def plain(found: Outcomes, *, errors: bool, seed: int) -> dict[str, Any]:
    report = {task: summary(task, found[task], seed) for task in TASKS if found.get(task)}
    for task in report if errors else ():
        report[task]["errors"] = [
            {name: getattr(each, name) for name in each.__dataclass_fields__}
            for each in found[task]
            if each.gold != each.got
        ]
    return report


def text(report: Mapping[str, Any]) -> str:
    """Each task's classes and errors come first, so that the figures stay on the screen."""
    names = ("accuracy", "precision", "recall", "f1")
    rows = [
        (task, own["cases"], *(with_interval(own, n) if n in own["figures"] else "" for n in names))
        for task, own in report.items()
    ]
    parts = [part for task, own in report.items() for part in _details(task, own)]
    title = "## All tasks, in percent, with 95% bootstrap intervals"
    header = ("Task", "Cases", *map(str.capitalize, names))
    return "\n\n".join([*parts, title, table(header, rows)])


def before_and_after(before: Figures, after: Figures, cases: Mapping[str, int]) -> str:
    rows = [
        (task, TASKS[task].headline, cases[task], old, new, f"{(new or 0) - (old or 0):+.1f}")
        for task, old in before.items()
        if (new := after.get(task)) is not None
    ]
    return table(("Task", "Measure", "Cases", "Before", "After", "Change"), rows)


def _details(task: str, own: Mapping[str, Any]) -> Iterator[str]:
    yield f"## {task}: {own['meaning']}"
    classes = list(own["classes"])
    if len(classes) > 1 and task not in ("found", "rejected", "rejected_trigger", "cloze"):
        rows = [(name, *own["classes"][name].values()) for name in classes[:_MOST_CLASSES]]
        yield table(("Class", "Cases", "Precision", "Recall", "F1"), rows)
        if len(classes) > _MOST_CLASSES:
            yield f"Those are the commonest of {len(classes)} classes. --json gives them all."
    if task != "cloze" and not (TASKS[task].spans and len(classes) > 1):
        yield _confusion(own["confusion"], classes)
    if own.get("errors"):
        yield "\n".join(
            f"{each['where']}: {each['words']!r} is {each['gold'] or 'nothing'}, "
            f"not {each['got'] or 'nothing'}: {' '.join(each['sentence'].split())}"
            for each in own["errors"]
        )


def _confusion(counts: Mapping[str, Mapping[str, int]], classes: list[str]) -> str:
    """The matrix, or where it is too wide its largest cells off the diagonal."""
    if len(classes) > _MOST_COLUMNS:
        cells = [(a, b, n) for a, row in counts.items() for b, n in row.items() if a != b]
        cells.sort(key=lambda each: (-each[2], each[:2]))
        return table(("Label", "Mistaken for", "Times"), cells[:_MOST_CLASSES])
    names = [*classes, *["-"][: "-" in counts or any("-" in row for row in counts.values())]]
    rows = [(a, *(counts[a].get(b, 0) for b in names)) for a in names if a in counts]
    return table(("Label \\ answer", *names), rows)
