"""A corpus's file, and the steps that need no browser."""

import json
import shutil
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing

import pytest
from conftest import COMMAND, ROOT
from corpora import NEWS, SPORT, accepted, answer, answers, corpus, documents, figures, find, role
from hypothesis import given
from hypothesis import strategies as st

from wherewithal import InputError
from wherewithal.corpus import checks, database, editing, reference, reviewed, store
from wherewithal.corpus.model import Answer, Item, Label
from wherewithal.errors import ConflictError
from wherewithal.evaluation.kappa import cohen
from wherewithal.lexicon import objects
from wherewithal.lexicon.motion import MOTION_FRAMES

REJECTED = Answer("rejected")
RAN = (
    NEWS,
    "ran",
    "Self_motion",
    accepted(NEWS, False, Self_mover="Mary", Goal="to the <b>shed</b>"),
)


def test_new_never_replaces_and_a_foreign_or_newer_file_is_refused_untouched(path, tmp_path):
    (tmp_path / "text.db").write_text("notes")
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE documents (x)")
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    causes = {"text.db": "not a wherewithal", "other.db": "not a wherewithal", "c.db": "version 2"}
    for name, cause in causes.items():
        assert "already exists" in corpus("new", tmp_path / name, status=2).stderr
        assert cause in corpus("suggest", tmp_path / name, status=2).stderr
    assert "corpus new" in corpus("stats", tmp_path / "missing.db", status=2).stderr
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


def test_a_corpus_of_schema_version_1_opens_whole(tmp_path):
    """Never make these two files again: they stand for what users have stored."""
    stored = ROOT / "tests" / "stored"
    corpus(
        "export", shutil.copy(stored / "corpus-1.db", tmp_path), "--output", tmp_path / "o.jsonl"
    )
    assert (tmp_path / "o.jsonl").read_bytes() == (stored / "corpus-1.jsonl").read_bytes()
    corpus("new", tmp_path / "new.db")
    corpus("import", tmp_path / "new.db", "--file", stored / "corpus-1.jsonl")
    assert documents(tmp_path / "new.db") == documents(tmp_path / "corpus-1.db")


def test_add_skips_duplicates_and_can_skip_texts_with_no_motion(path, tmp_path):
    rows = ["text", f"  {SPORT.replace(' ', '  ')}", "It is green.", "They sailed.", "They sailed."]
    (tmp_path / "more.csv").write_text("\n".join(rows))
    options = ["--file", tmp_path / "more.csv", "--domain", "sea", "--source", "logs"]
    said = corpus("add", path, *options, "--motion-only").stderr
    assert all(each in said for each in ("1 added", "2 duplicate", "1 without a motion word"))
    added = documents(path)[-1]
    assert (added.text, added.domain, added.source) == ("They sailed.", "sea", "logs")


