"""Agreement between two independent labellings of the same sentences."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from wherewithal.evaluation.measures import accuracy, f1, kappa
from wherewithal.training.examples import Example


def agreement(first: Sequence[Example], second: Sequence[Example]) -> dict[str, float | None]:
    """Spans are compared by F1, and the labels of a span that both marked by Cohen's kappa.

    Triggers match on their first character, objects on their last, and roles exactly.
    """
    originals = {(each.reference or each.text, each.complete): each for each in first}
    both = [
        (originals[key], each)
        for each in second
        if (key := (each.reference or each.text, each.complete)) in originals
    ]
    spans: dict[str, tuple[set[Hashable], set[Hashable]]] = defaultdict(lambda: (set(), set()))
    labels: dict[str, list[tuple[Hashable, Hashable]]] = defaultdict(list)
    for number, pair in enumerate(both):
        events = [{e.trigger[0]: e for e in each.events if e.frame} for each in pair]
        objects = [{o.span[1]: o for o in each.objects if o.use} for each in pair]
        for side in (0, 1):
            spans["objects"][side].update((number, end) for end in objects[side])
            if "events" in pair[side].complete:
                spans["triggers"][side].update((number, start) for start in events[side])
        for start in events[0].keys() & events[1].keys():
            a, b = events[0][start], events[1][start]
            for name in ("figurative", "negated", "modality"):
                labels[name].append((getattr(a.status, name), getattr(b.status, name)))
            if "events" in pair[0].complete:
                labels["frame"].append((a.frame, b.frame))
                for side, event in enumerate((a, b)):
                    spans["roles"][side].update((number, start, role) for role in event.roles or ())
        for end in objects[0].keys() & objects[1].keys():
            c, d = objects[0][end], objects[1][end]
            labels["use"].append((c.use, d.use))
            if "none" not in (c.use, d.use):
                labels["typical"].append((c.typical, d.typical))
    figures: dict[str, float | None] = {"sentences labelled twice": len(both)}
    figures |= {f"{name}, F1": f1(*sides) for name, sides in spans.items()}
    for name, pairs in labels.items():
        figures[f"{name}, items"] = len(pairs)
        figures[f"{name}, agreed"] = accuracy(pairs)
        figures[f"{name}, kappa"] = kappa(pairs)
    return figures
