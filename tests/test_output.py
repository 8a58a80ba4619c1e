"""Tables, the report, and runs that are stopped."""

import csv
import json
import os
import resource
import signal
import subprocess
import sys
import time

import openpyxl
import pyarrow.parquet
import pytest
from conftest import COMMAND, run
from hypothesis import given
from hypothesis import strategies as st

from wherewithal import Grounding, Reading
from wherewithal.formats import tables
from wherewithal.formats.writers import excel

SOURCE = """id,text,time,cost
007,"Hello. The man who ran to the shed got a knife.",=1+1,-5
008,"=HYPERLINK(""x"") <img src=x> Costs rose.",<r>&</r>,
009,Nothing.,,
"""
MANY = [{"id": n, "text": f"Truck {n} drove to the depot with a crate."} for n in range(600)]


def rows_of(path, table):
    if path.suffix == ".xlsx":
        sheet = openpyxl.load_workbook(path)[table]
        assert all(cell.data_type != "f" for row in sheet for cell in row)
        header, *rows = sheet.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    if table == "objects":
        path = path.with_suffix(f".objects{path.suffix}")
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet"])
def test_tables_are_tidy_and_text_stays_text(tmp_path, suffix):
    (tmp_path / "in.csv").write_text(SOURCE)
    done = run("read", "--file", "in.csv", "--keep", "all", "--output", f"o{suffix}", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    ran, rose = rows_of(tmp_path / f"o{suffix}", "events")
    (knife,) = rows_of(tmp_path / f"o{suffix}", "objects")
    guard = "'" if suffix in (".csv", ".tsv") else ""
    sentence = "The man who ran to the shed got a knife."
    assert (ran["id"], ran["sentence"], ran["trigger"]) == ("007", sentence, "ran")
    assert (ran["mover"], ran["goal"], str(ran["figurative"])) == (
        "The man",
        "to the shed",
        "False",
    )
    assert (ran["input_time"], ran["cost"], bool(ran["time"])) == (f"{guard}=1+1", "-5", False)
    assert rose["sentence"].startswith(f"{guard}=HYPERLINK")
    assert rose["input_time"].strip() == "<r>&</r>"
    assert (knife["id"], knife["sentence"], knife["use"]) == ("007", sentence, "anticipated")
    assert not [name for name in os.listdir(tmp_path) if name.startswith(".")]


def test_json_lines_carry_kept_columns_and_equal_the_library(reader, tmp_path):
    (tmp_path / "in.csv").write_text(SOURCE)
    *_, last = run(
        "read", "--file", "in.csv", "--keep", "TIME,cost", "--json", cwd=tmp_path
    ).records
    assert last == reader.read("Nothing.", id="009").to_dict() | {"kept": {"time": "", "cost": ""}}


def test_the_other_commands_write_tables(tmp_path):
    calls = {
        "matches": ["ground", "Get a blade, not the saw.", "--objects", "knife,saw,mop"],
        "functions": ["functions", "knife"],
        "choices": ["cloze", "Cut it with a [MASK].", "--choices", "knife,mop"],
    }
    for table, call in calls.items():
        assert run(*call, "--output", "o.xlsx", cwd=tmp_path).returncode == 0
        assert "knife" in rows_of(tmp_path / "o.xlsx", table)[0].values()


def test_a_long_table_goes_on_in_another_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 2)
    tidy = tables.Tables({"events": {"id": int}}, (("events", (n,)) for n in range(5)))
    excel.write(tidy, {"events": tmp_path / "o.xlsx"})
    book = openpyxl.load_workbook(tmp_path / "o.xlsx")
    assert {sheet.title: [row[0] for row in sheet.values] for sheet in book} == {
        "events": ["id", 0, 1],
        "events 2": ["id", 2, 3],
        "events 3": ["id", 4],
    }


def test_text_with_no_full_stops_is_not_repeated_whole_in_each_row(reader):
    answers = [tables.Answered(reader.read("and we ran to the shed " * 200))]
    rows = [row for _, row in tables.tables(Reading, answers, tables.Carried()).rows]
    assert len(rows) > 100
    assert all("ran to the shed" in row[1] and len(row[1]) < 600 for row in rows)


@given(st.text(), st.sampled_from(["He picked the mug up.", "Don't bring a saw, bring an axe."]))
def test_results_come_back_from_their_json(all_frames, grounder, noise, sentence):
    reading = all_frames.read(f"{noise} {sentence}")
    assert Reading.from_dict(json.loads(json.dumps(reading.to_dict()))) == reading
    grounding = grounder.ground(sentence, ["axe", "saw", "mug"])
    assert Grounding.from_dict(grounding.to_dict()) == grounding


