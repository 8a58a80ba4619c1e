import json

import pytest
import tiny_papers
import torch
import transformers

from wherewithal.evaluation.cloze import Question
from wherewithal.papers.cloze import analysis, functions
from wherewithal.papers.cloze.masked import MaskedChooser


@pytest.fixture(scope="module")
def mlm(tmp_path_factory):
    return tiny_papers.write_model(tmp_path_factory.mktemp("mlm"), "masked")


def question(text, answer, document="a"):
    own = {"function": None, "document": document, "where": ""}
    return Question(text=text, choices=(answer, "cup"), answer=answer, **own)


def test_scores_follow_the_formula_of_section_4(mlm):
    model = transformers.AutoModelForMaskedLM.from_pretrained(mlm).eval()

    def chance(sentence, piece):
        ids = [tiny_papers.WORDS.index(each) for each in f"[CLS] {sentence} [SEP]".split()]
        logits = model(torch.tensor([ids])).logits[0, ids.index(4)]
        return logits.log_softmax(-1)[tiny_papers.WORDS.index(piece)].item()

    pieces = [("[MASK]", "tea"), ("tea [MASK]", "##pot"), ("tea ##pot [MASK]", "##s")]
    chooser = MaskedChooser(mlm)
    chooser.log_scores("the [MASK] slept", ["cup"])
    assert chooser.log_scores("kim used [MASK] .", ["cup", "teapots"]) == pytest.approx(
        {
            "cup": chance("kim used [MASK] .", "cup"),
            "teapots": sum(chance(f"kim used {so_far} .", piece) for so_far, piece in pieces) / 3,
        },
        abs=1e-4,
    )
    ids = torch.tensor([[2, tiny_papers.WORDS.index("cup"), 3]])
    second_to_last = model(ids, output_hidden_states=True).hidden_states[1][0].mean(0)
    torch.testing.assert_close(chooser.vectors(["teapots", "cup"])[1], second_to_last)


def test_cloze_takes_a_masked_model_and_a_long_sentence(mlm, call):
    text = "the " * 600 + "[MASK] ."
    done = call("cloze", text, "--choices", "cup,tea pot", "--mlm", mlm, "--json")
    result = json.loads(done.stdout)
    assert result["choice"] == max(result["scores"], key=result["scores"].get)
    assert sum(result["scores"].values()) == pytest.approx(1, abs=1e-3)
    assert call("cloze", "no blank", "--choices", "cup", "--mlm", mlm).returncode == 1


def test_wrong_answers_go_by_rank_among_objects_of_another_function():
    table = {"pan": ["cook.01 ARG2"], "pot": ["hold.01 ARG0", "cook.01 ARG2"]}
    table |= {each: ["other.01 ARG1"] for each in ("hat", "van", "axe", "cup")}
    known = functions.vocabulary([question("a [MASK]", "pan")], table)
    angles = torch.tensor([0, 0.1, 0.9, 0.2, 0.5, 2])
    lengths = torch.tensor([[1], [1], [1], [50], [1], [1]])
    sets = analysis.by_distance(known, torch.stack([angles.cos(), angles.sin()], 1) * lengths)
    assert {name: own[0].choices[1:] for name, own in sets.items()} == {
        "ranks 1 and 2": ("van", "axe"),
        "ranks 1 and 3": ("van", "hat"),
        "ranks 2 and 3": ("axe", "hat"),
    }


def test_an_answer_with_several_functions_takes_the_one_that_its_sentence_shares():
    table = {"pot": ["hold.01 ARG0", "cook.01 ARG2"], "pan": ["cook.01 ARG2"]}
    asked = [question("a [MASK]", "pot"), question("a [MASK]", "pan"), question("[MASK]", "knife")]
    found = [each.function for each in functions.vocabulary(asked, table).questions]
    assert found[:2] == ["cook.01 ARG2"] * 2
    assert found[2].startswith("cut.")


def test_accuracy_by_function_role_and_document(mlm, call, tmp_path):
    cut, sit = "Slice the bread with the [MASK].", "Sit down on the [MASK]."
    (tmp_path / "one.txt").write_text(
        f"{cut} ||| knife, chair ||| knife\n{sit} ||| knife, chair ||| chair\n"
    )
    (tmp_path / "two.txt").write_text(
        f"{cut} ||| knife, pillow ||| knife\n{sit} ||| mop, sofa ||| mop\n"
    )
    (tmp_path / "f.csv").write_text(
        f"Object,Sense,Role\nknife,cut.01,ARG3\n{sit},sit.01,ARG2\n", encoding="utf-8-sig"
    )
    files = ["--file", tmp_path / "one.txt", "--file", tmp_path / "two.txt"]
    command = [
        "papers",
        "cloze",
        *files,
        "--mlm",
        mlm,
        "--functions",
        tmp_path / "f.csv",
        "--ranks",
    ]
    report = json.loads(call(*command, "--json").stdout)
    ours = report["wherewithal"]["as written"]
    assert (ours["accuracy"], ours["range"]) == (75, 50)
    assert ours["function"]["cut.01 ARG3"] == {"cases": 2, "accuracy": 100}
    assert ours["role"]["ARG2"] == {"cases": 2, "accuracy": 50}
    assert "| ranks 1 and 2 " in call(*command, "--plot", tmp_path / "3.svg").stdout
    assert "ARG3" in (tmp_path / "3.svg").read_text()
    scored = json.loads(call("evaluate", *files, "--mlm", mlm, "--json").stdout)["cloze"]
    assert scored["figures"]["accuracy"] == report[mlm]["as written"]["accuracy"]
    (tmp_path / "two.txt").write_text(f"\n{cut} ||| knife, mop ||| saw\n")
    assert "two.txt, line 2: The answer 'saw'" in call("evaluate", *files).stderr
