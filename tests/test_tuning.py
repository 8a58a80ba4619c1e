"""Fine-tuning on a user's own labels, from a tiny model with the shipped lexicon."""

import json
import pickle
import shutil

import corpora
import pytest
import tiny_corpora
import torch
from conftest import event_at, slots
from tiny_papers import span, write

from wherewithal import Grounder, Reader
from wherewithal.runtime import inputs, manifest
from wherewithal.training import export, labelled, loop, own_run, rehearsal, resuming
from wherewithal.training.losses import losses, weighted
from wherewithal.training.pretrained import from_pretrained
from wherewithal.training.recipe import Tuning
from wherewithal.training.targets import target


def record(name):
    text = f"{name} walked the cup to bed . {name} slept ."
    roles = [{"name": "Agent", **span(text, name)}, {"name": "Goal", **span(text, "to bed")}]
    event = {"frame": "Placing", "trigger": span(text, "walked"), "roles": roles}
    objects = [span(text, "cup") | {"use": "none"}, span(text, "bed") | {"use": "wrong"}]
    return {"text": text, "events": [event | {"figurative": False}], "objects": objects}


@pytest.fixture(scope="module")
def start(tmp_path_factory, reader):
    folder = tmp_path_factory.mktemp("start")
    tiny_corpora.write_encoder(folder / "bert")
    network = from_pretrained(str(folder / "bert"), reader.load().lexicon)
    export.save(network, folder / "model", {"base": "tiny", "runs": [], "data": []})
    write(folder / "own.jsonl", map(record, ["Kim", "Lee", "Ann", "Picked", "Took"]))
    return folder


def tune(start, output, *options):
    files = ["--from", start / "model", "--file", start / "own.jsonl"]
    return "train", *files, "--output", output, "--frozen-layers", "0", *options


def test_a_tuned_model_learns_reports_and_loads_everywhere(start, call, tmp_path):
    rates = ["--rate", "3e-3", "--head-rate", "6e-3", "--rehearsal", "0", "--epochs", "120"]
    done = call(*tune(start, tmp_path / "new", *rates, "--hold-back", "0.5"))
    assert "5 sentences, with 5 held back" in done.stderr
    assert "100% in" in done.stderr
    before, after = manifest.read(tmp_path / "new")["scores"].values()
    assert before["full"] < after["full"] == 100
    assert f"{after['full']}" in next(row for row in done.stdout.split("\n") if "| full" in row)
    reading = Reader(tmp_path / "new").read("Lee walked the cup to bed .")
    assert slots(event_at(reading, "walked"))["goal"] == "to bed"
    assert "Placing" in Reader(tmp_path / "new").load().lexicon.tables["units"]["walk.v"]
    assert [(each.text, each.use) for each in reading.objects] == [("cup", "none")]
    assert Grounder(tmp_path / "new").cloze("a [MASK]", ["cup"]).choice == "cup"
    held = ["--model", tmp_path / "new", "--file", tmp_path / "new" / own_run.HELD_BACK, "--json"]
    assert json.loads(call("evaluate", *held).stdout)["role"]["figures"]["f1"] == after["role"]
    assert "| Own labels |" in call("evaluate", "--card", *held[:2]).stdout


def test_a_killed_run_resumes_to_the_very_same_model(start, call, tmp_path, monkeypatch):
    options = ["--epochs", "6", "--hold-back", "0"]
    assert call(*tune(start, tmp_path / "whole", *options)).returncode == 0
    keep = resuming.Bookmark.keep

    def keep_and_die(self, *state):
        self._due = 0
        keep(self, *state)
        if state[-1].step == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(resuming.Bookmark, "keep", keep_and_die)
        assert call(*tune(start, tmp_path / "cut", *options)).returncode != 0
    assert "no model" in call("read", "Go.", "--model", tmp_path / "cut").stderr
    assert "unfinished run" in call(*tune(start, tmp_path / "cut", *options, "--seed", "2")).stderr
    assert "Resuming at" in call(*tune(start, tmp_path / "cut", *options)).stderr
    whole, cut, old = (
        (each / export.CHECKPOINT).read_bytes()
        for each in (tmp_path / "whole", tmp_path / "cut", start / "model")
    )
    assert whole == cut != old
    assert not (tmp_path / "cut" / resuming.UNFINISHED).exists()


def test_nothing_is_written_for_a_bad_call(start, call, tmp_path):
    hashes = manifest.read(start / "model")["files"]
    assert "not an empty folder" in call(*tune(start, start / "model")).stderr
    assert manifest.read(start / "model")["files"] == hashes
    bad = write(tmp_path / "bad.jsonl", [record("Kim"), {"text": "Go.", "events": [{}]}])
    done = call(*tune(start, tmp_path / "new", "--file", bad))
    assert (done.returncode, "bad.jsonl, line 2" in done.stderr) == (2, True)
    assert "without --file" in call(*tune(start, tmp_path / "new", "--pieces", "9")).stderr
    assert not (tmp_path / "new").exists()


