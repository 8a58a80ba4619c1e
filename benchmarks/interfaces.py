"""Each interface beside `read_many`: python benchmarks/interfaces.py [--records N] [NAME...]"""

import argparse
import asyncio
import gzip
import json
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import command
import polars
import spacy

from wherewithal import Reader, read_table
from wherewithal.integrations import ray
from wherewithal.training.corpora.store import Corpora

CLIENTS = 32
SENTENCES_A_PAGE = 50


def write_input(path: Path, texts: list[str]) -> None:
    table = polars.DataFrame({"id": [f"{n:06}" for n in range(len(texts))], "text": texts})
    if path.suffix == ".html":
        path.mkdir()
        for start in range(0, len(texts), SENTENCES_A_PAGE):
            own = (t.replace("<", "&lt;") for t in texts[start : start + SENTENCES_A_PAGE])
            body = "".join(f"<p>{text}</p>" for text in own)
            page = f"<html><body><nav>Home</nav><article>{body}</article></body></html>"
            (path / f"{start:06}.html").write_text(page, "utf-8")
    elif path.suffix == ".gz":
        path.write_bytes(gzip.compress(table.write_csv().encode()))
    else:
        writers = {".csv": "csv", ".xlsx": "excel", ".jsonl": "ndjson"}
        getattr(table, f"write_{writers.get(path.suffix, path.suffix[1:])}")(path)


def files(source: str, target: str, texts: list[str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_input(path := Path(folder, f"in.{source}"), texts)
        return command.run("read", "--file", path, "--output", Path(folder, f"out.{target}"))


async def ask_all(port: int, texts: list[str]) -> None:
    """A bare client, since it shares the two cores with the server."""
    waiting = iter(texts)

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for text in waiting:
            body = json.dumps({"text": text}).encode()
            head = b"POST /v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
            writer.write(head % len(body) + body)
            answer = await reader.readuntil(b"\r\n\r\n")
            if not answer.startswith(b"HTTP/1.1 200"):
                raise SystemExit(answer)
            await reader.readexactly(int(answer.split(b"content-length: ")[1].split()[0]))
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))


def timed(work, texts: list[str]) -> list[tuple[float, None]]:
    """On one record and on all, once warm."""
    work(texts[-2:])
    return [(command.seconds(partial(work, each)), None) for each in (texts[:1], texts)]


def library(texts):
    reader = Reader()
    return timed(lambda own: sum(1 for _ in reader.read_many(own)), texts)


def with_spacy(texts):
    nlp = spacy.blank("en")
    nlp.add_pipe("wherewithal")
    return timed(lambda own: sum(1 for _ in nlp.pipe(own)), texts)


def with_polars(texts):
    reader = Reader()
    return timed(lambda own: read_table(polars.Series(own), reader=reader), texts)


def service(texts):
    with command.serving("serve") as port:
        return timed(lambda own: asyncio.run(ask_all(port, own)), texts)


def with_ray(texts):
    reader = Reader()
    with ray.cluster():
        return timed(lambda own: sum(1 for _ in ray.read_many(reader, own)), texts)


def through(source: str, target: str):
    return lambda texts: [files(source, target, each) for each in (texts[:1], texts)]


INTERFACES = {
    "jsonl": ("JSON Lines to JSON Lines", through("jsonl", "jsonl")),
    "csv": ("CSV to CSV", through("csv", "csv")),
    "xlsx": ("Excel to Excel", through("xlsx", "xlsx")),
    "parquet": ("Parquet to Parquet", through("parquet", "parquet")),
    "json": ("JSON to the report", through("json", "html")),
    "gz": ("Gzipped CSV to JSON Lines", through("csv.gz", "jsonl")),
    "html": ("A folder of pages to JSON Lines", through("html", "jsonl")),
    "spacy": ("spaCy's `nlp.pipe`", with_spacy),
    "polars": ("`read_table` on Polars", with_polars),
    "service": (f"The service, {CLIENTS} clients, a record a request", service),
    "ray": ("Ray, once started", with_ray),
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", help=", ".join(INTERFACES))
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--data-dir", type=Path)
    asked = parser.parse_args()
    texts = list(islice(cycle(command.short_texts(Corpora(asked.data_dir))), asked.records))
    print(f"| Interface | 1 record, ms | {len(texts):,}, s | Throughput | Peak MB |")
    print("| --- | --- | --- | --- | --- |")
    chosen = [INTERFACES[name] for name in asked.names or INTERFACES]
    baseline = None
    for name, measure in [("`Reader.read_many`", library), *chosen]:
        (one, _), (whole, peak) = measure(texts)
        baseline = baseline or whole - one
        figures = f"{1000 * one:,.0f} | {whole:.1f} | {baseline / (whole - one):.0%}"
        print(f"| {name} | {figures} | {f'{peak:.0f}' if peak else ''} |", flush=True)


if __name__ == "__main__":
    main()
