"""The tables of docs/comparison.md: each paper's method and the shipped model on the same cases.

FOLDER is where `wherewithal papers use` wrote. The methods' results are kept there, so a second run
measures only the shipped model again.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import command
from huggingface_hub import try_to_load_from_cache

from wherewithal.evaluation import reports
from wherewithal.evaluation.tasks import TASKS
from wherewithal.papers.cloze import MODEL
from wherewithal.papers.figurative import TAGGER, classifier
from wherewithal.papers.use.settings import PROMPTED
from wherewithal.runtime import manifest
from wherewithal.training import datasets, labelled

HERE = Path(__file__).parent
SHIPPED = {"**wherewithal**": "shipped"}


def prepare_figurative(folder: Path) -> None:
    """Trains on the project's events, but for those that the shipped model held out."""
    from methods import CORPORA

    own = [e for e in datasets.labelled(HERE.parent / "data", CORPORA) if "events" in e.complete]
    held_out = classifier.cases([each for each in own if datasets.is_development(each)])
    rest = classifier.cases([each for each in own if not datasets.is_development(each)])
    labelled.write(folder / "figurative-test.jsonl", held_out)
    tagger = ["--tagger", os.environ.get("TAGGER", TAGGER)]
    for name, cases in (("1000", random.Random(1).sample(rest, classifier.TRAIN)), ("all", rest)):
        labelled.write(file := folder / f"figurative-{name}.jsonl", cases)
        outputs = [
            "--output",
            folder / f"figurative-{name}",
            "--plot",
            folder / f"curve-{name}.svg",
        ]
        subprocess.run(
            [command.COMMAND, "papers", "figurative", "--file", file, *outputs, *tagger], check=True
        )


def megabytes(method: str) -> float:
    if method == "shipped":
        paths = [manifest.SHIPPED / name for name in manifest.FILES]
    elif Path(method).is_dir():
        paths = list(Path(method).iterdir())
    else:
        paths = [Path(try_to_load_from_cache(method, "model.safetensors"))]
    return sum(path.stat().st_size for path in paths) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for task in ("use", "figurative", "cloze"):
        parser.add_argument(f"--{task}", nargs="*", default=[], metavar="TITLE=FILE")
    parser.add_argument("--time", action="store_true", help="time every method again")
    parser.add_argument("--functions", nargs="*", help="run Task 1e on the first cloze file")
    options = parser.parse_args()
    folder = options.folder
    store = folder / "results.json"
    known = json.loads(store.read_text()) if store.exists() else {}

    def measured(*key: object, again: bool) -> dict:
        if again or (name := " ".join(map(str, key))) not in known:
            call = [sys.executable, HERE / "methods.py", *map(str, key)]
            known[name := " ".join(map(str, key))] = json.loads(subprocess.check_output(call))
            store.write_text(json.dumps(known))
        return known[name]

    if not (folder / "figurative-all").exists():
        prepare_figurative(folder)
    trained = {f"RoBERTa, {name}": folder / f"{name}-1" for name in ("base", "full")}
    everything = {
        "use": (
            [f"Held-out objects={folder / 'test.jsonl'}"],
            {"Random": "random"}
            | {f"{name.partition('/')[2]}, prompted": name for name in PROMPTED}
            | {
                name: str(path) for name, path in trained.items() if (path / "method.json").exists()
            },
        ),
        "figurative": (
            [f"Held-out events={folder / 'figurative-test.jsonl'}"],
            {
                f"Maximum entropy, {n} events": str(folder / f"figurative-{n}")
                for n in ("1000", "all")
            },
        ),
        "cloze": ([], {"DistilBERT": MODEL}),
    }
    for task, (own, methods) in everything.items():
        if not (files := dict(each.split("=", 1) for each in own + getattr(options, task))):
            continue
        rows, main_figures = [], {title: {} for title in files}
        for name, method in (methods | SHIPPED).items():
            ours, row, header = method == "shipped", [name], ["Method"]
            for title, file in files.items():
                scored = measured(task, method, file, "score", again=ours)
                main_figures[title][name] = scored["figures"][TASKS[task].headline]
                header.append(f"{title} ({scored['cases']}): accuracy")
                if task == "cloze":
                    row.append(reports.with_interval(scored, "accuracy"))
                else:
                    header.append("Macro F1")
                    row += [scored["figures"]["accuracy"], reports.with_interval(scored, "f1")]
            if method == "random":
                rows.append([*row, "", "", ""])
                continue
            cost = measured(task, method, next(iter(files.values())), "time", again=options.time)
            rows.append(
                [*row, *(f"{n:,.{int(n < 20)}f}" for n in (*cost.values(), megabytes(method)))]
            )
        header += ["Cases a second", "Peak MB", "MB on disk"]
        table = reports.table(header, rows, padded=False)
        best = [f"{max(own, key=own.get)} on {title}" for title, own in main_figures.items()]
        command.publish("comparison.md", task, f"{table}\n\nAhead: {'; '.join(best)}.")
    if options.functions is not None:
        task_1e(options.cloze[0].split("=", 1)[1], options.functions)


def task_1e(file: str, tables: list[str]) -> None:
    call = [command.COMMAND, "papers", "cloze", "--json", "--ranks", "--file", file]
    call += [word for table in tables for word in ("--functions", table)]
    theirs, ours = json.loads(subprocess.check_output(call)).values()
    rows = [(name, theirs[name]["accuracy"], own["accuracy"]) for name, own in ours.items()]
    header = ("Wrong answers", "DistilBERT", *SHIPPED)
    command.publish("comparison.md", "ranks", reports.table(header, rows, padded=False))


if __name__ == "__main__":
    main()
