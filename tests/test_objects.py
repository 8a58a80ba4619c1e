"""The object lexicon, predictions for what it lacks, and a user's overrides."""

import pickle

import pytest
from conftest import run

from wherewithal import Function, Grounder, InputError, Reader
from wherewithal.lexicon import jobs, names, objects
from wherewithal.lexicon.objects import FUNCTION_FRAMES

CONTAIN = Function("contain.01", "ARG0")
OVERRIDES = """\
version: 1
objects:
  wheelchair:
    cannot: carry people
  Zorb_Gripper:
    functions: [pry, "cut.01 ARG3"]
    frame: cutting
    also: the claw
  zorbs mk two:
    like: zorb gripper
  knife:
    frame: Cause_harm
"""


def saved(tmp_path, content=OVERRIDES, encoding="utf-8"):
    (tmp_path / "ours.yaml").write_bytes(content.encode(encoding))
    return tmp_path / "ours.yaml"


def test_every_roleset_and_role_is_in_propbank():
    used = {each for entry in objects.shipped().entries for each in entry.functions}
    assert len(jobs.propbank()) > 11_000
    for function in used | set(jobs.job_of()):
        roles = [f"ARG{number}" for number in jobs.propbank()[function.roleset]]
        assert function.role in (*roles, *jobs.MODIFIERS), function


def test_the_table_is_whole(reader):
    rows = jobs.rows("objects.tsv")
    assert len(rows) == len(objects.shipped().entries) >= 3000
    assert {row[1] for row in rows} == FUNCTION_FRAMES | {"-"}
    assert all(row[-1] for row in rows)
    assert len(FUNCTION_FRAMES & set(reader.load().lexicon.frames)) >= 41
    assert list(reader.load().lexicon.job_ids) == list(jobs.job_of())


def test_every_entry_is_found_under_its_own_name():
    catalogue = objects.shipped()
    assert all(catalogue.find(names.parse(each.name)) is each for each in catalogue.entries)


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Boxes", "box"),
        ("knives", "knife"),
        ("FireExtinguisher", "fire extinguisher"),
        ("FIRE_EXTINGUISHERS", "fire extinguisher"),
        ("the fire-extinguisher", "fire extinguisher"),
        ("TVStand", "tv stand"),
        ("chair_02", "chair"),
        ("bat_(animal)", "bat (animal)"),
        ("bat (baseball)", "baseball bat"),
        ("Bow [weapon]", "bow (weapon)"),
    ],
)
def test_spellings(grounder, spelling, name):
    assert grounder.load().knowledge.entry(spelling).name == name
    result = grounder.functions(spelling)
    assert (result.object, result.source) == (spelling, "lexicon")


def test_an_unknown_object_gets_a_prediction(grounder):
    result = grounder.functions("dented zinc box")
    assert (result.source, result.frame, result.functions[0]) == (
        "predicted",
        "Containing",
        CONTAIN,
    )
    guess = grounder.functions("flurbo")
    assert guess.source == "predicted"
    assert guess.functions


@pytest.mark.parametrize("job", ["cut", "CUT", "cut.01", "cut.01 ARG3", "slice"])
def test_the_reverse(grounder, job):
    found = [each.object for each in grounder.objects_that_can(job)]
    assert {"knife", "scissors"} <= set(found)
    assert "pillow" not in found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_file_adds_and_overrides(grounder, tmp_path, encoding):
    ours = Grounder(lexicon=saved(tmp_path, OVERRIDES.replace("\n", "\r\n"), encoding))
    for label in ("zorb grippers", "ZorbsMkTwo"):
        added = ours.functions(label)
        assert (added.source, added.frame) == ("user", "Cutting")
        assert [each.roleset for each in added.functions] == ["pry.01", "cut.01"]
    assert ours.functions("claw").frame == "Cutting"
    for user, expected in ((grounder, True), (ours, False)):
        carriers = [each.object for each in user.objects_that_can("carry people")]
        assert ("wheelchair" in carriers) == expected


def test_a_users_word_outranks_the_model_in_every_command(grounder, tmp_path):
    path = saved(tmp_path)
    ours = pickle.loads(pickle.dumps(Grounder(lexicon=path)))
    order, scene = "Find something to transport the patient in.", ["wheelchair", "mop"]
    assert grounder.ground(order, scene).needs[0].status == "found"
    assert ours.ground(order, [*scene, "folding wheelchair"]).needs[0].status == "none"
    (match,) = ours.ground("Find something to pry the lid off.", ["zorb gripper"]).needs[0].matches
    assert match.reason == "zorb gripper is ARGM-MNR of pry.01 in your lexicon"
    (knife,) = Reader(lexicon=path).read("She sliced it with a knife.").objects
    assert knife.implied_action == "Cause_harm"
    assert run("functions", "--json", "knife", "--lexicon", path).records[0]["source"] == "user"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "line 1: the file is empty"),
        ("objects: {}", "line 1: the file must say `version: 1`"),
        ("version: 2", "line 1: this release reads only version 1"),
        ("version: 1\nobjects: [a]", "line 2: expected lines of"),
        (
            "version: 1\nobjects:\n a:\n  canot: cut",
            "line 4: unknown field 'canot'. Expected cannot",
        ),
        ("version: 1\nobjects:\n a:\n  can:\n  - cut\n  - cutt", "line 6: 'cutt' is no job"),
        ("version: 1\nobjects:\n a:\n  can: cut.01 ARG7", "line 4: After cut.01, give one of"),
        ("version: 1\nobjects:\n a:\n  frame: Flying", "line 4: the frame is none, or one of"),
        ("version: 1\nobjects:\n a:\n  like: flurbo", "line 4: neither the lexicon"),
        ("version: 1\nobjects:\n a: {can: cut, cannot: slice}", "line 3: a both can and cannot"),
        ("version: 1\nobjects:\n cup: {}\n Cups: {}", "line 4: cup is given twice"),
        ("version: 1\nobjects:\n\ta: {}", "line 3: not valid YAML"),
    ],
)
def test_a_mistake_is_named_by_line(tmp_path, content, cause):
    with pytest.raises(InputError) as caught:
        Grounder(lexicon=saved(tmp_path, content))
    assert f"ours.yaml, {cause}" in str(caught.value)
