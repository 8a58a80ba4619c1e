import json
import os
import pty
import select
import subprocess

import pytest
from conftest import COMMAND, run

TEXT = "Zoë drove to the café.\r\nShe didn’t take the ladder."
LINE = json.dumps({"id": "007", "text": TEXT}, ensure_ascii=False)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def test_a_string_a_pipe_and_the_library_agree(reader):
    expected = [reader.read(TEXT).to_dict()]
    assert run("read", "--json", TEXT).records == expected
    assert run("read", "--json", stdin=TEXT.encode()).records == expected


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_files_read_alike_in_any_encoding(reader, tmp_path, encoding):
    (tmp_path / "a.TXT").write_bytes(TEXT.encode(encoding))
    (tmp_path / "b.jsonl").write_bytes(f"\r\n{LINE}\r\n \r\n{LINE}".encode(encoding))
    done = run("read", "--json", "--file", "a.TXT", "--file", "b.jsonl", cwd=tmp_path)
    assert done.records == [reader.read(TEXT, id=id).to_dict() for id in ("a.TXT", "007", "007")]
    assert run("read", "--json", stdin=LINE.encode(encoding)).records == done.records[-1:]


def test_bad_lines_fail_alone_with_their_number_and_cause(tmp_path):
    lines = [LINE, "{broken", "[" * 100_000, '{"id": 4, "text": "go", "objects": [{}]}', LINE]
    (tmp_path / "in.jsonl").write_text("\n".join(lines), "utf-8")
    done = run("read", "--json", "--file", "in.jsonl", cwd=tmp_path)
    assert done.returncode == 1
    assert [each["id"] for each in done.records] == ["007", None, None, 4, "007"]
    errors = [each["error"] for each in done.records[1:4]]
    assert errors[0].startswith("in.jsonl, line 2: Not valid JSON at column 2")
    assert errors[1].startswith("in.jsonl, line 3: The JSON is nested too deeply")
    assert errors[2].startswith("in.jsonl, line 4: objects[0] needs whole numbers")
    assert done.stderr.splitlines() == [*errors, "3 of 5 records failed."]


def test_lone_surrogates_and_line_separators_survive_the_json():
    text = "He ran\u2028home \ud800"
    (record,) = run("read", "--json", stdin=json.dumps({"text": text}).encode()).records
    assert record["text"] == text


def test_lines_are_records_with_their_numbers():
    done = run("read", "--json", "--lines", stdin=b"go left\n\nstop\n")
    assert [(each["id"], each["text"]) for each in done.records] == [(1, "go left"), (3, "stop")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--file", "missing.txt"], "Cannot read missing.txt"),
        (["--file", "empty"], "has no .csv"),
        (["--file", "table.pdf"], "cannot read .pdf files"),
        (["in.txt"], "use --file in.txt"),
        (["go", "--file", "in.txt"], "not both"),
        (["go", "--model", "nowhere"], "no model in"),
        (["go", "--frames", "some"], "'some'"),
        (["--file", "in.txt", "--output", "./in.txt"], "also an input"),
        (["go", "--output", "no/out.txt"], "there is no folder"),
        (["go", "--output", "out.pdf"], "cannot write .pdf files"),
    ],
)
def test_an_unusable_call_exits_2_and_names_the_cause(tmp_path, arguments, cause):
    for name in ("in.txt", "table.pdf"):
        (tmp_path / name).write_text("We left.")
    (tmp_path / "empty").mkdir()
    done = run("read", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert (tmp_path / "in.txt").read_text() == "We left."


def test_output_does_not_replace_a_redirected_input(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("We left.")
    with path.open() as stdin:
        done = subprocess.run([COMMAND, "read", "--output", path], stdin=stdin, capture_output=True)
    assert (done.returncode, path.read_text()) == (2, "We left.")


def test_output_takes_its_format_from_its_suffix(reader, tmp_path):
    assert run("read", TEXT, "--output", "out.jsonl", cwd=tmp_path).stdout == ""
    assert json.loads((tmp_path / "out.jsonl").read_bytes()) == reader.read(TEXT).to_dict()
    assert os.listdir(tmp_path) == ["out.jsonl"]


def started(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([COMMAND, "read", *arguments], **pipes | options)


def test_a_piped_record_is_answered_before_the_next_comes():
    with started("--json") as process:
        for number in range(2):
            process.stdin.write(b'{"id": %d, "text": "go left"}\n' % number)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == number
    assert process.returncode == 0


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "in.jsonl").write_text(f"{LINE}\n" * 2000, "utf-8")
    with started("--json", "--file", tmp_path / "in.jsonl") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_long_work_shows_a_progress_bar_on_a_terminal():
    ours, theirs = pty.openpty()
    with started("--json", stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(theirs)
        while not select.select([ours], [], [], 0.2)[0]:
            process.stdin.write(b'{"text": "go left"}\n')
            process.stdin.flush()
            process.stdout.readline()
        process.stdin.close()
        shown = b""
        while b"records" not in shown:
            shown += os.read(ours, 4096)
    assert "━" in shown.decode(errors="ignore")
