"""What holds of a reading whatever the model's quality."""

import dataclasses
import json
import multiprocessing
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise
from unittest import mock

import pytest
from conftest import event_at, slots, spans
from hypothesis import example, given
from hypothesis import strategies as st

from wherewithal import Failure, InputError, ModelError, Reader
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.reading.records import MAX_CHARACTERS
from wherewithal.runtime import manifest

TEXTS = [
    "Mary ran to the shed and got a knife.",
    "Omar drove to the coast and got a boat.",
    "Prices fell in the spring and rose by May.",
    "pick it up",
    "",
    "The nurse who wheeled the trolley into the lift dropped her keys. Then she left.",
]
SCRAPS = st.lists(
    st.sampled_from(
        [
            *"she ran to the cafe\u0301 ﬂed with a kni\u00adfe and put it on table . [SEP]".split(),
            *["👩‍🚒", "\r\n", "   ", "\ud83d", "\0", "İ", "\u200b", "\n\n"],
        ]
    )
    | st.text(max_size=3),
    max_size=150,
).map(" ".join)


@given(SCRAPS)
def test_spans_are_slices_of_the_text_and_roles_do_not_overlap(all_frames, text):
    reading = all_frames.read(text)
    assert all(span.text and text[span.start : span.end] == span.text for span in spans(reading))
    for event in reading.events:
        assert all(a.end <= b.start for a, b in pairwise(event.roles))
        assert 0 <= event.confidence <= 1
        for value in (event.figurative, event.negated, event.modality):
            assert (value is not None) == (event.frame in MOTION_FRAMES)


@given(SCRAPS, st.data())
def test_given_spans_come_back_as_given_and_in_order(reader, text, data):
    text += " end"
    letters = [place for place, each in enumerate(text) if each.isascii() and each.isalpha()]
    pairs = st.tuples(st.sampled_from(letters), st.integers(0, 30), st.integers(1, 30))
    asked = [
        {"start": max(place - before, 0), "end": min(place + after, len(text))}
        for place, before, after in data.draw(st.lists(pairs, max_size=5))
    ]
    reading = reader.read(text, triggers=asked, objects=asked)
    for found in ([event.trigger for event in reading.events], reading.objects):
        assert [{"start": each.start, "end": each.end} for each in found] == asked


@given(SCRAPS)
@example("put to")
def test_all_frames_only_adds_to_the_motion_events(reader, all_frames, text):
    motion = tuple(each for each in all_frames.read(text).events if each.frame in MOTION_FRAMES)
    assert motion == reader.read(text).events


@given(st.lists(st.sampled_from(TEXTS), max_size=40), st.integers(1, 3))
def test_a_result_does_not_depend_on_its_batch(all_frames, texts, threads):
    alone = {text: all_frames.read(text) for text in set(texts)}
    with mock.patch.object(all_frames, "threads", threads):
        assert list(all_frames.read_many(texts)) == [alone[text] for text in texts]


def test_a_literal_control_token_is_plain_text(reader):
    model = reader.load()
    pieces = [piece for word in ("[", "sep", "]") for piece in model.pieces.of(word)]
    assert model.pieces.closing not in pieces
    assert (
        slots(event_at(reader.read("[SEP] She ran to the shed."), "ran"))["goal"] == "to the shed"
    )


def test_an_event_after_5000_words_without_a_stop_is_found(reader):
    text = "the weather was mild and the mood was good and " * 500 + "then we drove to Leeds"
    assert slots(event_at(reader.read(text), "drove"))["goal"] == "to Leeds"


def test_overlapping_windows_report_each_event_once(reader):
    reading = reader.read("she walked to the station and " * 120)
    starts = [event.trigger.start for event in reading.events]
    assert starts == list(range(4, 120 * 30, 30))


def test_a_given_frame_is_kept_even_for_an_unknown_word(reader):
    trigger = {"start": 4, "end": 11, "frame": "Self_motion"}
    (event,) = reader.read("She zorbled into the room.", triggers=[trigger]).events
    assert event.frame == "Self_motion"
    assert slots(event) == {"mover": "She", "goal": "into the room"}


