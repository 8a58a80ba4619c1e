"""Section 6's split: about 70, 15 and 15 percent, with no object in two parts."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wherewithal.errors import DataError, InputError
from wherewithal.training import labelled
from wherewithal.training.datasets import head_noun, is_unseen
from wherewithal.training.examples import Example, by_sentence

_HELD_OUT = 0.15
# The paper drew up to four sentences for each object.
_PER_OBJECT = 4


class Split(NamedTuple):
    """Each example is one sentence with one mention."""

    train: list[Example]
    dev: list[Example]
    test: list[Example]


def mentions(examples: Sequence[Example]) -> list[Example]:
    """One example for each mention that has a use, with only its own sentence."""
    return [
        replace(sentence, events=(), objects=(mention,), complete=frozenset())
        for example in examples
        for sentence in by_sentence(example)
        for mention in sentence.objects
        if mention.use
    ]


def split(examples: Sequence[Example], size: int | None = None, seed: int = 1) -> Split:
    """Objects are told apart by head noun. `size` draws so many mentions, up to four an object.

    The test part is filled first from the objects that the shipped model's training held out. A
    sentence that mentions objects of two parts stays only in the part that is filled first.
    """
    rng = random.Random(seed)
    by_object = defaultdict(list)
    for each in mentions(examples):
        by_object[head_noun(each, each.objects[0])].append(each)
    groups = [
        rng.sample(own, min(len(own), _PER_OBJECT)) if size else own for own in by_object.values()
    ]
    rng.shuffle(groups)
    groups.sort(key=lambda own: not is_unseen(own[0], own[0].objects[0]))
    total = sum(map(len, groups))
    total = min(size or total, total)
    held_out = max(round(_HELD_OUT * total), 1)
    parts: list[list[Example]] = []
    waiting = iter(groups)
    for wanted in (held_out, held_out, total - 2 * held_out):
        taken = {each.text for part in parts for each in part}
        parts.append([])
        while len(parts[-1]) < wanted and (group := next(waiting, None)):
            parts[-1] += [each for each in group if each.text not in taken]
        del parts[-1][wanted if size else total :]
    if not all(parts):
        raise DataError(
            f"Too few objects to split: {total} mentions of {len(groups)} objects have a use. "
            "Training, development and test each need objects of their own."
        )
    return Split(*reversed(parts))


def save(parts: Split, folder: Path) -> None:
    """Writes `train.jsonl`, `dev.jsonl` and `test.jsonl`, unless another split is there."""
    paths = {folder / f"{name}.jsonl": own for name, own in parts._asdict().items()}
    for path, own in paths.items():
        if path.exists() and path.read_text("utf-8") != "".join(labelled.lines(own)):
            raise InputError(f"{path} holds other data than this split. Choose another --output.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, own in paths.items():
        labelled.write(path, own)