def test_the_report_charts_and_marks_and_runs_nothing(page, tmp_path):
    (tmp_path / "in.csv").write_text(SOURCE)
    run("read", "--file", "in.csv", "--output", "report.html", cwd=tmp_path)
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator(".figures dd").all_inner_texts() == ["3", "2", "50%", "1"]
    assert page.locator("figure", has_text="Commonest goals").locator("th").inner_text() == "shed"
    assert page.locator(".sentence .trigger.figurative").text_content() == "rose"
    assert "<img src=x>" in page.locator(".sentence").last.text_content()
    assert page.locator("img, script, link").count() == 0


def test_the_objects_file_never_replaces_an_input(tmp_path):
    (tmp_path / "o.objects.csv").write_text(SOURCE)
    inside = run("read", "--file", ".", "--output", "new.csv", cwd=tmp_path)
    assert "inside the input folder" in inside.stderr
    done = run("read", "--file", "o.objects.csv", "--output", "o.csv", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "o.objects.csv").read_text()) == (2, SOURCE)


@pytest.mark.parametrize("content", ['[{"text": "Go up."}, {', '[{"text": 1}]'])
def test_a_run_that_gives_nothing_whole_leaves_the_old_table(tmp_path, content):
    (tmp_path / "in.json").write_text(content)
    (tmp_path / "o.csv").write_text("old")
    assert run("read", "--file", "in.json", "--output", "o.csv", cwd=tmp_path).returncode
    assert (tmp_path / "o.csv").read_text() == "old"


def write_many(folder, records=MANY):
    (folder / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    return ["read", "--file", "in.jsonl", "--output", "o.jsonl"]


def stopped_midway(folder, how):
    (folder / "o.jsonl").write_text("old")
    journal = folder / ".o.jsonl.partial" / "journal"
    call = [COMMAND, *write_many(folder), "--threads", "1"]
    with subprocess.Popen(call, cwd=folder, stderr=subprocess.PIPE) as process:
        while not (journal.exists() and journal.stat().st_size > 20_000):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(how)
        assert process.stderr.read() == b""
    assert (folder / "o.jsonl").read_text() == "old"
    return journal


def finished(reader, folder, records, *options):
    done = run(*write_many(folder, records), *options, cwd=folder)
    written = [json.loads(line) for line in (folder / "o.jsonl").read_text().splitlines()]
    assert written == [each.to_dict() for each in reader.read_many(records)]
    assert (done.returncode, sorted(os.listdir(folder))) == (0, ["in.jsonl", "o.jsonl"])
    return done.stderr


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_with_no_record_lost_or_doubled(reader, tmp_path, how):
    journal = stopped_midway(tmp_path, how)
    journal.write_bytes(journal.read_bytes()[:-7])
    assert "Resuming after" in finished(reader, tmp_path, MANY)


def test_a_run_takes_up_only_the_answers_that_still_hold(reader, all_frames, tmp_path):
    stopped_midway(tmp_path, signal.SIGKILL)
    changed = [*MANY[:3], {"id": 3, "text": "We flew."}, *MANY[4:8]]
    assert "Resuming after 3 records" in finished(reader, tmp_path, changed)
    stopped_midway(tmp_path, signal.SIGKILL)
    assert finished(all_frames, tmp_path, MANY[:8], "--frames", "all") == ""
    stopped_midway(tmp_path, signal.SIGKILL)
    finished(reader, tmp_path, MANY[:2])


def test_a_run_that_fills_the_disk_resumes(reader, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    done = run(*write_many(tmp_path, MANY[:100]), cwd=tmp_path, preexec_fn=small_disk)
    assert (done.returncode, (tmp_path / "o.jsonl").exists()) == (2, False)
    assert "Run the same command again to resume" in done.stderr
    assert "Resuming after" in finished(reader, tmp_path, MANY[:100])


def test_two_runs_cannot_write_one_output(tmp_path):
    call = ["read", "--lines", "--output", "o.csv"]
    with subprocess.Popen([COMMAND, *call], cwd=tmp_path, stdin=subprocess.PIPE):
        while not (tmp_path / ".o.csv.partial" / "journal").exists():
            time.sleep(0.01)
        assert "Another run is writing" in run(*call, cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("package", "arguments", "extra"),
    [
        ("pyarrow", ["read", "go", "--output", "o.parquet"], "parquet"),
        ("trafilatura", ["read", "--file", "a.html"], "html"),
        ("uvicorn", ["serve"], "serve"),
        ("ray", ["read", "go", "--ray"], "ray"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, package, arguments, extra):
    (tmp_path / "a.html").touch()
    script = f"import sys, wherewithal.cli as c; sys.modules['{package}'] = None; c.main()"
    call = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, f"pip install '.[{extra}]'" in done.stderr) == (2, True)


def test_a_plain_read_imports_no_package_of_a_file_format_or_an_extra():
    done = run("read", "go", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "onnxruntime" in imported
    heavy = "fastapi filelock ijson openpyxl pandas pyarrow ray spacy sqlite3 torch xlsxwriter yaml"
    assert imported.isdisjoint(heavy.split())
