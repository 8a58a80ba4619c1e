"""An endless, seeded stream of training batches, mixed by source and lightly roughened."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from wherewithal.errors import InputError
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.training import scenes
from wherewithal.training.datasets import Datasets
from wherewithal.training.examples import Example, moved
from wherewithal.training.network.network import Network
from wherewithal.training.targets import Target, target

_PUNCTUATION = re.compile(r"""[.,;:!?"`()]|''""")
_FINAL_STOP = re.compile(r"[.!?]\s*$")
_LONGEST = 110
_BLANKED = 0.3

T = TypeVar("T")


def sources(data: Datasets) -> dict[str, list[Example]]:
    def has_status(example: Example) -> bool:
        return any(event.status.modality for event in example.events)

    return {
        "full_text": data.full_text,
        "exemplars": [each for each in data.exemplars if not has_status(each)],
        "events": [each for each in data.own if "events" in each.complete]
        + [each for each in data.exemplars if has_status(each)]
        + data.huric,
        "objects": [each for each in data.own if "events" not in each.complete],
    }


def batches(
    data: Datasets, network: Network, mix: Mapping[str, float], size: int, rng: random.Random
) -> Iterator[list[Target]]:
    """Batches of about `size` pieces. The sentences of one batch have the same length."""
    streams = {
        name: _targets(
            _by_usefulness(pool, data, rng) if name == "exemplars" else shuffled(pool, rng),
            network,
            rng,
        )
        for name, pool in sources(data).items()
        if pool
    }
    if instructions := [each for each in data.instructions if each.split == "train"]:
        others = scenes.bystanders(instructions, network.knowledge)
        streams["instructions"] = (
            scenes.target(each, others, network, rng) for each in shuffled(instructions, rng)
        )
        if "objects" in streams:
            streams["objects"] = (
                scenes.blanked(each, others, network, rng) if rng.random() < _BLANKED else each
                for each in streams["objects"]
            )
    shares = [mix[name] for name in streams]
    if not any(shares):
        raise InputError("Every source with a share of the mix is empty.")
    mixed = (next(rng.choices(list(streams.values()), shares)[0]) for _ in count())
    return of_one_length(mixed, lambda each: len(each.sentence.pieces), size)


def of_one_length(
    items: Iterator[T], length_of: Callable[[T], int], size: int
) -> Iterator[list[T]]:
    waiting: dict[int, list[T]] = defaultdict(list)
    for item in items:
        if 2 < (length := length_of(item)) <= _LONGEST:
            waiting[length].append(item)
            if (len(waiting[length]) + 0.5) * length >= size:
                yield waiting.pop(length)


def _targets(examples: Iterator[Example], network: Network, rng: random.Random) -> Iterator[Target]:
    for example in examples:
        example = roughened(example, rng)
        if rng.random() < 0.05:
            example = _joined(example, roughened(next(examples), rng))
        yield target(example, network.pieces, network.lexicon)


def shuffled(pool: Sequence[T], rng: random.Random) -> Iterator[T]:
    while True:
        yield from rng.sample(pool, len(pool))


def _by_usefulness(
    pool: Sequence[Example], data: Datasets, rng: random.Random
) -> Iterator[Example]:
    """Short exemplars, of frames that running text uses or of motion, tend to come first."""
    in_text = Counter(event.frame for each in data.full_text for event in each.events)
    in_pool = Counter(each.events[0].frame for each in pool)

    def weight(example: Example) -> float:
        frame = example.events[0].frame
        share = ((in_text[frame] + 1) / in_pool[frame]) ** 0.5
        return float(share * (2 if frame in MOTION_FRAMES else 1) / (len(example.text) + 20) ** 1.5)

    while True:
        yield from sorted(pool, key=lambda each: rng.expovariate(weight(each)))


def roughened(example: Example, rng: random.Random) -> Example:
    """Drops punctuation now and then, as speech and hurried writing do. Offsets hold."""
    draw = rng.random()
    if draw > 0.25:
        return example
    pattern = _PUNCTUATION if draw < 0.1 else _FINAL_STOP
    return replace(example, text=pattern.sub(lambda match: " " * len(match[0]), example.text))


def _joined(first: Example, second: Example) -> Example:
    """Two sentences as one, as a missed sentence boundary leaves them."""
    if first.complete != second.complete:
        return first
    later = moved(second, f"{first.text} {second.text}", len(first.text) + 1)
    return replace(
        later, events=(*first.events, *later.events), objects=(*first.objects, *later.objects)
    )
