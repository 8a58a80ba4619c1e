import itertools

import numpy as np
import pytest
import tiny_corpora
import torch
from conftest import event_at, run, slots

from wherewithal import Grounder, Reader
from wherewithal.runtime import inputs, manifest
from wherewithal.training import export
from wherewithal.training.pretrained import from_pretrained


@pytest.fixture(scope="module")
def bert(tiny):
    return tiny_corpora.write_encoder(tiny / "bert")


@pytest.fixture(scope="module")
def shipped():
    return export.load(manifest.SHIPPED)[0]


def train(tiny, output, *options):
    folders = ["--labels", tiny / "labels", "--data-dir", tiny]
    return run("train", "--output", output, "--frozen-layers", "0", *folders, *options)


def test_the_encoder_equals_transformers(tiny, bert, shipped):
    network = from_pretrained(str(tiny / "bert"), shipped.lexicon)
    ids = torch.tensor([[2, 5, 13, 14, 15, 3]])
    with torch.no_grad():
        ours = network.encoder(bert.embeddings.word_embeddings(ids))
        torch.testing.assert_close(ours, bert(ids).last_hidden_state, atol=1e-4, rtol=0)


def test_a_tiny_model_learns_its_data_and_trains_on_from_its_graphs(tiny, bert, tmp_path):
    done = train(
        tiny, tmp_path / "one", "--base", tiny / "bert", "--pieces", "180000", "--rate", "3e-3"
    )
    assert done.returncode == 0, done.stderr
    (tmp_path / "one" / export.CHECKPOINT).unlink()
    done = train(tiny, tmp_path / "two", "--base", tmp_path / "one", "--pieces", "600")
    assert done.returncode == 0, done.stderr

    reading = Reader(tmp_path / "two").read("Kim picked the cup up and ran to bed.")
    picked, ran = event_at(reading, "picked"), event_at(reading, "ran")
    assert (picked.frame, picked.particle.text) == ("Removing", "up")
    assert (slots(ran), ran.figurative, ran.modality) == (
        {"mover": "Kim", "goal": "to bed"},
        True,
        "future",
    )
    assert [(each.text, each.use) for each in reading.objects] == [
        ("cup", "anticipated"),
        ("bed", "none"),
    ]
    grounding = Grounder(tmp_path / "two").ground("a cup , not the bed .", ["bed", "cup"])
    assert (grounding.avoid[0].label, grounding.needs[0].matches[0].label) == ("bed", "cup")
    assert len(manifest.read(tmp_path / "two")["runs"]) == 2

    folders = ["--model", tmp_path / "two", "--labels", tiny / "labels", "--data-dir", tiny]
    assert "FrameNet dev: events 1," in run("evaluate", "--record", *folders).stdout
    assert "| FrameNet dev | events 1," in run("evaluate", "--card", *folders).stdout
    assert "not an empty folder" in train(tiny, tmp_path / "two").stderr


def test_the_shipped_model_loads_back_and_int8_stays_close_to_it(shipped, reader):
    model = reader.load()
    words = "the crew carried a ladder to the roof".split()
    sentence = inputs.sentence(words, model.pieces, model.lexicon)
    (encoded,) = model.encode([sentence])
    with torch.no_grad():
        hidden, tags = shipped(torch.from_numpy(encoded.embedded), torch.tensor([sentence.classes]))
    assert torch.cosine_similarity(hidden, torch.from_numpy(encoded.hidden), -1).min() > 0.99
    assert np.abs(tags[0, sentence.edges].numpy() - encoded.tags).mean() < 0.01


def test_exporting_the_shipped_model_again_changes_no_reading(shipped, all_frames, tmp_path):
    export.save(shipped, tmp_path, {})
    text = "The crew carried a ladder to the roof."
    again = Reader(tmp_path, frames="all").read(text)
    assert [(e.frame, e.roles) for e in again.events] == [
        (e.frame, e.roles) for e in all_frames.read(text).events
    ]
    frozen = [
        manifest.read(each)["files"]["embeddings.npy"] for each in (tmp_path, manifest.SHIPPED)
    ]
    assert frozen[0] == frozen[1]


def test_a_roles_probabilities_sum_to_one_over_all_spans(shipped):
    sentence = inputs.sentence("we kayaked home".split(), shipped.pieces, shipped.lexicon)
    frames = [shipped.lexicon.frame_ids["Operate_vehicle"]]
    with torch.no_grad():
        scores = shipped.roles.score(
            shipped.encoder(torch.from_numpy(shipped.embeddings.of([sentence.pieces]))),
            torch.tensor([0]),
            torch.from_numpy(sentence.boundaries()[None]),
            torch.from_numpy(sentence.mask([(1, 1)])),
            torch.tensor(frames),
            torch.from_numpy(inputs.role_ids(frames, shipped.lexicon)),
        )
    total = scores.absent[0].exp()
    for first, last in itertools.combinations_with_replacement(range(3), 2):
        i, j = sentence.edges[first], sentence.edges[last + 1] - 1
        logits = scores.start[0, :, i] + scores.pair[0, i, j] + scores.end[0, :, j]
        total += (logits - scores.total[0]).exp()
    torch.testing.assert_close(total, torch.ones_like(total), atol=1e-3, rtol=0)
