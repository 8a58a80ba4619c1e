"""Export and import."""

import re
from collections import Counter

import nltk
import pytest
from corpora import NEWS, SPORT, accepted, answer, answers, corpus, documents
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from nltk.corpus.reader import FramenetCorpusReader

from wherewithal import InputError
from wherewithal.corpus import database, store
from wherewithal.corpus.exchange import brat, framenet_in, framenet_out, json_lines
from wherewithal.corpus.exchange.importing import import_files
from wherewithal.corpus.model import Answer, Item, Role
from wherewithal.corpus.reviewed import Choice
from wherewithal.text import words

UP = (SPORT.index(" up") + 1, SPORT.index(" up") + 3)
WORK = [
    (NEWS, "ran", "Self_motion", accepted(NEWS, False, Self_mover="Mary", Goal="shed</b>\r\nand")),
    (NEWS, "left", "Departing", accepted(NEWS, True, Theme="The man", Theme_="who")),
    (SPORT, "picked", "Removing", replace(accepted(SPORT, Theme="the ball"), particles=(UP,))),
    (NEWS, "got", "Arriving", Answer("rejected")),
    (NEWS, "knife", "knife", Answer("anticipated", typical=False)),
]
FULL_TEXT = """<?xml version="1.0" encoding="UTF-8"?>
<fullTextAnnotation xmlns="http://framenet.icsi.berkeley.edu">
<header><corpus name="Letters" ID="1"><document name="first" ID="2"/></corpus></header>
<sentence paragNo="1" ID="3"><text>Hello .</text></sentence>
<sentence paragNo="2" ID="4"><text>She put her hat on &amp; set off .</text>
 <annotationSet status="UNANN" ID="5">
  <layer rank="1" name="PENN"><label start="0" end="2" name="PP"/></layer>
 </annotationSet>
 <annotationSet luName="put on.v" frameName="Dressing" status="MANUAL" ID="6">
  <layer rank="1" name="Target"><label start="16" end="17" name="Target"/>
   <label start="4" end="6" name="Target"/></layer>
  <layer rank="1" name="FE"><label start="8" end="14" name="Clothing"/>
   <label itype="INI" name="Body_location"/></layer>
  <layer rank="2" name="FE"><label start="8" end="10" name="Wearer"/></layer>
  <layer rank="1" name="GF"><label start="8" end="14" name="Obj"/></layer>
 </annotationSet>
 <annotationSet luName="set off.v" frameName="Setting_out" status="UNANN" ID="7">
  <layer rank="1" name="Target"><label start="21" end="23" name="Target"/>
   <label start="25" end="27" name="Target"/></layer>
 </annotationSet>
</sentence></fullTextAnnotation>"""


@pytest.fixture
def worked(path):
    answer(path, "ann", *WORK)
    return path


def moved(source, format, *options, name="out"):
    """A new corpus of another's export."""
    folder = source.parent
    corpus("export", source, "--format", format, "--output", folder / name, *options)
    corpus("new", folder / f"{name}.db")
    corpus("import", folder / f"{name}.db", "--file", folder / name)
    return folder / f"{name}.db"


def test_json_lines_come_back_byte_for_byte(worked, tmp_path):
    answer(worked, "bob", (*WORK[0][:3], Answer("rejected", blind=True)))
    answer(worked, "gold", WORK[0])
    copy = moved(worked, "jsonl", name="a.jsonl")
    assert documents(copy) == documents(worked)
    corpus("import", copy, "--file", tmp_path / "a.jsonl")
    corpus("export", copy, "--output", tmp_path / "b.jsonl")
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()


def test_brat_keeps_answers_and_tells_suggestions_from_them(worked, tmp_path):
    copy = moved(worked, "brat")
    assert answers(copy, "brat") == answers(worked, "ann")
    assert [(each.domain, each.text) for each in documents(copy)] == [
        ("news", NEWS),
        ("sport", SPORT),
    ]
    assert any(item.suggestion and not item.answers for item in documents(copy)[0].items)
    for places, quoted in re.findall(
        r"^T\d+\t\S+ (.*)\t(.*)$", (tmp_path / "out/news/n1.ann").read_text("utf-8"), re.M
    ):
        parts = (NEWS[slice(*map(int, part.split()))] for part in places.split(";"))
        assert " ".join(parts) == quoted
    only = documents(moved(worked, "brat", "--reviewed-only", name="only"))
    assert sum(len(each.items) for each in only) == len(WORK)


def test_nltk_opens_the_framenet_export(worked, tmp_path, monkeypatch):
    copy = moved(worked, "framenet", "--layer", "ann")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    found = {
        sentence.text[slice(*each.Target[0])]: (
            each.frame.name,
            [(name, sentence.text[a:b].split()) for a, b, name in each.FE[0]],
        )
        for document in FramenetCorpusReader(str(tmp_path / "out"), []).docs()
        for sentence in document.sentence
        for each in sentence.annotationSet[1:]
    }
    assert found == {
        "ran": ("Self_motion", [("Self_mover", ["Mary"]), ("Goal", ["shed</b>", "and"])]),
        "left": ("Departing", [("Theme", ["The", "man"]), ("Theme", ["who"])]),
        "picked": ("Removing", [("Theme", ["the", "ball"])]),
    }
    assert [each.text for each in documents(copy)] == [NEWS, SPORT]
    assert [each.figurative for each in answers(copy, "framenet").values()] == [False, True, None]


