import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
import tiny_corpora
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from wherewithal import Grounder, Reader

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
COMMAND = Path(sys.executable).with_name("wherewithal")


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def all_frames():
    return Reader(frames="all")


@pytest.fixture(scope="session")
def grounder():
    return Grounder()


def run(*arguments, stdin=b"", **options):
    """Runs the installed command. `records` holds its JSON lines, if it was asked for them."""
    done = subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    if "--json" in arguments:
        done.records = [json.loads(line) for line in done.stdout.splitlines()]
    return done


@contextmanager
def serving(*arguments, **options):
    """A live server on a free port. Once it has stopped, `log` holds whatever else it printed."""
    call = [COMMAND, *arguments, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(call, **pipes, **options) as process:
        try:
            first = process.stdout.readline()
            assert "http://" in first, first + process.stdout.read()
            url = re.search(r"http://\S+", first)[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                server = SimpleNamespace(url=url, client=client, process=process)
                yield server
        finally:
            process.send_signal(signal.SIGINT)
        server.log = process.stdout.read()


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "The tests of pages need Chromium on PATH."
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A tab in which no script may fail."""
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert errors == []


def spans(reading):
    for event in reading.events:
        yield from filter(None, (event.trigger, event.particle, *event.roles))
    yield from reading.objects


def slots(event):
    return {role.slot: role.text for role in event.roles}


def event_at(reading, trigger):
    (event,) = [each for each in reading.events if each.trigger.text == trigger]
    return event


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A folder with tiny `corpora/` and `labels/`, and a cache of its own."""
    folder = tmp_path_factory.mktemp("tiny")
    tiny_corpora.write_corpora(folder)
    (folder / "labels" / "instructions").mkdir(parents=True)
    (folder / "labels" / "instructions" / "own.txt").write_text(tiny_corpora.INSTRUCTIONS)
    (folder / "labels" / "own.txt").write_text(tiny_corpora.LABELS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        yield folder


@pytest.fixture(scope="session")
def suggested(tmp_path_factory):
    from corpora import NEWS, SPORT, corpus

    folder = tmp_path_factory.mktemp("corpus")
    rows = [
        {"id": "n1", "text": NEWS, "kind": "news"},
        {"id": "s1", "text": SPORT, "kind": "sport"},
    ]
    (folder / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    corpus("new", folder / "c.db")
    corpus("add", folder / "c.db", "--file", folder / "in.jsonl", "--domain-column", "Kind")
    corpus("suggest", folder / "c.db")
    return folder / "c.db"


@pytest.fixture
def path(suggested, tmp_path):
    """A corpus of two documents, pre-annotated, that a test may change."""
    return Path(shutil.copy(suggested, tmp_path))


@pytest.fixture
def call(monkeypatch, capfd):
    """Runs the command in this process, which spares importing PyTorch for each call."""
    from types import SimpleNamespace

    from wherewithal.cli import main

    def in_process(*arguments):
        capfd.readouterr()
        monkeypatch.setattr(sys, "argv", ["wherewithal", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capfd.readouterr()
        return SimpleNamespace(returncode=stopped.value.code, stdout=out, stderr=err)

    return in_process
