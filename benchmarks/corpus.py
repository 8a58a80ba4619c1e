"""The workbench at three sizes: python benchmarks/corpus.py [DATA_DIR]"""

import http.client
import json
import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import command
from msgspec.structs import replace

from wherewithal.corpus import database, store
from wherewithal.corpus.model import Answer, Item
from wherewithal.training.corpora.store import Corpora

# Roberts et al. have 2,500 documents and 1.4 million words, in five domains.
SIZES = (10, 2_500, 25_000)
WORDS, DOMAINS, DISTINCT = 560, 5, 100
QUEUE = {"layer": "first", "domain": "0", "queue": "Self_motion"}


def texts(corpora: Corpora) -> list[str]:
    prose = " ".join(t for key, t in corpora.sentences.items() if key.startswith("semcor:")).split()
    return [" ".join(prose[n * 6000 :][:WORDS]) for n in range(DISTINCT)]


def suggested(folder: Path, own: list[str]) -> list:
    """Times `suggest` beside `read`, and gives the documents that it made."""
    (source := folder / "in.jsonl").write_text(command.json_lines(own), "utf-8")
    path = folder / "seed.db"
    command.run("corpus", "new", path)
    command.run("corpus", "add", path, "--file", source)
    reading = command.run("read", "--json", "--file", source)[0]
    suggesting = command.run("corpus", "suggest", path)[0]
    times = f"`read` {reading:.1f} s, `suggest` {suggesting:.1f} s"
    print(f"{len(own)} documents: {times}, {reading / suggesting:.0%} of its throughput.\n")
    with database.opened(path) as db:
        return [document for document, _ in store.documents(db)]


def build(path: Path, seed: list, size: int) -> None:
    """Repeats the documents. One annotator has answered the first fifth of them."""
    database.create(path)
    with database.opened(path) as db, database.transaction(db):
        for number, each in enumerate(islice(cycle(seed), size)):
            own = replace(
                each,
                domain=str(number % DOMAINS if size > DISTINCT else 0),
                text=f"{each.text} {number}",
            )
            last = store.insert_items(db, store.insert_document(db, own), own.items)
            for id, item in enumerate(own.items * (number < size / 5), last - len(own.items) + 1):
                blank = Item(item.kind, item.start, item.end, item.label, item.origin, True)
                store.put_answer(db, id, blank, "first", item.suggestion or Answer("rejected"))


def latencies(path: Path) -> list[float]:
    """Median milliseconds over HTTP. For a potential frame, the model also drafts the roles."""
    with command.serving("corpus", "annotate", path) as port:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        times = {"suggested": [], "potential": [], "save": [], "overview": []}

        def ask(name: str, **fields) -> dict:
            began = time.perf_counter()
            connection.request("POST", f"/api/{name}", json.dumps(QUEUE | fields).encode())
            answer = json.load(connection.getresponse())
            taken = 1000 * (time.perf_counter() - began)
            if view := answer.get("view"):
                name = "suggested" if view["suggestion"] else "potential"
            times.get(name, []).append(taken)
            return answer

        for by_doubt in (True, False, False, False) * 15:
            if view := ask("next", by_doubt=by_doubt)["view"]:
                ask("save", item=view["id"], answer={"verdict": "rejected"})
        ask("overview")
        return [statistics.median(each) for each in times.values()]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seed = suggested(folder, texts(Corpora(Path(sys.argv[1]) if sys.argv[1:] else None)))
        columns = "Next suggested, ms | Next potential, ms | Save, ms | List of work, ms"
        print(f"| Documents | Items | {columns} | `check`, s | `stats`, s | `export`, s |")
        print("| --- " * 9 + "|")
        for size in SIZES:
            build(path := folder / f"{size}.db", seed, size)
            items = sum(len(each.items) for each in islice(cycle(seed), size))
            calls = (["check"], ["stats"], ["export", "--output", folder / "out.jsonl"])
            whole = [command.run("corpus", *call, path, statuses=(0, 1))[0] for call in calls]
            figures = " | ".join(f"{each:.1f}" for each in (*latencies(path), *whole))
            print(f"| {size:,} | {items:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
