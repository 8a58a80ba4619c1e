"""How much a set of labels holds."""

from collections import Counter
from collections.abc import Sequence

from wherewithal.lexicon.lemmas import regular_singular
from wherewithal.training.datasets import is_development
from wherewithal.training.examples import Example


def counts(examples: Sequence[Example]) -> dict[str, int]:
    found: Counter[str] = Counter()
    lemmas = set()
    for example in examples:
        # A user's record has no origin or split of the project's.
        origin = [] if example.where else ["stand-off" if example.reference else "written"]
        found.update([f"sentences, {each}" for each in origin] or ["records"])
        if origin:
            found["sentences for development"] += is_development(example)
        for event in example.events:
            if example.reference and not example.complete:
                found["statuses for FrameNet's events"] += 1
            elif event.rejected:
                found["motion words with no motion"] += 1
            else:
                found.update(["events", *(f"events, {each}" for each in origin)])
                found.update([f"events, {event.status.modality}"] if event.status.modality else [])
                found["events, figurative"] += bool(event.status.figurative)
                found["events, negated"] += bool(event.status.negated)
        for mention in example.objects:
            use = mention.use or "wrong sense"
            found.update(["mentions", *(f"mentions, {each}" for each in [*origin, use])])
            found["mentions, atypical"] += mention.typical is False
            if mention.use:
                lemmas.add(regular_singular(example.text[slice(*mention.span)].lower()))
    found["objects"] = len(lemmas)
    return dict(sorted(found.items()))