def test_empty_lists_ask_for_nothing(reader):
    reading = reader.read(TEXTS[0], triggers=[], objects=[])
    assert (reading.events, reading.objects) == ((), ())


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (7, "of type int"),
        ({"body": "x"}, 'no "text" field. Its fields: body'),
        ({"text": None}, "must be a string"),
        ({"text": "x", "id": [1]}, '"id" must be'),
        ({"text": "x", "id": float("nan")}, '"id" must be'),
        ({"text": "go", "triggers": "go"}, "must be a list"),
        ({"text": "go", "triggers": [{"start": 0, "end": 3}]}, "text of 2 characters"),
        ({"text": "go", "objects": [{"start": 1, "end": 1}]}, "not a span"),
        ({"text": "go", "objects": [{"start": "0", "end": 1}]}, "whole numbers"),
        ({"text": "a b", "objects": [{"start": 1, "end": 2}]}, "holds no word"),
        ({"text": "go", "triggers": [{"start": 0, "end": 2, "frame": "motion"}]}, "mean Motion?"),
        ({"text": "a" * (MAX_CHARACTERS + 1)}, "limit is 10,000,000"),
    ],
)
def test_a_bad_record_fails_alone(reader, item, cause):
    before, failure, after = reader.read_many([TEXTS[0], item, TEXTS[0]], errors="keep")
    assert isinstance(failure, Failure)
    assert cause in failure.error
    assert before == after == reader.read(TEXTS[0])
    results = reader.read_many([TEXTS[0], item])
    assert next(results) == before
    with pytest.raises(InputError):
        next(results)


def test_read_many_is_lazy(reader):
    endless = ({"id": number, "text": "We left."} for number in count())
    assert [each.id for each in islice(reader.read_many(endless), 3)] == [0, 1, 2]


def test_what_a_failing_source_gave_is_not_lost(reader):
    def source():
        yield TEXTS[0]
        raise OSError("disk")

    results = reader.read_many(source())
    assert next(results).text == TEXTS[0]
    with pytest.raises(OSError, match="disk"):
        next(results)


def test_read_many_refuses_a_single_text(reader):
    with pytest.raises(InputError, match="call read"):
        reader.read_many("We left.")


def test_results_are_frozen_and_mirror_the_json(reader):
    reading = reader.read(TEXTS[0], id="007")
    assert reading.to_dict() == json.loads(json.dumps(dataclasses.asdict(reading)))
    with pytest.raises(dataclasses.FrozenInstanceError):
        reading.events[0].frame = "Motion"


def test_threads_can_share_a_new_reader(reader):
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(Reader().read, TEXTS * 5)) == list(reader.read_many(TEXTS * 5))


def read_in_child(reader, queue):
    queue.put(list(reader.read_many(TEXTS)))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_used_reader_works_in_a_child_process(reader, method):
    expected = list(reader.read_many(TEXTS))
    context = multiprocessing.get_context(method)
    queue = context.Queue()
    child = context.Process(target=read_in_child, args=(reader, queue), daemon=True)
    child.start()
    assert queue.get(timeout=60) == expected
    child.join()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_reading_opens_no_socket_and_leaves_nothing_running_or_stored(tmp_path):
    script = """
import glob, os, sys
events = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and events.append(event))
from wherewithal import Reader
Reader().read("We left.")
files = [os.path.realpath(each) for each in glob.glob("/proc/self/fd/*")]
print(events, [each for each in files if "socket:" in each], len(os.listdir("/proc/self/task")))
print(sorted({"torch", "transformers", "nltk"} & set(sys.modules)))
"""
    bare = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=bare, input="", capture_output=True, text=True
    )
    assert done.stdout == "[] [] 1\n[]\n"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("manifest.json", None, "no model in"),
        ("manifest.json", "{", "manifest.json is not valid"),
        ("manifest.json", '{"format_version": 99}', "format version 99"),
        ("roles.onnx", None, "cannot read roles.onnx"),
        ("encoder.onnx", "cut short", "encoder.onnx has changed"),
    ],
)
def test_a_damaged_model_is_named(tmp_path, name, content, cause):
    folder = shutil.copytree(manifest.SHIPPED, tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    with pytest.raises(ModelError, match=cause):
        Reader(folder).read("We left.")
