"""Labelled records, and the scorer."""

import json
from dataclasses import replace

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from tiny_papers import span, write

from wherewithal.errors import DataError, InputError
from wherewithal.evaluation import tasks
from wherewithal.training import labelled, records

TEXT = "Mary ran to the shed and got a knife."
RAN = {"frame": "Self_motion", "trigger": span(TEXT, "ran")}
KNIFE = span(TEXT, "knife") | {"use": "used"}


@pytest.fixture(scope="module")
def read(reader):
    return lambda path: labelled.read([path], reader.load().lexicon, None)


def scored(call, path, own, *options):
    done = call("evaluate", "--file", write(path / "a.jsonl", own), "--json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_models_own_output_scores_100(call, reader, tmp_path):
    texts = [f"{TEXT} Prices will not rise. She picked the cup up.", "Nothing at all."]
    report = scored(call, tmp_path, [each.to_dict() for each in reader.read_many(texts)])
    assert {"trigger", "role_boundary", "role_label", "full", "object", "use"} < set(report)
    assert {value for each in report.values() for value in each["figures"].values()} == {100}


def test_roberts_three_measures_tell_a_wrong_name_from_a_wrong_boundary(call, tmp_path):
    roles = [
        {"name": name, **span(TEXT, words)}
        for name, words in (("Self_mover", "Mary"), ("Path", "to the shed"), ("Time", "knife"))
    ]
    own = [{"text": TEXT, "events": [RAN | {"roles": roles}]}]
    report = scored(call, tmp_path, own, "--errors")
    assert report["frame"]["figures"] == {"accuracy": 100}
    assert report["role_boundary"]["figures"] == {"precision": 100, "recall": 66.7, "f1": 80}
    assert report["role_label"]["confusion"] == {
        "Self_mover": {"Self_mover": 1},
        "Path": {"Goal": 1},
    }
    assert report["role"]["figures"]["f1"] == 40
    shown = call("evaluate", "--file", tmp_path / "a.jsonl", "--errors").stdout
    assert f"a.jsonl, line 1: 'to the shed' is Path, not Goal: {TEXT}" in shown


def test_the_frame_is_scored_without_being_given(call, tmp_path):
    report = scored(call, tmp_path, [{"text": TEXT, "events": [RAN | {"frame": "Placing"}]}])
    assert report["frame"]["confusion"] == {"Placing": {"Self_motion": 1}}


def test_a_spurious_events_roles_count_beside_an_event_with_no_labelled_roles(call, tmp_path):
    mary = RAN | {"roles": [{"name": "Self_mover", **span(TEXT, "Mary")}]}
    own = [{"text": TEXT, "events": [mary]}, {"text": f"{TEXT} Kim left.", "events": [RAN]}]
    assert scored(call, tmp_path, own)["full"]["classes"]["Theme"]["precision"] == 0


def test_an_unmarked_word_is_an_error_only_in_a_complete_layer(call, tmp_path):
    text = f"{TEXT} Then she walked home."
    own = {"text": text, "events": [RAN]}
    assert scored(call, tmp_path, [own])["trigger"]["figures"]["precision"] == 50
    assert scored(call, tmp_path, [own | {"complete": []}])["trigger"]["figures"]["f1"] == 100
    for frame, left in (("Self_motion", 0), ("Travel", 100), (None, 0)):
        rejected = {"frame": None, "not_frame": frame, "trigger": span(text, "walked")}
        report = scored(call, tmp_path, [{"text": text, "events": [rejected], "complete": []}])
        assert report["rejected_trigger"]["figures"]["accuracy"] == left


def test_a_layer_that_a_file_never_labels_is_not_complete(read, tmp_path):
    own = [{"text": TEXT, "events": events, "objects": []} for events in ([RAN], [])]
    assert [each.complete for each in read(write(tmp_path / "a.jsonl", own))] == [{"events"}] * 2


def test_a_table_of_mentions_is_read(read, tmp_path):
    (tmp_path / "a.csv").write_text(
        "Sentence,Object,Use\nShe hung up both of the hats.,hat,No Use\n"
        "It is the key to it all.,key,Wrong Sense\n"
    )
    found = [(each.objects[0].span, each.objects[0].use) for each in read(tmp_path / "a.csv")]
    assert found == [((24, 28), "none"), ((10, 13), None)]


def test_every_bad_label_is_named_by_its_line(read, tmp_path):
    bad = {
        "Did you mean Self_motion": {"events": [RAN | {"frame": "Selfmotion"}]},
        "has no role Mover": {"events": [RAN | {"roles": [{"name": "Mover", **KNIFE}]}]},
        'no "frame"': {"events": [{"trigger": RAN["trigger"]}]},
        "modality is 'soon'": {"events": [RAN | {"modality": "soon"}]},
        "labelled twice": {"objects": [KNIFE, KNIFE]},
        "not a span": {"objects": [KNIFE | {"end": 99}]},
        "says 'fork'": {"objects": [KNIFE | {"text": "fork"}]},
        "use is missing": {"objects": [span(TEXT, "knife")]},
        "complete[0] is 'all'": {"objects": [], "complete": ["all"]},
        "no labels": {},
    }
    path = write(tmp_path / "a.jsonl", [{"text": TEXT} | each for each in bad.values()])
    with pytest.raises(DataError) as error:
        read(path)
    lines = str(error.value).splitlines()[1:]
    for number, (line, cause) in enumerate(zip(lines, bad, strict=True), 1):
        assert line.startswith(f"{path}, line {number}: ")
        assert cause in line


_KEYS = "frame not_frame trigger particle roles name start end use figurative events objects text"
_JSON = st.recursive(
    st.sampled_from([None, True, 0, 4, 1.5, "", "used", "Self_motion", "Goal", RAN, KNIFE]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(_KEYS.split()), inner),
    max_leaves=6,
)


@given(st.sampled_from(_KEYS.split()), _JSON)
def test_any_record_is_read_or_refused_and_what_is_read_can_be_written(reader, key, value):
    lexicon = reader.load().lexicon
    for own in (
        {key: value},
        {"events": [RAN | {key: value}]},
        {"objects": [KNIFE | {key: value}]},
    ):
        try:
            example, _ = records.example({"text": TEXT} | own, lexicon)
        except InputError:
            continue
        assert records.example(records.record(example), lexicon)[0] == example


def test_the_guides_example_survives_writing(read, tmp_path):
    examples = read(ROOT / "examples" / "lab" / "notebook.jsonl")
    labelled.write(tmp_path / "a.jsonl", examples)
    again = read(tmp_path / "a.jsonl")
    assert len(examples) == 200
    assert [replace(each, where="") for each in again] == [replace(e, where="") for e in examples]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_figures_equal_scikit_learns(pairs):
    gold, got = zip(*pairs, strict=True)
    options = {"labels": sorted(set(gold)), "average": "macro", "zero_division": 0}
    wanted = metrics.precision_recall_fscore_support(gold, got, **options)[:3]
    found = tasks.figures("use", tasks.table([tasks.Outcome("", "", "", *each) for each in pairs]))
    assert list(found.values()) == pytest.approx(
        [100 * each for each in (metrics.accuracy_score(gold, got), *wanted)], abs=0.051
    )


def test_intervals_have_the_binomials_width_and_widen_where_cases_share_sentences():
    def interval(sentences):
        own = [tasks.Outcome("", str(n % sentences), "", "a", "ab"[n % 2]) for n in range(400)]
        return tasks.intervals("cloze", own)["accuracy"]

    assert interval(400) == pytest.approx([45.1, 54.9], abs=0.8)
    assert interval(100) == pytest.approx([40.2, 59.8], abs=1.5)


def test_framenets_splits_are_scored_and_a_method_needs_its_labels(call, tiny):
    report = json.loads(call("evaluate", "--framenet", "dev", "--data-dir", tiny, "--json").stdout)
    assert report["frame"]["confusion"] == {"Sleep": {"Sleep": 1}}
    done = call("evaluate", "--framenet", "dev", "--data-dir", tiny, "--random")
    assert (done.returncode, "no object is labelled" in done.stderr) == (2, True)