@given(
    st.text() | st.lists(st.sampled_from(["Go. ", "\r\n", "🚒", "x" * 700, " ", "\0"])).map("".join)
)
def test_sentences_tile_any_text(text):
    starts = store.new_document("name", "domain", "source", text).sentences
    sizes = [b - a for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
    assert (starts[0], sum(sizes)) == (0, len(text))
    assert not text or all(0 < size <= 1000 for size in sizes)


def test_suggest_stores_the_reading_and_every_other_motion_unit(path, reader):
    news, sport = documents(path)
    found = [(e.trigger.start, e.frame, e.confidence) for e in reader.read(NEWS).events]
    events = [item for item in news.items if item.kind == "event"]
    assert [(i.start, i.label, i.confidence) for i in events if i.origin == "suggested"] == found
    potential = {(NEWS[i.start : i.end], i.label) for i in events if i.origin == "potential"}
    assert {("got", "Arriving"), ("ran", "Fluidic_motion")} <= potential
    assert len({(item.start, item.label) for item in events}) == len(events)
    assert "scissors" in {item.label for item in sport.items}


def test_suggesting_again_never_touches_a_persons_work(path):
    answer(path, "ann", RAN, (NEWS, "got", "Arriving", REJECTED))
    before = [item for document in documents(path) for item in document.items if item.answers]
    assert "has read every document" in corpus("suggest", path).stderr
    corpus("suggest", path, "--frames", "all")
    after = [item for document in documents(path) for item in document.items]
    assert [item for item in after if item.answers] == before
    assert "Cutting" in {item.label for item in after}
    assert len({(i.start, i.label) for i in documents(path)[0].items}) == len(
        documents(path)[0].items
    )


def test_a_killed_suggest_resumes(path, tmp_path):
    lines = (f"Truck {n} drove to the depot, and the crew walked home. " * 4 for n in range(400))
    (tmp_path / "many.txt").write_text("\n".join(lines))
    corpus("add", path, "--file", tmp_path / "many.txt", "--lines")

    def waiting():
        with database.opened(path) as db:
            return db.execute("SELECT count(*) FROM documents WHERE suggested IS NULL").fetchone()[
                0
            ]

    with subprocess.Popen([COMMAND, "corpus", "suggest", path, "--threads", "1"]) as process:
        while waiting() == 400:
            time.sleep(0.02)
        process.kill()
    assert 0 < (left := waiting()) < 400
    assert f"New: {left} documents" in corpus("suggest", path).stderr
    drove = [sum(i.label == "Operate_vehicle" for i in each.items) for each in documents(path)[2:]]
    assert drove == [4] * 400


def test_sampling_caps_each_object_and_keeps_what_was_answered(path, tmp_path):
    (tmp_path / "k.txt").write_text(" ".join(f"Cook {n} cut it with a knife." for n in range(9)))
    corpus("add", path, "--file", tmp_path / "k.txt")
    answer(path, "ann", (NEWS, "knife", "knife", Answer("none")))

    def asked(most):
        corpus("suggest", path, "--per-object", most)
        return [i.queued for each in documents(path) for i in each.items if i.label == "knife"]

    assert (sum(three := asked("3")), three[0]) == (3, True)
    assert asked("0") == [True] * 10
    assert asked("3") == three


def test_a_save_needs_the_current_version_and_sound_roles(path):
    with database.opened(path) as db:
        id = find(db, *RAN[:3])
        assert editing.save(db, id, "ann", RAN[3], 0) == 1
        assert editing.save(db, id, "ann", None, 1) == 2
        for stale in (0, 1):
            with pytest.raises(ConflictError):
                editing.save(db, id, "ann", REJECTED, stale)
        for bad, cause in [
            (accepted(NEWS, Path="to the", Goal="the <b>"), "overlap"),
            (accepted(NEWS, Cook="Mary"), "has no role Cook"),
            (Answer("accepted", particles=((5, 900),)), "not a span"),
            (Answer("used"), "not an answer for an event"),
        ]:
            with pytest.raises(InputError, match=cause):
                editing.save(db, id, "ann", bad, 2)
    assert answers(path, "ann") == {}


def findings(tmp_path, text, *events):
    database.create(tmp_path / "c.db")
    with database.opened(tmp_path / "c.db") as db:
        document = store.insert_document(db, store.new_document("a", "b", "c", text))
        for word, frame, said in events:
            item = Item(
                "event", text.index(word), text.index(word) + len(word), frame, "added", False
            )
            store.put_answer(db, store.insert_items(db, document, [item]), item, "ann", said)
        return [(each.rule, each.place.trigger) for each in checks.findings(db)]


T = "Everyone that left walked quickly home, then swam quickly around the bay. A car hit it."
NULL = Answer(
    "accepted", (role(T, "Impactor", "A car"),), labels=(Label("FE", "Impactee", itype="DNI"),)
)


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([("left", "Departing", accepted(T, Theme="Everyone", Theme_="that"))], []),
        ([("left", "Departing", accepted(T, Theme="Everyone"))], [("relative", "left")]),
        ([("left", "Departing", accepted(T, Theme="that"))], [("relative", "left")]),
        (
            [("left", "Departing", accepted(T, Theme="Everyone", Source="that"))],
            [("relative", "left")],
        ),
        ([("walked", "Self_motion", accepted(T, Self_mover="Everyone that left"))], []),
        ([("swam", "Self_motion", accepted(T)), ("swam", "Motion", REJECTED)], []),
        (
            [("swam", "Self_motion", accepted(T)), ("swam", "Motion", accepted(T))],
            [("two frames", "swam")],
        ),
        (
            [
                ("walked", "Self_motion", accepted(T, Speed="quickly")),
                ("swam", "Motion", accepted(T, Manner="quickly")),
            ],
            [("same words", "swam")],
        ),
        (
            [
                ("walked", "Self_motion", accepted(T, Self_mover="A car")),
                ("swam", "Motion", accepted(T, Theme="A car")),
            ],
            [],
        ),
        ([("swam", "Motion", accepted(T, Cook="bay"))], [("unknown role", "swam")]),
        ([("swam", "Swimming", accepted(T))], [("unknown frame", "swam")]),
        (
            [("swam", "Motion", accepted(T, Goal="home", Area="around the bay"))],
            [("excludes", "swam")],
        ),
        ([("hit", "Impact", accepted(T, Impactor="A car"))], [("requires", "hit")]),
        ([("hit", "Impact", NULL)], []),
    ],
)
def test_check_finds_each_kind_of_fault_and_no_other(tmp_path, events, expected):
    assert findings(tmp_path, T, *events) == expected


