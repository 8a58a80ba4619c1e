import json
import subprocess

import pytest
from conftest import COMMAND, run
from hypothesis import given
from hypothesis import strategies as st

from wherewithal import Function, InputError
from wherewithal.grounding import qualifiers
from wherewithal.grounding.scene import scene

LABELS = ["box", "Mug", "knife", "ladder", "sofa", "flurbo", "wicker_basket", "torch", "café chair"]
ORDERS = [
    "Find something to cut the tape, but not the knife.",
    "uh put the red mug 😀 on the couch",
    "It's too dark.",
    "and " * 200 + "bring the ladder",
    "",
]


def labels(need):
    return [match.label for match in need.matches]


def test_figure_1(grounder):
    text = "Check the room for anything containing explosives."
    (need,) = grounder.ground(text, ["table", "box", "stool"]).needs
    assert (need.phrase.text, need.status) == ("anything containing explosives", "found")
    assert need.function == Function("contain.01", "ARG0")
    assert [(each.label, each.index) for each in need.matches] == [("box", 1)]
    assert need.matches[0].reason.startswith("box is ARG0 of contain.01")


@pytest.mark.parametrize(
    ("text", "objects", "expected"),
    [
        ("Go to the sofa.", ["bed", "couch", "tv"], ["couch"]),
        ("Fetch some fruit.", ["Apple", "Sponge", "Knife"], ["Apple"]),
        ("Get me something to write with.", ["stapler", "pencil", "mug"], ["pencil"]),
        ("I'm thirsty.", ["towel", "water bottle", "lamp"], ["water bottle"]),
        ("Scan the second floor.", ["stairs", "sofa", "mug"], ["stairs"]),
        ("rover um grab the spoon no wait the fork", ["spoon", "fork"], ["fork"]),
        ("Find something to hold the soup.", ["colander", "bowl"], ["bowl"]),
        ("Find something to dig with.", ["pillow", "kettle", "book"], []),
        ("Bring the hammer.", ["screwdriver", "saw"], []),
        ("Bring the hammer.", [], []),
    ],
)
def test_needs(grounder, text, objects, expected):
    (need,) = grounder.ground(text, objects).needs
    assert (labels(need), need.status) == (expected, "found" if expected else "none")


def test_several_needs_are_tied_to_events_and_slots(grounder):
    result = grounder.ground("Put the book on the shelf.", ["shelf", "book"])
    assert [(labels(n), result.events[n.event].frame, n.slot) for n in result.needs] == [
        (["book"], "Placing", "mover"),
        (["shelf"], "Placing", "goal"),
    ]


def test_objects_with_one_label_keep_their_ids(grounder):
    mugs = [{"label": "mug", "id": "a", "score": 0.6}, {"label": "mug", "id": "b", "score": 0.9}]
    (the,), (a,) = (grounder.ground(f"Bring {word} mug.", mugs).needs for word in ("the", "a"))
    assert [(each.id, each.index) for each in the.matches] == [("b", 1), ("a", 0)]
    assert (the.status, a.status) == ("ambiguous", "found")


def test_a_forbidden_object_is_avoided(grounder):
    result = grounder.ground("Find something to cut with, not the knife.", ["knife", "scissors"])
    assert ([each.label for each in result.avoid], labels(result.needs[0])) == (
        ["knife"],
        ["scissors"],
    )


@pytest.mark.parametrize(
    ("attributes", "status", "unverified"),
    [
        ({"color": "red"}, "found", ()),
        (["blue"], "none", ()),
        (["large"], "ambiguous", ("red",)),
        (None, "ambiguous", ("red",)),
    ],
)
def test_a_colour_is_checked(grounder, attributes, status, unverified):
    (need,) = grounder.ground(
        "Bring the red mug.", [{"label": "mug", "attributes": attributes}]
    ).needs
    assert (need.status, need.unverified) == (status, unverified)


