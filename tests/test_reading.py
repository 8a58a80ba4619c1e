"""What the shipped model must get right, on plain cases of each thing that the docs promise."""

import textwrap

import pytest
from conftest import event_at, slots


def summary(reading):
    def plain(text):
        return " ".join(text.lower().split())

    return (
        [
            (e.frame, e.figurative, [(r.name, plain(r.text)) for r in e.roles])
            for e in reading.events
        ],
        [(each.lemma, each.use) for each in reading.objects],
    )


@pytest.mark.parametrize(
    ("text", "trigger", "frame", "expected"),
    [
        ("Mary ran to the shed.", "ran", "Self_motion", {"mover": "Mary", "goal": "to the shed"}),
        (
            "The porter carried the suitcases from the taxi to the lobby.",
            "carried",
            "Bringing",
            {
                "agent": "The porter",
                "mover": "the suitcases",
                "source": "from the taxi",
                "goal": "to the lobby",
            },
        ),
        (
            "Yesterday the hikers walked nine miles to find water.",
            "walked",
            "Self_motion",
            {
                "time": "Yesterday",
                "mover": "the hikers",
                "distance": "nine miles",
                "purpose": "to find water",
            },
        ),
        (
            "uh robot put the mug on the shelf",
            "put",
            "Placing",
            {"mover": "the mug", "goal": "on the shelf"},
        ),
        (
            "Driver exited vehicle and fled on foot.",
            "exited",
            "Departing",
            {"mover": "Driver", "source": "vehicle"},
        ),
        (
            "Troops Withdraw From Border Town",
            "Withdraw",
            "Quitting_a_place",
            {"mover": "Troops", "source": "From Border Town"},
        ),
    ],
)
def test_frames_and_slots(reader, text, trigger, frame, expected):
    event = event_at(reader.read(text), trigger)
    assert (event.frame, slots(event)) == (frame, expected)


def test_triggers_of_several_words(reader):
    (apart,) = reader.read("pick it up").events
    assert (apart.trigger.text, apart.particle.text, apart.lexical_unit) == (
        "pick",
        "up",
        "pick up.v",
    )
    assert slots(apart) == {"mover": "it"}
    (together,) = reader.read("She picked up the box.").events
    assert (together.trigger.text, together.particle) == ("picked up", None)
    assert (together.frame, together.lexical_unit) == (apart.frame, "pick up.v")


def test_going_to_as_a_future_is_no_motion(reader):
    assert not reader.read("We are going to eat soup.").events
    assert slots(event_at(reader.read("We are going to the market."), "going"))["goal"]


def test_a_relative_pronoun_and_its_antecedent_share_a_role(reader):
    event = event_at(reader.read("The man who walked into the bank was tall."), "walked")
    assert [role.text for role in event.roles if role.slot == "mover"] == ["The man", "who"]


@pytest.mark.parametrize(
    ("text", "trigger", "figurative", "negated", "modality"),
    [
        ("The ladder fell into the pond.", "fell", False, False, "actual"),
        ("The country fell into recession.", "fell", True, False, "actual"),
        ("The driver never left the depot.", "left", False, True, "actual"),
        ("Do not enter the tunnel.", "enter", False, True, "ordered"),
        ("They will fly to Oslo tomorrow.", "fly", False, False, "future"),
        ("She is going to drive to Perth.", "drive", False, False, "future"),
        ("Rents might climb again.", "climb", True, False, "possible"),
    ],
)
def test_literal_and_happened(reader, text, trigger, figurative, negated, modality):
    event = event_at(reader.read(text), trigger)
    assert (event.figurative, event.negated, event.modality) == (figurative, negated, modality)


def test_other_frames(all_frames):
    event = event_at(all_frames.read("Ana bought a house from her uncle."), "bought")
    assert (event.frame, event.figurative) == ("Commerce_buy", None)
    assert [(role.name, role.slot, role.text) for role in event.roles] == [
        ("Buyer", None, "Ana"),
        ("Goods", None, "a house"),
        ("Seller", None, "from her uncle"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She sliced the bread with a knife.", [("knife", "used", True)]),
        ("Go and fetch the fire extinguisher.", [("fire extinguisher", "anticipated", True)]),
        ("He sold his old guitars.", [("guitar", "none", None)]),
        ("She used a shoe as a doorstop.", [("shoe", "used", False)]),
        ("Patience is the key to success.", []),
        ("Her car insurance went up.", []),
        # No training sentence labels this object.
        ("He shot the deer with a rifle.", [("rifle", "used", True)]),
    ],
)
def test_object_use(reader, text, expected):
    found = [(each.lemma, each.use, each.typical_use) for each in reader.read(text).objects]
    assert found[:1] == expected


@pytest.mark.parametrize(
    "change",
    [str.upper, str.lower, lambda text: text.replace(" ", "   "), lambda t: textwrap.fill(t, 25)],
)
def test_case_spacing_and_wrapping_change_nothing(reader, change):
    text = "Dr. Lee drove from Leeds to York in a van. She carried the ladder up the hill."
    assert summary(reader.read(text))[0]
    assert summary(reader.read(change(text))) == summary(reader.read(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \r\n\t",
        "?!… 😀",
        "12 345",
        "A fine blue morning.",
        "Die Katze ist gestern in den Garten gelaufen und hat die Maus gefangen.",
        "Nous sommes allés à la gare pour prendre le train du soir.",
        "El perro corrió hacia el parque con una pelota en la boca.",
        "Мы поехали в Москву на поезде.",
        "我们昨天坐火车去了北京。",
    ],
)
def test_empty_verbless_and_foreign_text_reads_as_nothing(reader, text):
    assert summary(reader.read(text)) == ([], [])


@pytest.mark.parametrize(
    ("text", "stated", "implied"),
    [
        ("She finished the cigarette.", "Activity_finish", "Ingestion"),
        ("Mary ran to the shed and got a knife.", "Getting", "Cutting"),
        ("Mary bought a knife.", "Commerce_buy", "Cutting"),
        ("He sold the knife.", "Commerce_sell", None),
        ("She used a shoe as a doorstop.", "Using", None),
    ],
)
def test_stated_and_implied_actions(reader, all_frames, text, stated, implied):
    mention = reader.read(text).objects[0]
    assert (mention.stated_action, mention.implied_action) == (stated, implied)
    assert all_frames.read(text).objects[0] == mention