def test_kappa_matches_worked_values():
    # 20 yes-yes, 5 yes-no, 10 no-yes, 15 no-no: chance is .5 * .6 + .5 * .4.
    counts = {(1, 1): 20, (1, 0): 5, (0, 1): 10, (0, 0): 15}
    assert cohen(counts) == pytest.approx((0.7, 0.5, 0.4))
    assert cohen({(1, 1): 9}) == (1, 1, None)
    assert cohen({}) == (None, None, None)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_kappa_matches_nltks(pairs):
    from nltk.metrics.agreement import AnnotationTask

    task = AnnotationTask([(who, n, pair[who]) for n, pair in enumerate(pairs) for who in (0, 1)])
    found = cohen(Counter(pairs))
    assert (found.observed, found.expected) == pytest.approx((task.avg_Ao(), task.Ae_kappa(0, 1)))
    assert found.expected == 1 or found.kappa == pytest.approx(task.kappa())


@pytest.fixture
def twice(path):
    striker = (SPORT, "ran", "Self_motion")
    answer(
        path,
        "ann",
        RAN,
        (*striker, accepted(SPORT, False, Self_mover="The striker", Goal="into the box")),
        (NEWS, "got", "Arriving", REJECTED),
        (NEWS, "left", "Departing", accepted(NEWS, True, Theme="The man")),
        (NEWS, "ran", "Fluidic_motion", REJECTED),
        (NEWS, "knife", "knife", Answer("anticipated", typical=True)),
    )
    answer(
        path,
        "bob",
        RAN,
        (*striker, accepted(SPORT, False, Self_mover="striker")),
        (NEWS, "got", "Arriving", REJECTED),
        (NEWS, "left", "Departing", REJECTED),
    )
    return path


def test_agreement_is_over_the_items_that_both_answered(twice):
    (pair,) = figures("agreement", twice)["pairs"]
    # Ann accepted 3 of 4 and Bob 2, so chance is 3/4 * 1/2 + 1/4 * 1/2.
    assert pair["frames"] == {"items": 4, "observed": 0.75, "expected": 0.5, "kappa": 0.5}
    assert pair["figurative"] == {"items": 2, "observed": 1, "expected": 1, "kappa": None}
    assert pair["use"] == {"items": 0, "observed": None, "expected": None, "kappa": None}
    assert pair["roles"]["agreement"] == pytest.approx(2 * 2 / (4 + 3))
    shown = [line.split() for line in corpus("agreement", twice).stdout.splitlines()]
    assert ["figurative", "2", "1.00", "1.00", "undefined"] in shown


