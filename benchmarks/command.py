"""Runs the installed command, and measures it from outside."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import contextmanager
from pathlib import Path

COMMAND = Path(sys.executable).with_name("wherewithal")


def run(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes of one call. Memory is read from Linux's /proc."""
    began = time.perf_counter()
    process = subprocess.Popen([COMMAND, *arguments], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak = int(line.split()[1])
        time.sleep(0.005 if time.perf_counter() - began < 2 else 0.05)
    if process.returncode:
        raise SystemExit(f"wherewithal exited with {process.returncode}")
    return time.perf_counter() - began, peak * 1024 / 1e6


@contextmanager
def saved(content: str, suffix: str):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"input{suffix}")
        path.write_text(content, "utf-8")
        yield path


def json_lines(texts: Iterable[str]) -> str:
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)