@pytest.mark.parametrize(
    ("qualifier", "item", "verdict"),
    [
        ("grey", {"attributes": ["GRAY"]}, True),
        ("big", {"attributes": {"size": "small"}}, False),
        ("big red", {"attributes": "red"}, None),
        ("big red", {"attributes": "blue, large"}, False),
        ("red or blue", {"attributes": ["blue"]}, True),
        ("dark red", {"attributes": ["red"]}, None),
        ("red", {"label": "blue mug"}, False),
        ("chipped", {"attributes": {"chipped": True}}, True),
        ("chipped", {"attributes": {"chipped": False}}, False),
        ("next to the red box", {"attributes": ["blue"]}, None),
        ("on the left", {"box": [0, 0, 10, 10]}, True),
        ("on the right", {"box": [0, 0, 10, 10]}, False),
        ("left of the sink", {"box": [0, 0, 10, 10]}, None),
        ("on the left", {}, None),
    ],
)
def test_qualifiers(qualifier, item, verdict):
    seen = scene([{"label": "mug"} | item, {"label": "mug", "box": [50, 0, 60, 10]}])
    assert qualifiers.holds(qualifier, seen[0], qualifiers.extent(seen)) is verdict


@given(
    st.sampled_from(ORDERS) | st.text(max_size=40), st.lists(st.sampled_from(LABELS), max_size=50)
)
def test_what_always_holds(grounder, text, objects):
    result = grounder.ground(text, objects)
    for need in result.needs:
        assert (need.status == "none") == (not need.matches)
        assert not need.unverified or need.status == "ambiguous"
        assert not need.phrase or text[need.phrase.start : need.phrase.end] == need.phrase.text
        assert need.event is None or need.event < len(result.events)
        assert list(need.matches) == sorted(need.matches, key=lambda each: -each.score)
        for match in need.matches:
            assert objects[match.index] == match.label
            assert match.index not in [each.index for each in result.avoid]


@given(st.lists(st.sampled_from(LABELS), max_size=50))
def test_a_score_stands_alone(grounder, others):
    def score(objects):
        (need,) = grounder.ground("Find something to climb.", objects).needs
        return next(each.score for each in need.matches if each.label == "ladder")

    assert score([*others, "ladder"]) == score(["ladder"])


def test_an_empty_instruction_needs_nothing(grounder):
    assert grounder.ground(" ", ["mug"]).needs == ()


@pytest.mark.parametrize(
    ("objects", "cause"),
    [
        ("mug, cup", "must be a list"),
        (["mug", ""], r"objects\[1\]: The label '' has no word"),
        (["41"], "not a class id"),
        ([{"name": "mug"}], 'no "label" field'),
        ([{"label": "mug", "box": [1, 2]}], "four numbers"),
        (["mug"] * 10_001, "limit is 10,000"),
    ],
)
def test_a_bad_scene_names_the_cause(grounder, objects, cause):
    with pytest.raises(InputError, match=cause):
        grounder.ground("Bring the mug.", objects)


def test_cloze(grounder):
    text = "The pan is in flames, so grab the [MASK]!"
    result = grounder.cloze(text, ["sofa", "fire extinguisher", "comb"])
    assert result.choice == "fire extinguisher"
    assert sum(result.scores.values()) == pytest.approx(1, abs=1e-3)
    assert grounder.cloze(text, ["comb", "fire extinguisher", "sofa"]).scores == result.scores


def test_cloze_takes_the_papers_lines_and_each_bad_one_fails_alone():
    lines = [
        "Sit on the [MASK]. ||| fork, chair ||| chair",
        "No blank ||| a, b",
        "[MASK] [MASK] ||| a",
        "[MASK]",
    ]
    done = run("cloze", "--json", stdin="\n".join(lines).encode())
    assert (done.returncode, done.records[0]["choice"]) == (1, "chair")
    assert [each["error"].partition(": ")[2] for each in done.records[1:]] == [
        "The sentence needs exactly one [MASK], and has 0.",
        "The sentence needs exactly one [MASK], and has 2.",
        "There are no choices. Give at least one.",
    ]


def test_one_process_answers_each_record_at_once(grounder):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "ground", "--json"], text=True, **pipes) as process:
        for seen in ({"objects": ["mug"]}, {"detections": [{"name": "mug", "confidence": 0.8}]}):
            record = {"id": 5, "instruction": "Bring the mug."} | seen
            print(json.dumps(record), file=process.stdin, flush=True)
            expected = grounder.ground("Bring the mug.", ["mug"], id=5)
            assert json.loads(process.stdout.readline()) == expected.to_dict()
