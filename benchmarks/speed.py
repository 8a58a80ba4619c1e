"""Throughput beside the peers, in one run: python benchmarks/speed.py [DATA_DIR]"""

import random
import statistics
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import baselines
import command
import torch
from command import seconds

from wherewithal import Reader
from wherewithal.reading.records import record
from wherewithal.reading.windows import windows
from wherewithal.training import datasets
from wherewithal.training.corpora import framenet
from wherewithal.training.corpora.store import Corpora

CORES = 2


def reading(texts, frames) -> float:
    reader = Reader(frames=frames, threads=CORES)
    reader.load()
    return statistics.median(seconds(lambda: list(reader.read_many(texts))) for _ in range(3))


def bare_encoder(texts) -> float:
    """The same int8 encoder on text that is already tokenised and batched."""
    model = Reader().load()
    by_length = defaultdict(list)
    for text in texts:
        for window in windows(record(text), model):
            by_length[len(window.sentence.pieces)].append(window.sentence)
    batches = [same[i : i + 8] for same in by_length.values() for i in range(0, len(same), 8)]
    with ThreadPoolExecutor(CORES) as pool:
        return statistics.median(
            seconds(lambda: list(pool.map(model.encode, batches))) for _ in range(3)
        )


def whole_command(texts, frames) -> float:
    with command.saved(command.json_lines(texts), ".jsonl") as path:
        return command.run(
            "read", "--json", "--frames", frames, "--threads", str(CORES), "--file", path
        )[0]


def main() -> None:
    torch.set_num_threads(CORES)
    corpora = Corpora(Path(sys.argv[1]) if sys.argv[1:] else None)
    names = sorted(framenet.TEST_DOCUMENTS)
    framed = [each for name in names for each in corpora.documents[name] if each.events]
    sentences = [each.text for each in framed]
    own = datasets.labelled(Path(__file__).parent.parent / "data", corpora)
    # One mention a sentence, as in the paper's corpus. More would share a pass, and flatter us.
    mentions = [
        each.text
        for each in own
        if datasets.is_development(each) and sum(bool(o.use) for o in each.objects) == 1
    ]
    sample = random.Random(1).sample(framed, 24)
    # The sample stands for the whole by its share of the events, which the stand-in's time follows.
    share = sum(len(each.events) for each in sample) / sum(len(each.events) for each in framed)
    t5 = seconds(baselines.t5_stand_in(sample, corpora.frames)) / share
    roberta = seconds(baselines.roberta(mentions[:64])) / 64 * len(mentions)

    print("| Work | A second | Times the baseline |\n| --- | --- | --- |")
    for unit, texts, frames, baseline, taken in (
        ("sentences", sentences, "all", "T5 stand-in", t5),
        ("mentions", mentions, "motion", "roberta-base", roberta),
    ):
        for name, own_time in (
            (f"{baseline}, over {len(texts):,} {unit}", taken),
            (f"`Reader(frames={frames!r}).read_many`", reading(texts, frames)),
            (f"`read --frames {frames} --json`, with its start", whole_command(texts, frames)),
            ("The bare int8 encoder", bare_encoder(texts)),
        ):
            print(f"| {name} | {len(texts) / own_time:.4g} | {taken / own_time:.0f} |", flush=True)


if __name__ == "__main__":
    main()
