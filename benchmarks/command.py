"""Runs the installed command, and measures it from outside."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import contextmanager
from pathlib import Path

COMMAND = Path(sys.executable).with_name("wherewithal")


def seconds(work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run(*arguments: str | Path, statuses=(0,)) -> tuple[float, float]:
    """Seconds and peak megabytes of one call. Memory is read from Linux's /proc."""
    began = time.perf_counter()
    process = subprocess.Popen([COMMAND, *arguments], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak = int(line.split()[1])
        time.sleep(0.005 if time.perf_counter() - began < 2 else 0.05)
    if process.returncode not in statuses:
        raise SystemExit(f"wherewithal exited with {process.returncode}")
    return time.perf_counter() - began, peak * 1024 / 1e6


@contextmanager
def serving(*arguments: str | Path):
    """Gives the port of a server that runs meanwhile."""
    call = [COMMAND, *arguments, "--port", "0"]
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r":(\d+)/", process.stderr.readline())[1])
        finally:
            process.terminate()


def short_texts(corpora) -> list[str]:
    return [text for text in corpora.sentences.values() if 5 <= len(text.split()) <= 15]


@contextmanager
def saved(content: str, suffix: str):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"input{suffix}")
        path.write_text(content, "utf-8")
        yield path


def json_lines(texts: Iterable[str]) -> str:
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)


def publish(page: str, name: str, text: str) -> None:
    """Prints a table, and puts it between its two markers in a page of the docs."""
    print(text, end="\n\n", flush=True)
    path = Path(__file__).parent.parent / "docs" / page
    before, _, after = path.read_text("utf-8").split(marker := f"<!-- {name} -->")
    path.write_text(f"{before}{marker}\n\n{text}\n\n{marker}{after}", "utf-8")
