import json

import pytest
import tiny_papers
import torch
from hypothesis import given
from hypothesis import strategies as st

from wherewithal.errors import DataError
from wherewithal.papers.use import additions, baselines, splitting
from wherewithal.papers.use.additions import Case
from wherewithal.papers.use.classifier import UseClassifier
from wherewithal.papers.use.settings import TEMPLATE, VARIANTS, Settings
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example, LabelledObject


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    return {k: tiny_papers.write_model(folder / k, k) for k in ("masked", "causal", "translator")}


def example(text, *things, use="used"):
    spans = (tuple(tiny_papers.span(text, each).values()) for each in things)
    return Example(text=text, objects=tuple(LabelledObject(span=each, use=use) for each in spans))


def test_the_defaults_are_the_papers():
    own = Settings()
    assert (own.max_length, own.batch_size, own.rate, own.epochs) == (192, 8, 2e-5, 15)


@given(
    st.lists(st.sets(st.sampled_from(tiny_papers.OBJECTS), min_size=1, max_size=2), min_size=20),
    st.integers(0, 9),
)
def test_no_object_and_no_sentence_is_in_two_parts(sentences, seed):
    examples = [
        example(f"No {number} {' and '.join(sorted(things))}", *things)
        for number, things in enumerate(sentences)
    ]
    try:
        parts = splitting.split(examples, seed=seed)
    except DataError:
        return
    for key in (lambda each: each.text, lambda each: each.text[slice(*each.objects[0].span)]):
        train, dev, test = ({key(each) for each in part} for part in parts)
        assert not (train & test or train & dev or dev & test)


def test_a_draw_has_the_papers_shares():
    examples = [example(f"{i} has a thing{i % 90}x", f"thing{i % 90}x") for i in range(900)]
    assert list(map(len, splitting.split(examples, 200))) == [140, 30, 30]


def test_synonyms_and_five_hyponyms_take_the_objects_place_and_number(tmp_path):
    corpora = Corpora(tiny_papers.write_wordnet(tmp_path))
    case = additions.case(example("Two sofas fell.", "sofas", use="none"))
    first, *added = additions.augmented([case], Settings(synonyms=True), corpora, None)
    words = [each.text[slice(*each.span)] for each in added]
    assert (first, len(set(words)), words[0]) == (case, 6, "couches")
    assert set(words[1:]) < set(
        "divans,daybeds,love seats,settees,squabs,benches,ottomans".split(",")
    )
    assert {(each.use, each.frame) for each in added} == {("none", "Supporting")}


def test_only_the_two_smaller_classes_are_translated():
    cases = [Case(f"{n} cups", (2, 6), use, None) for n, use in enumerate(["used"] * 2 + ["none"])]
    cases.append(Case("a tea pot", (2, 9), "anticipated", None))
    answers = {"2 cups": "one Cup fell", "a tea pot": "a kettle"}
    made = additions.augmented(
        cases, Settings(back_translation=True), None, lambda texts: [answers[t] for t in texts]
    )
    assert made[4:] == [
        Case("one Cup fell", (4, 7), "none", None),
        Case("a kettle", None, "anticipated", None),
    ]


def test_the_objects_tokens_are_averaged_and_only_exemplars_are_cut(hub):
    model = UseClassifier(hub["masked"], 16, {"Sleep": "lee slept . " * 20}).eval()
    tokens = model.tokens(Case("kim used the teapot", (13, 19), None, "Sleep"))
    pieces = model.tokenizer.convert_ids_to_tokens(tokens.ids)
    assert (len(pieces), pieces[4:8], tokens.places) == (
        16,
        ["tea", "##pot", "[SEP]", "lee"],
        [4, 5],
    )
    vanished = model.tokens(Case("kim used a", None, None, None))
    with torch.no_grad():
        long, short = (model.encoder(torch.tensor([e.ids]))[0][0] for e in (tokens, vanished))
        wanted = model.head(torch.stack([long[4:6].mean(0), short[0]]))
        torch.testing.assert_close(model([tokens, vanished]), wanted, atol=1e-4, rtol=0)
    far = model.tokens(Case("the " * 50 + "cup", (200, 203), None, "Sleep"))
    assert model.tokenizer.convert_ids_to_tokens(far.ids[far.places[0]]) == "cup"


@pytest.mark.parametrize("kind", ["causal", "translator"])
def test_prompting_follows_the_two_questions(hub, kind):
    prompter = baselines.Prompter(hub[kind])
    tokenizer, model = prompter._tokenizer, prompter._model
    mentions = [example(f"kim {'a ' * n}{o}", o) for n, o in enumerate(tiny_papers.OBJECTS)]

    def yes(mention, claim):
        ids = torch.tensor([tokenizer(baselines.prompt(mention, TEMPLATE, claim)).input_ids])
        start = {"decoder_input_ids": torch.tensor([[0]])} if kind == "translator" else {}
        logits = model(ids, **start).logits[0, -1]
        return logits[tiny_papers.WORDS.index("yes")] > logits[tiny_papers.WORDS.index("no")]

    later = "will be used in the future"
    assert prompter.uses(mentions, TEMPLATE) == [
        "used" if yes(each, "has been used") else "anticipated" if yes(each, later) else "none"
        for each in mentions
    ]
    assert baselines.prompt(mentions[0], TEMPLATE, later) == (
        'Suppose kim cup. Can we infer that "The cup will be used in the future"? Yes, or no?'
    )


def test_a_trained_model_gets_unseen_objects_right_and_is_kept(hub, call, tmp_path):
    file = tiny_papers.write(tmp_path / "uses.jsonl", tiny_papers.use_records())
    command = ["papers", "use", "--file", file, "--output", tmp_path / "out", "--json"]
    command += ["--encoder", hub["masked"], "--rate", "3e-3", "--seeds", "1"]
    done = call(*command)
    assert json.loads(done.stdout)["base"]["figures"]["accuracy"] == 100, done.stderr
    assert "already holds" in call(*command).stderr
    assert "not an empty folder" in call(*command, "--epochs", "2").stderr
    assert "other data" in call(*command, "--split-seed", "2").stderr
    model, test = tmp_path / "out" / "base-1", tmp_path / "out" / "test.jsonl"
    assert {each.suffix for each in model.iterdir()} == {".json", ".safetensors"}
    scored = json.loads(call("evaluate", "--model", model, "--file", test, "--json").stdout)
    assert scored["use"]["figures"]["f1"] == 100


def test_one_command_gives_both_tables(hub, call, tiny, tmp_path):
    file = tiny_papers.write(tmp_path / "uses.jsonl", tiny_papers.use_records()[::2])
    command = ["papers", "use", "--tables", "--file", file, "--output", tmp_path / "out"]
    command += ["--encoder", hub["masked"], "--epochs", "1", "--seeds", "2", "--data-dir", tiny]
    command += ["--prompt", hub["causal"], "--translator", hub["translator"], "--back-translator"]
    assert "no translator" in call(*command, hub["causal"]).stderr
    done = call(*command, hub["translator"])
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in done.stdout.splitlines()]
    names = ["random", hub["causal"], *VARIANTS, "wherewithal"]
    assert [row[:2] for row in rows if len(row) == 6][2:] == [
        [name, "1" if name in (hub["causal"], "wherewithal") else "2"] for name in names
    ], done.stderr
    assert [row[0] for row in rows if len(row) == 10][2:] == names
    full = json.loads((tmp_path / "out" / "full-2" / "method.json").read_text())
    assert full["sentences"] > full["mentions"]
