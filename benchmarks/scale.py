"""Start-up, latency, memory and growth: python benchmarks/scale.py [DATA_DIR]"""

import re
import statistics
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import command

from wherewithal import Reader
from wherewithal.training.corpora.store import Corpora


def row(name: str, seconds: float, megabytes: float) -> None:
    print(f"| {name} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    corpora = Corpora(Path(sys.argv[1]) if sys.argv[1:] else None)
    prose = [text for key, text in corpora.sentences.items() if key.startswith("semcor:")]
    short = command.short_texts(corpora)

    print("| The whole command | Seconds | Peak MB |\n| --- | --- | --- |")
    for call in (
        ["read", "Mary ran to the shed and got a knife."],
        ["ground", "Find something to cut the rope.", "--objects", "box,knife,stool"],
        ["functions", "ladder"],
    ):
        runs = [command.run(*call) for _ in range(7)]
        row(
            f"`{call[0]}`, one input, median of 7", *map(statistics.median, zip(*runs, strict=True))
        )
    for count in (10_000, 100_000):
        with command.saved(command.json_lines(islice(cycle(short), count)), ".jsonl") as path:
            row(
                f"`read`, {count:,} records of 5 to 15 words",
                *command.run("read", "--json", "--file", path),
            )
    document = " ".join(prose)
    for kind, text in (("prose", document), ("no punctuation", re.sub(r"[^\w ]", "", document))):
        for size in (100_000, 1_000_000):
            with command.saved(text[:size], ".txt") as path:
                row(
                    f"`read`, {size:,} characters, {kind}",
                    *command.run("read", "--json", "--file", path),
                )

    reader = Reader()
    reader.load()
    times = []
    for text in short[:500]:
        began = time.perf_counter()
        reader.read(text)
        times.append(1000 * (time.perf_counter() - began))
    median, slowest = (statistics.quantiles(times, n=100)[i] for i in (49, 98))
    print(
        f"\n`Reader.read`, 5 to 15 words: median {median:.1f} ms, 99th percentile {slowest:.1f} ms"
    )


if __name__ == "__main__":
    main()
