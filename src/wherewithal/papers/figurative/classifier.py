"""The maximum-entropy classifier, and its learning curve."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from wherewithal.errors import DataError
from wherewithal.evaluation.events import literal
from wherewithal.evaluation.measures import accuracy
from wherewithal.evaluation.tasks import Outcome, outcome
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.training.examples import Example, by_sentence

# The paper's sizes. With fewer events, both shrink in proportion.
TRAIN, TEST = 1000, 417
_POINTS = 10


@dataclass(frozen=True, slots=True)
class Classifier:
    bias: float
    weights: Mapping[str, float]

    def is_figurative(self, features: set[str]) -> bool:
        return self.bias + sum(self.weights.get(each, 0) for each in sorted(features)) > 0

    def judge(self, cases: Sequence[Example], features: Sequence[set[str]]) -> list[Outcome]:
        return [
            outcome(case, case.events[0].trigger, literal(label), literal(self.is_figurative(own)))
            for case, label, own in zip(cases, labels(cases), features, strict=True)
        ]


def cases(examples: Sequence[Example]) -> list[Example]:
    """One example for each motion event that is labelled literal or figurative."""
    return [
        replace(sentence, events=(event,), objects=(), complete=frozenset())
        for example in examples
        for sentence in by_sentence(example)
        for event in sentence.events
        if event.status.figurative is not None and event.frame in {None, *MOTION_FRAMES}
    ]


def labels(cases: Sequence[Example]) -> list[bool]:
    return [bool(each.events[0].status.figurative) for each in cases]


def fit(features: Sequence[set[str]], figurative: Sequence[bool]) -> Classifier:
    """Logistic regression with a Gaussian prior of variance 1."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    if len(set(figurative)) == 1:
        return Classifier(1 if figurative[0] else -1, {})
    columns = DictVectorizer()
    rows = columns.fit_transform([dict.fromkeys(sorted(each), 1) for each in features])
    model = LogisticRegression(max_iter=1000).fit(rows, figurative)
    weights = zip(columns.feature_names_, model.coef_[0].round(5).tolist(), strict=True)
    return Classifier(float(model.intercept_[0]), dict(weights))


def learning_curve(
    cases: Sequence[Example], features: Sequence[set[str]], samples: int, seed: int
) -> list[dict[int, float | None]]:
    """For each random sample, the test accuracy after each tenth of its training events.

    The events of one sentence are never on both sides.
    """
    right = labels(cases)
    by_text = defaultdict(list)
    for number, each in enumerate(cases):
        by_text[each.text].append(number)
    held_out = min(TEST, round(len(cases) * TEST / (TRAIN + TEST)))
    rng, runs = random.Random(seed), []
    for _ in range(samples):
        test: list[int] = []
        train: list[int] = []
        for numbers in rng.sample(list(by_text.values()), len(by_text)):
            (test if len(test) < held_out else train).extend(numbers)
        if len(train) < _POINTS or len(set(right)) < 2:
            raise DataError(
                f"A curve needs at least {2 * _POINTS} events, some literal and some figurative. "
                f"There are {len(cases)}, of which {sum(right)} are figurative."
            )
        run = {}
        most = min(TRAIN, len(cases) - held_out)
        for size in (most * point // _POINTS for point in range(1, _POINTS + 1)):
            model = fit([features[i] for i in train[:size]], [right[i] for i in train[:size]])
            run[size] = accuracy(
                [(right[i], model.is_figurative(features[i])) for i in test[:held_out]]
            )
        runs.append(run)
    return runs
