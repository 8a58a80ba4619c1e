import json

import pytest
import tiny_papers
from tiny_papers import span

from wherewithal.papers.figurative import classifier, features
from wherewithal.training import labelled


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    folder = tiny_papers.write_wordnet(tmp_path_factory.mktemp("tools"))
    return folder, tiny_papers.write_tagger(folder / "tagger")


def record(who, goal, figurative):
    text = f"{who} reached {goal}"
    roles = [{"name": "Goal", **span(text, goal)}]
    event = {"frame": "Arriving", "trigger": span(text, "reached"), "roles": roles}
    return {"text": text, "events": [event | {"figurative": figurative}]}


def test_each_kind_of_feature_is_found(tools, reader, tmp_path):
    unparsed = {"text": "We flew to Lima", "trigger": "flew", "figurative": "no"}
    file = tiny_papers.write(tmp_path / "a.jsonl", [record("We", "two towns", False), unparsed])
    cases = classifier.cases(labelled.read([file], reader.load().lexicon, None))
    towns, lima = features.Features(tools[1], tools[0] / "wordnet").of(cases)
    assert towns >= {
        "trigger word=reached",
        "Goal lemma=town",
        "Goal part of speech=NNS",
        "role=Goal",
        "Goal hypernym=location.noun.005",
    }
    assert "Goal entity=GPE" in lima


def test_the_stored_weights_answer_as_they_were_fitted():
    model = classifier.fit([{"a", "c"}, {"b", "c"}] * 5, [True, False] * 5)
    assert (model.is_figurative({"a", "new"}), model.is_figurative({"b"})) == (True, False)


def test_the_curve_rises_and_the_classifier_is_scored(tools, call, tmp_path):
    goals = {"towns": False, "Lima": False, "agreement": True, "fame": True}
    records = [record(f"Team {n}", goal, goals[goal]) for n in range(10) for goal in goals]
    file = tiny_papers.write(tmp_path / "a.jsonl", records)
    options = ["--file", file, "--tagger", tools[1], "--data-dir", tools[0], "--json"]
    command = ["papers", "figurative", *options, "--output", tmp_path / "model"]
    runs = json.loads(call(*command, "--plot", tmp_path / "curve.svg").stdout)
    assert [len(run) for run in runs] == [10] * 5
    assert sum(run["2"] for run in runs) < sum(run["28"] for run in runs) == 500
    assert "Sample 5" in (tmp_path / "curve.svg").read_text()
    scored = json.loads(call("evaluate", "--model", tmp_path / "model", *options).stdout)
    assert scored["figurative"]["confusion"]["literal"] == {"literal": 20}
    assert "not an empty folder" in call(*command).stderr
    assert "spacy download" in call("papers", "figurative", *options, "--tagger", "absent").stderr