def test_a_pickle_in_a_released_models_folder_is_never_opened(start, tmp_path):
    class Marker:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    folder = shutil.copytree(start / "model", tmp_path / "old")
    (folder / export.CHECKPOINT).unlink()
    (folder / "checkpoint.pt").write_bytes(pickle.dumps(Marker()))
    exact, from_graphs = (export.load(each)[0].state_dict() for each in (start / "model", folder))
    torch.testing.assert_close(from_graphs, exact, atol=0.02, rtol=0)
    assert not (tmp_path / "ran").exists()


def test_rehearsal_pulls_every_head_back_to_the_old_model(start):
    new, old = (export.load(start / "model")[0] for _ in range(2))
    batch = [inputs.sentence("kim ran to bed".split(), old.pieces, old.lexicon)]
    assert rehearsal.loss(new, old, batch).item() == pytest.approx(0, abs=1e-4)
    for part in (new.encoder.layers[1].up, new.tagger.inner, new.frames.inner, new.roles.pairs):
        with torch.no_grad():
            change = 3 * torch.randn_like(part.weight)
            part.weight += change
        drift = rehearsal.loss(new, old, batch)
        assert (torch.autograd.grad(drift, part.weight)[0] * change).sum() > 0
        with torch.no_grad():
            part.weight -= change


def test_a_rejected_frame_is_the_only_one_pushed_down(start, reader, tmp_path):
    text = "Kim ran ."
    event = {"frame": None, "not_frame": "Self_motion", "trigger": span(text, "ran")}
    file = write(tmp_path / "a.jsonl", [{"text": text, "events": [event], "complete": []}])
    network = export.load(start / "model")[0]
    (example,) = labelled.read([file], network.lexicon, None)
    found = losses(network, [target(example, network.pieces, network.lexicon, own=True)])
    assert [name for name, (_, count) in found.items() if count] == ["not_frame"]
    logits = []
    network.frames.register_forward_hook(lambda *given: logits.append(given[-1]))
    loss = weighted(losses(network, [target(example, network.pieces, network.lexicon, own=True)]))
    (gradient,) = torch.autograd.grad(loss, logits)
    assert (gradient[0] > 0).nonzero().flatten().tolist() == [
        network.lexicon.frame_ids["Self_motion"]
    ]


def test_the_loss_is_computed_wholly_on_the_networks_device(start):
    """PyTorch's "meta" device stands in for a GPU: it too refuses to mix with the CPU's tensors."""
    network = export.load(start / "model")[0].to("meta")
    example = labelled.read([start / "own.jsonl"], network.lexicon, None)[0]
    with torch.device("meta"):
        loss = weighted(losses(network, [target(example, network.pieces, network.lexicon)]))
    assert loss.is_meta
    assert loop.best_device().type == ("cuda" if torch.cuda.is_available() else "cpu")


def test_a_long_sentence_is_cut_into_windows_that_stay_on_one_side(reader, tmp_path):
    texts = [f"{n} " + "and then a cup " * 60 for n in range(4)]
    own = [{"text": each, "objects": [span(each, "cup") | {"use": "none"}]} for each in texts]
    examples = labelled.read([write(tmp_path / "a.jsonl", own)], reader.load().lexicon, None)
    train, held = own_run.split(examples, reader.load(), Tuning(hold_back=0.5))
    assert len(train) == len(held) > 4
    assert max(len(each.text.split()) for each in train) < 96
    assert {each.where for each in train}.isdisjoint(each.where for each in held)


def test_a_corpus_trains_and_is_scored_on_its_reviewed_work_alone(start, path, call, tmp_path):
    assert "only reviewed work counts" in call("evaluate", "--file", path).stderr
    given = corpora.accepted(corpora.NEWS, False, Self_mover="Mary")
    corpora.answer(path, "ann", (corpora.NEWS, "ran", "Self_motion", given))
    report = json.loads(call("evaluate", "--file", path, "--json", "--errors").stdout)
    assert report["frame"]["confusion"] == {"Self_motion": {"Self_motion": 1}}
    assert report["role"]["errors"][0]["where"] == f"{path}, n1, sentence 1"
    options = ["--from", start / "model", "--epochs", "1", "--output", tmp_path / "new"]
    assert "Training on 1 sentences" in call("train", "--file", path, *options).stderr
    assert manifest.read(tmp_path / "new")["data"][-1]["sentences"] == 1
