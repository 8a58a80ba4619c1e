"""Corpora, the label notation, and the project's own label files."""

import functools
import http.server
import re
import shutil
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from conftest import ROOT, run

from wherewithal.errors import DataError
from wherewithal.training import datasets, instructions, notation
from wherewithal.training.corpora import catalogue, download
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Status


def read(tiny, tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    return notation.read(tmp_path / "a.txt", Corpora(tiny))


def test_each_corpus_gives_its_sentences_by_reference(tiny):
    sentences = Corpora(tiny).sentences
    assert [
        sentences[key] for key in ("framenet:1", "masc:a:2", "semcor:br-x:1", "webtext:a:1")
    ] == [
        "Ann slept .",
        "Kim slept .",
        "Lee not walked",
        "Lee ran",
    ]


def test_held_out_sentences_and_subsets_are_not_trained_on(tiny):
    data = datasets.load(Corpora(tiny), tiny / "labels")
    assert [each.text for each in data.full_text + data.exemplars + data.huric] == [
        "Ann slept .",
        "Ann walked to bed .",
        "take it",
    ]
    (event,) = data.exemplars[0].events
    assert event.roles == (("Self_mover", (0, 3)), ("Goal", (11, 17)))
    assert event.status == Status(False, False, "ordered")
    assert data.huric[0].events[0].frame == "Removing"


@pytest.mark.parametrize("quote", [False, True])
def test_notation_round_trips(tiny, tmp_path, quote):
    examples = notation.read(tiny / "labels" / "own.txt", Corpora(tiny))
    written = "\n".join(notation.write(examples, quote=quote))
    again = read(tiny, tmp_path, written)
    assert [(e.text, e.complete, e.events, e.objects) for e in again] == [
        (e.text, e.complete, e.events, e.objects) for e in examples
    ]
    assert ("Lee" in written) == quote


def test_a_repeated_word_takes_the_nearest_place_unless_numbered(tiny, tmp_path):
    lines = """T He ran and he ran
    > ran: Self_motion | Self_mover=he#2
    > ran: Self_motion | Self_mover=he"""
    (example,) = read(tiny, tmp_path, lines)
    assert [(e.trigger, e.roles[0][1]) for e in example.events] == [
        ((3, 6), (11, 13)),
        ((14, 17), (11, 13)),
    ]


def test_every_mistake_is_named_by_line(tiny, tmp_path):
    lines = """T Kim ran
    > run: Self_motion
    > ran: Sleep
    > ran: Self_motion | Pace=Kim
    * Kim=maybe
    @no:1"""
    with pytest.raises(DataError) as caught:
        read(tiny, tmp_path, lines)
    assert re.findall(r"a\.txt:(\d): (\S+ \S+ \S+)", str(caught.value)) == [
        ("2", "'run' is not"),
        ("3", "Sleep is not"),
        ("4", "Self_motion has no"),
        ("5", "expected words=used, anticipated,"),
        ("6", "no corpus has"),
    ]


def test_the_written_labels_are_valid(reader):
    roles = reader.load().lexicon.tables["roles"]
    corpora = SimpleNamespace(frames={name: SimpleNamespace(roles=roles[name]) for name in roles})
    assert len(datasets.labelled(ROOT / "data" / "written", corpora)) > 10_000


def test_an_instructions_marks_become_spans(tmp_path):
    line = (
        "[] Cut it with [a <red> saw], not {that}. :: cut + axe :: named + saw - rag :: other - a"
    )
    (tmp_path / "a.txt").write_text(line)
    (found,) = instructions.read_folder(tmp_path)
    assert (found.text, found.qualifiers) == (" Cut it with a red saw, not that.", ((15, 18),))
    assert [(n.span, n.forbidden, n.serve, n.misses) for n in found.needs] == [
        (None, False, ("axe",), ()),
        ((13, 22), False, ("saw",), ("rag",)),
        ((28, 32), True, (), ("a",)),
    ]
    (tmp_path / "a.txt").write_text("[a]\n[b] :: zap + c")
    with pytest.raises(
        DataError, match=r"a.txt:1: 1 marked phrases.*\n.*a.txt:2: expected a known"
    ):
        instructions.read_folder(tmp_path)


def test_the_instructions_are_valid():
    assert len(instructions.read_folder(ROOT / "data" / "instructions")) >= 12_000


def test_stand_off_files_hold_offsets_and_no_words():
    span = r"\[\d+:\d+\]"
    line = re.compile(
        rf"#.*|labels:[ a-z]*|@\w+:.+|\*( {span}=[a-z!]+,?)+"
        rf"|> {span}( \.\.\. {span})?: [\w-]+[ a-z]*( \| [\w-]+={span})*"
    )
    paths = list((ROOT / "data" / "standoff").glob("*.txt"))
    assert paths
    for path in paths:
        assert all(map(line.fullmatch, path.read_text("utf-8").splitlines())), path


def test_data_commands(tiny):
    folders = ["--labels", tiny / "labels", "--data-dir", tiny]
    assert "events, figurative: 1\n" in run("data", "stats", *folders).stdout
    shown = run("data", "show", tiny / "labels" / "own.txt", "--data-dir", tiny).stdout
    assert "T Lee not walked\n> walked: Self_motion negated | Self_mover=Lee\n" in shown
    missing = run("data", "stats", "--labels", tiny / "labels", "--data-dir", tiny / "labels")
    assert missing.returncode == 2
    assert "wherewithal data fetch" in missing.stderr


def test_fetch_unpacks_a_whole_corpus_or_nothing(tiny, tmp_path):
    shutil.make_archive(tmp_path / "good", "zip", tiny / "corpora", "webtext")
    (tmp_path / "bad.zip").write_text("not a zip")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        published = replace(catalogue.CORPORA["webtext"], url=f"{address}/good.zip")
        with pytest.raises(DataError, match="checksum"):
            download.fetch(published, tmp_path / "corpora" / "changed")
        own = replace(published, checksum=catalogue.checksum(tiny / "corpora/webtext", ("*.txt",)))
        download.fetch(own, tmp_path / "corpora" / "webtext")
        for name in ("bad", "absent"):
            with pytest.raises(DataError, match="Cannot fetch"):
                download.fetch(
                    replace(own, url=f"{address}/{name}.zip"), tmp_path / "corpora" / name
                )
        server.shutdown()
    assert [each.name for each in (tmp_path / "corpora").rglob("*")] == ["webtext", "a.txt"]


def test_data_lists_the_corpora_and_checks_a_folder_of_them(tiny, call):
    row = next(
        each for each in call("data", "--data-dir", tiny).stdout.split("\n") if "Frame" in each
    )
    assert [cell.strip() for cell in row.split("|")[3:6]] == ["CC BY 3.0", "855", "yes"]
    assert "differs from the published" in call("data", "fetch", "huric", "--data-dir", tiny).stderr
    assert "no corpus brown" in call("data", "fetch", "brown").stderr
