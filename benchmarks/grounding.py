"""Grounding beside DistilBERT, on one thread: python benchmarks/grounding.py"""

import json
import random
import statistics
import subprocess
import time
from pathlib import Path

import command
import torch

from wherewithal import Grounder
from wherewithal.papers.cloze.masked import MaskedChooser
from wherewithal.training.instructions import read_folder


def milliseconds(work, cases) -> list[float]:
    times = []
    for case in cases:
        began = time.perf_counter()
        work(*case)
        times.append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    torch.set_num_threads(1)
    everything = read_folder(Path(__file__).parent.parent / "data" / "instructions")
    held_out = [each for each in everything if each.split == "development"]
    orders = [each.text for each in held_out if not each.is_cloze][:300]
    blanks = [each.text for each in held_out if each.is_cloze][:100]
    labels = sorted({label for each in everything for need in each.needs for label in need.misses})
    rng = random.Random(1)

    def cases(texts, size):
        return [(text, rng.sample(labels, size)) for text in texts]

    def fresh() -> Grounder:
        grounder = Grounder()
        grounder.ground("Find a cup.", ["cup"])
        return grounder

    pipe = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([command.COMMAND, "ground", "--json"], text=True, **pipe) as process:

        def piped(instruction, objects):
            record = {"instruction": instruction, "objects": objects}
            print(json.dumps(record), file=process.stdin, flush=True)
            assert "needs" in json.loads(process.stdout.readline())

        piped("Find a cup.", ["cup"])
        looker = fresh()
        rows = {
            "DistilBERT, the paper's method, 20 choices": (
                MaskedChooser().cloze,
                cases(blanks, 20),
            ),
            "`Grounder.cloze`, 20 choices": (fresh().cloze, cases(blanks, 20)),
            "`Grounder.ground`, 20 objects": (fresh().ground, cases(orders, 20)),
            "`ground --json` on a pipe, 20 objects": (piped, cases(orders, 20)),
            "`Grounder.functions`, one label": (
                lambda _, one: looker.functions(*one),
                cases(orders, 1),
            ),
            "`Grounder.ground`, 100 objects": (fresh().ground, cases(orders[:100], 100)),
            "`Grounder.ground`, 1,000 objects": (fresh().ground, cases(orders[:100], 1000)),
        }
        print(
            "| Work | Median ms | 99th percentile | Times DistilBERT |\n| --- | --- | --- | --- |"
        )
        baseline = None
        for name, (work, own) in rows.items():
            times = milliseconds(work, own)
            median = statistics.median(times)
            slowest = statistics.quantiles(times, n=100, method="inclusive")[98]
            baseline = baseline or median
            ratio = f"{baseline / median:.0f}" if len(own[0][1]) == 20 else ""
            print(f"| {name} | {median:.2f} | {slowest:.2f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