def test_framenets_own_layout_keeps_every_span(tmp_path):
    def labels(path):
        text = path.read_text("utf-8")
        found = (
            dict(re.findall(r'(\w+)="(.*?)"', each)) for each in re.findall("<label .*?>", text)
        )
        return Counter(tuple(map(each.get, ("start", "end", "name", "itype"))) for each in found)

    (tmp_path / "in.xml").write_text(FULL_TEXT)
    corpus("new", tmp_path / "c.db")
    corpus("import", tmp_path / "c.db", "--file", tmp_path / "in.xml")
    (document,) = documents(tmp_path / "c.db")
    assert (document.name, document.domain) == ("first", "Letters")
    dressing, leaving = answers(tmp_path / "c.db", "framenet").items()
    assert [document.text[r.start : r.end] for r in dressing[1].roles] == ["her", "her hat"]
    assert (leaving[0], leaving[1].roles) == (("set off", "Setting_out"), None)
    corpus("export", tmp_path / "c.db", "--format", "framenet", "--output", tmp_path / "out.xml")
    assert labels(tmp_path / "out.xml") == labels(tmp_path / "in.xml")


PIECES = ["go", " up", ". ", "\r\n", "\r", "\n\n", "🚒", "é", "<&>", "\t", "\u2028", "\x0b", "'"]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map(lambda each: "We " + "".join(each)),
    st.data(),
)
def test_offsets_hold_in_every_format(tmp_path_factory, text, data):
    spans = words(text)
    trigger = data.draw(st.sampled_from(spans))
    first, last = sorted(data.draw(st.sampled_from(spans)) for _ in range(2))
    said = Answer("accepted", (Role(first[0], last[1], "Theme"),))
    document = store.new_document("a", "b", "c", text)
    document.items = [Item("event", *trigger, "Motion", "added", False, answers={"x": said})]
    folder = tmp_path_factory.mktemp("formats")
    json_lines.write([document], folder / "a.jsonl")
    brat.write([document], folder / "brat", Choice())
    framenet_out.write([document], folder / "a.xml", Choice())
    assert list(json_lines.read(folder / "a.jsonl")) == [document]
    for read, name in ((brat.read, "brat/b/a.ann"), (framenet_in.read, "a.xml")):
        (copy,) = read(folder / name, None, "x", Counter())
        (item,) = copy.items
        (role,) = item.answers["x"].roles
        assert copy.text[item.start : item.end] == text[slice(*trigger)]
        assert copy.text[role.start : role.end].split() == text[first[0] : last[1]].split()


@pytest.fixture(scope="module")
def exports(suggested, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    own = documents(suggested)[1:]
    json_lines.write(own, folder / "a.jsonl")
    brat.write(own, folder / "brat", Choice(suggestions=True))
    (folder / "a.xml").write_text(FULL_TEXT)
    database.create(folder / "c.db")
    return folder


@settings(max_examples=200)
@given(
    st.sampled_from(["a.jsonl", "a.xml", "brat/sport/s1.ann"]),
    st.text('019-:;\t\n "<>TEa'),
    st.data(),
)
def test_a_damaged_file_is_imported_or_refused_whole(exports, name, noise, data):
    whole = (exports / name).read_text("utf-8")
    cut, gone = data.draw(st.integers(0, len(whole))), data.draw(st.integers(0, 12))
    damaged = exports / f"damaged.{name.partition('.')[2]}"
    damaged.write_text(whole[:cut] + noise + whole[cut + gone :], "utf-8")
    (exports / "damaged.txt").write_text(SPORT)
    with database.opened(exports / "c.db") as db:
        before = list(db.iterdump())
        try:
            import_files(db, [damaged], layer=f"{cut} {gone} {noise!r}"[:200], domain=None)
        except InputError as error:
            assert "damaged" in str(error)
            assert list(db.iterdump()) == before
        db.executescript("DELETE FROM items; DELETE FROM sentences; DELETE FROM documents")


def test_an_import_is_all_or_nothing_and_never_overwrites_an_answer(worked, tmp_path):
    corpus("export", worked, "--format", "brat", "--output", tmp_path / "out", "--layer", "ann")
    (tmp_path / "in.xml").write_text(FULL_TEXT)
    answer(worked, "ann", (*WORK[2][:3], Answer("rejected")))
    before = documents(worked)
    files = ["--file", tmp_path / "in.xml", "--file", tmp_path / "out"]
    assert "another --layer" in corpus("import", worked, *files, "--layer", "ann", status=2).stderr
    assert documents(worked) == before
    corpus("import", worked, *files, "--layer", "bob")
    assert [len(each.items) for each in documents(worked)[:2]] == [
        len(each.items) for each in before
    ]


def test_brat_offsets_hold_after_a_tool_changed_the_line_ends(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"Hello.\r\nWe ran.")
    ann = "T1\tSelf_motion 10 13\tran\r\nT2\tPerson 7 9\tWe\r\nE1\tSelf_motion:T1 Self_mover:T2\r\n"
    (tmp_path / "a.ann").write_bytes(f"{ann}T3\tGreeting 0 5\tHello\r\n".encode())
    (document,) = brat.read(tmp_path / "a.ann", None, "x", unused := Counter())
    assert (document.text[10:13], unused) == ("ran", {"Greeting": 1})
    (tmp_path / "a.txt").write_text("Hello there. We ran.")
    with pytest.raises(InputError, match="offsets of T1"):
        list(brat.read(tmp_path / "a.ann", None, "x", Counter()))


def test_an_export_replaces_neither_a_corpus_nor_a_full_folder(path, tmp_path):
    before = path.read_bytes()
    assert "also an input" in corpus("export", path, "--output", path, status=2).stderr
    done = corpus("export", path, "--format", "brat", "--output", tmp_path, status=2)
    assert ("not an empty folder" in done.stderr, path.read_bytes()) == (True, before)
