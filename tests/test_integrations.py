"""spaCy, pandas, Polars and Ray give the library's own results."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import pandas
import polars
import pytest
import spacy
from conftest import COMMAND, run
from spacy.tokens import DocBin

from wherewithal import InputError, read_table
from wherewithal.integrations.ray import ReadBatch, cluster

TEXTS = [
    "🚒 Mary ran to the shed and got a knife.",
    "",
    "She picked the zorbler up.  Prices fell, and he wiped the floor with a mop.",
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("wherewithal")
    return nlp


@pytest.mark.parametrize("processes", [1, 2])
def test_spacy_docs_hold_the_reading_through_pipe_and_docbin(nlp, reader, processes):
    docs = [nlp(TEXTS[0]), *nlp.pipe(TEXTS[1:], n_process=processes, batch_size=1)]
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes())
    docs = list(stored.get_docs(spacy.blank("en").vocab))
    assert [doc._.wherewithal for doc in docs] == list(reader.read_many(TEXTS))
    found = {name: [(s.text, s.label_) for s in group] for name, group in docs[0].spans.items()}
    assert found == {
        "wherewithal_triggers": [("ran", "Self_motion")],
        "wherewithal_roles": [("Mary", "mover"), ("to the shed", "goal")],
        "wherewithal_objects": [("knife", "anticipated")],
    }


def test_a_trained_pipeline_is_saved_with_the_users_lexicon(tmp_path):
    lexicon = tmp_path / "own.yaml"
    lexicon.write_text("version: 1\nobjects:\n  knife:\n    frame: Attaching\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("ner").add_label("PERSON")
    nlp.add_pipe("wherewithal", config={"frames": "all", "lexicon": str(lexicon)})
    example = spacy.training.Example.from_dict(nlp.make_doc("Mary"), {"entities": ["U-PERSON"]})
    nlp.update([example], sgd=nlp.initialize())
    nlp.to_disk(tmp_path / "saved")
    lexicon.unlink()
    script = """import spacy, sys
assert "onnxruntime" not in sys.modules and spacy.blank("en") and "onnxruntime" not in sys.modules
reading = spacy.load("saved")("He cut the rope with a knife.")._.wherewithal
print(reading.events[0].frame, reading.objects[-1].implied_action)"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed == "Cutting Attaching\n"


@pytest.mark.parametrize("library", [pandas, polars])
def test_a_data_frame_gives_the_commands_tables(library, tmp_path):
    data = {"Ref": ["007", "8", "9", "10"], "note": [*TEXTS, None], "place": [1, 2, 3, 4]}
    events, objects = read_table(library.DataFrame(data), id_column="ref", keep=["place"])
    pandas.DataFrame(data).to_parquet(tmp_path / "in.parquet")
    options = ["--id-column", "ref", "--keep", "place", "--output", "o.parquet"]
    run("read", "--file", "in.parquet", *options, cwd=tmp_path)
    for frame, name in ((events, "o.parquet"), (objects, "o.objects.parquet")):
        assert isinstance(frame, library.DataFrame)
        rows = frame.to_dicts() if library is polars else frame.to_dict("records")
        assert rows == polars.read_parquet(tmp_path / name).to_dicts() != []


def test_a_series_is_known_by_its_index_or_row_numbers():
    days = pandas.date_range("2024-05-01", periods=3)
    assert list(read_table(pandas.Series(TEXTS, days)).events["id"]) == list(days[[0, 2, 2]])
    assert list(read_table(polars.Series(TEXTS)).events["id"]) == [0, 2, 2]
    for empty in (pandas.Series([], dtype=str), polars.Series([""])):
        assert read_table(empty).objects.shape == (0, 11)
    with pytest.raises(InputError, match="pandas or Polars"):
        read_table(TEXTS)


def workers(parent):
    listing = subprocess.check_output(["ps", "-eo", "pid,sid,args"], text=True).splitlines()
    own = (line.split() for line in listing if "ray::MapWorker" in line)
    return [int(pid) for pid, *_ in own if f"TEST_RUN={parent}".encode() in environment(pid)]


def environment(pid):
    try:
        with open(f"/proc/{pid}/environ", "rb") as file:
            return file.read()
    except OSError:
        return b""


def test_ray_gives_the_serial_results_even_after_a_worker_dies(tmp_path):
    records = [{"id": n, "text": f"{TEXTS[n % 3]} Van {n} left."} for n in range(2500)]
    lines = [*map(json.dumps, records), "{broken", json.dumps({"text": "go \ud800"})]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    call = ["read", "--file", "in.jsonl", "--json"]
    # With this, Ray's process titles leave the environment readable.
    env = os.environ | {"TEST_RUN": str(tmp_path), "SPT_NOENV": "1"}
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, *call, "--ray"], cwd=tmp_path, env=env, **pipes) as process:
        printed = process.stdout.readline()
        while not (found := workers(tmp_path)):
            assert process.poll() is None
            time.sleep(0.05)
        os.kill(found[0], signal.SIGKILL)
        printed += process.stdout.read()
    serial = run(*call, cwd=tmp_path)
    assert (process.returncode, printed.decode()) == (1, serial.stdout)


def test_an_address_with_no_ray_is_refused():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = run("read", "go", "--ray", f"127.0.0.1:{closed.getsockname()[1]}", timeout=60)
    assert (done.returncode, "Cannot reach Ray at" in done.stderr) == (2, True)


def test_the_ray_class_serves_a_users_pipeline(all_frames):
    with cluster():
        import ray.data

        rows = [{"id": n, "note": text, "site": "A"} for n, text in enumerate([*TEXTS, None])]
        done = ray.data.from_items(rows).map_batches(
            ReadBatch,
            fn_constructor_kwargs={"column": "note", "frames": "all"},
            compute=ray.data.ActorPoolStrategy(size=1),
        )
        *good, missing = [json.loads(row["reading"]) for row in done.take_all()]
    assert good == [all_frames.read(text, id=n).to_dict() for n, text in enumerate(TEXTS)]
    assert missing == {"id": 3, "error": '"text" must be a string, not null.'}
