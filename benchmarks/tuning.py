"""The example of docs/fine-tuning.md, its time, and what it costs elsewhere.

Run from the checkout: python benchmarks/tuning.py OUTPUT [more options of `wherewithal train`]
"""

import json
import resource
import subprocess
import sys
import time

import command

from wherewithal.evaluation import reports
from wherewithal.evaluation.tasks import TASKS

PAGE = "fine-tuning.md"
SHOWN = ("trigger", "frame", "role", "full", "modality", "object", "use")
# The counts of cases, and the figures that fine-tuning has no part in.
LEFT_OUT = (
    "events",
    "mentions",
    "needs",
    "Objects that serve, by score",
    "Unknown artifacts' frames",
)


def printed(*arguments: str) -> str:
    return subprocess.check_output([command.COMMAND, *arguments], text=True)


def main(output: str, *options: str) -> None:
    began = time.perf_counter()
    print(printed("train", "--file", "examples/lab/notebook.jsonl", "--output", output, *options))
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    command.publish(
        PAGE,
        "time",
        f"The whole command took {(time.perf_counter() - began) / 60:.1f} minutes, with "
        f"{(usage.ru_utime + usage.ru_stime) / 60:.1f} minutes of processor time and "
        f"{usage.ru_maxrss * 1.024e-6:.1f} GB of memory.",
    )

    def both(*arguments: str) -> list[dict]:
        models = ((), ("--model", output))
        return [json.loads(printed("evaluate", "--json", *arguments, *each)) for each in models]

    before, after = both("--file", "examples/lab/unseen.jsonl")
    rows = [
        (
            f"`{task}`",
            TASKS[task].meaning,
            after[task]["cases"],
            *(reports.with_interval(each[task], TASKS[task].headline) for each in (before, after)),
        )
        for task in SHOWN
    ]
    header = ("Task", "Meaning", "Cases", "Before", "After")
    command.publish(PAGE, "domain", reports.table(header, rows, padded=False))

    before, after = both()
    changes = {
        split: {name: after[split][name] - old for name, old in own.items() if name not in LEFT_OUT}
        for split, own in before.items()
        if split not in LEFT_OUT
    }
    rows = [
        (split, ", ".join(f"{name} {change:+.1f}" for name, change in own.items()))
        for split, own in changes.items()
    ]
    command.publish(PAGE, "elsewhere", reports.table(("Split", "Change"), rows, padded=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
