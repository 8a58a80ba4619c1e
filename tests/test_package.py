"""The wheel, and the docs' examples."""

import re
import shlex
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


def test_the_wheel_is_small_and_reads_without_the_training_packages(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 80e6
    with zipfile.ZipFile(wheel) as archive:
        assert max(each.file_size for each in archive.infolist()) < 45e6
        assert "wherewithal/py.typed" in archive.namelist()
        archive.extractall(tmp_path)
    script = """
import sys
sys.modules.update(dict.fromkeys(["torch", "onnx", "transformers", "safetensors"]))
import wherewithal.cli
print(wherewithal.__file__)
wherewithal.cli.main()
"""

    def call(*arguments):
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    shown = call("read", "Mary ran to the shed.").stdout
    assert shown.startswith(str(tmp_path))
    assert "[mover: Mary] *ran* [goal: to the shed]" in shown
    assert "[train]" in call("train", "--output", "new").stderr


@pytest.mark.parametrize("block", blocks("console"))
def test_console_examples_show_what_the_command_prints(block):
    def without_confidence(text):
        # Rounding in 8 bits differs a little between processors.
        return re.sub(r"\b[01]\.\d+", "", text)

    call, shown = block.split("\n", 1)
    printed = run(*shlex.split(call)[2:]).stdout
    assert without_confidence(printed).split() == without_confidence(shown).split()


@pytest.mark.parametrize("block", blocks("python"))
def test_python_examples_print_what_their_comments_say(block, capsys):
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^ *# (.*)$", block, re.MULTILINE)


def test_the_model_card_is_the_manifests():
    assert run("evaluate", "--card").stdout == (ROOT / "docs" / "model-card.md").read_text("utf-8")