def test_stats_keep_reviewed_work_apart_from_suggestions(twice, tmp_path):
    stats = figures("stats", twice, "--output", tmp_path / "s.html")
    news = stats["domains"][0]
    counts = {"positive": 1, "negative": 2, "literal": 1, "figurative": 0, "literal_share": 1}
    assert (news["domain"], news["reviewed"]) == ("news", counts)
    assert (news["unreviewed"]["positive"], news["unreviewed"]["figurative"]) == (2, 1)
    assert stats["progress"]["disputed"] == 2
    assert stats["objects"]["reviewed"]["prototypical"] == {"used": 0, "anticipated": 1}
    top = stats["frames"][0]
    assert (top["frame"], top["reviewed"], top["roles"][0]["reviewed"]) == ("Self_motion", 2, 1)
    assert figures("stats", twice, "--frame", "Arriving")["domains"][0]["reviewed"]["negative"] == 1
    assert "no one has reviewed" in corpus("stats", twice).stdout
    assert "<svg" in (tmp_path / "s.html").read_text("utf-8")


def test_training_gets_only_what_was_reviewed_and_is_not_in_dispute(twice, suggested, tmp_path):
    assert list(reviewed.records(suggested)) == []
    first, second = reviewed.records(twice)
    assert [(each["frame"], each.get("not_frame")) for each in first["events"]] == [
        ("Self_motion", None),
        (None, "Arriving"),
    ]
    assert (first["objects"][0]["use"], first["complete"]) == ("anticipated", [])
    assert [(each["frame"], each["roles"]) for each in second["events"]] == [("Self_motion", None)]
    corpus("export", twice, "--output", tmp_path / "o.jsonl")
    assert list(reviewed.records(tmp_path / "o.jsonl")) == [first, second]
    (tmp_path / "plain.jsonl").write_text(json.dumps({"text": "Go."}))
    names = (twice.name, "o.jsonl", "plain.jsonl")
    assert [reviewed.is_corpus(tmp_path / name) for name in names] == [True, True, False]


def test_a_trigger_settled_as_two_frames_is_found_and_teaches_nothing(path):
    (news, _), striker = documents(path), (SPORT, "ran")
    first = [i for i in news.items if i.kind == "event" and i.start < NEWS.index("The man")]
    answer(path, "ann", *((NEWS, NEWS[i.start :], i.label, REJECTED) for i in first))
    (record,) = reviewed.records(path)
    assert (record["complete"], {each["not_frame"] for each in record["events"]}) == (
        ["events"],
        {None},
    )
    answer(path, "gold", RAN)
    answer(path, "ann", (*RAN[:2], "Fluidic_motion", accepted(NEWS)))
    (record,) = reviewed.records(path)
    starts = {each["trigger"]["start"] for each in record["events"]}
    assert (record["complete"], NEWS.index("ran") in starts) == ([], False)
    (finding,) = corpus("check", path, "--json", status=1).records
    assert (finding["rule"], finding["layer"]) == ("two frames", "gold")

    answer(path, "gold", (*striker, "Self_motion", accepted(SPORT)))
    answer(path, "ann", (*striker, "Self_motion", accepted(SPORT, True)))
    assert list(reviewed.records(path))[-1]["events"][0]["figurative"] is True


def test_every_frame_motion_role_and_object_has_a_definition(reader):
    frames = reference.frames()
    assert {
        name: list(each.roles) for name, each in frames.items()
    } == reader.load().lexicon.tables["roles"]
    assert all(map(reference.definition, frames))
    assert all(
        reference.definition(name, role) for name in MOTION_FRAMES for role in frames[name].roles
    )
    assert all(reference.object_entry(entry.name)[0] for entry in objects.shipped().entries)
