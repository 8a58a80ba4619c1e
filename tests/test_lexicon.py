import pytest

from wherewithal.lexicon import slots
from wherewithal.lexicon.motion import MOTION_FRAMES


@pytest.fixture(scope="module")
def lexicon(reader):
    return reader.load().lexicon


def units(lexicon, text, first, last):
    return {
        (each.lexical_unit, each.frame) for each in lexicon.candidates(text.split(), first, last)
    }


def test_it_has_all_of_framenet_and_the_motion_frames(lexicon):
    assert len(lexicon.frames) == 1221
    assert len(MOTION_FRAMES & set(lexicon.frames)) == 79


def test_every_role_with_a_slot_belongs_to_a_motion_frame(lexicon):
    roles = lexicon.tables["roles"]
    assert set(slots._SLOTS) <= {role for frame in MOTION_FRAMES for role in roles[frame]}
    assert all(role in roles[frame] for frame, role in slots._BY_FRAME)


@pytest.mark.parametrize(
    ("frame", "unit", "role", "slot"),
    [
        ("Travel", "trip.n", "Traveler", "mover"),
        ("Operate_vehicle", "drive.v", "Driver", "mover"),
        ("Operate_vehicle", "drive.v", "Vehicle", "vehicle"),
        ("Vehicle_landing", "land.v", "Vehicle", "mover"),
        ("Placing", "put.v", "Agent", "agent"),
        ("Cotheme", "follow.v", "Theme", "mover"),
        ("Cotheme", "lead.v", "Theme", "agent"),
        ("Cotheme", "lead.v", "Cotheme", "mover"),
        ("Motion", "go.v", "Frequency", None),
    ],
)
def test_slots(frame, unit, role, slot):
    assert slots.slot(frame, unit, role) == slot


def test_inflected_and_separated_triggers_find_their_units(lexicon):
    assert ("run.v", "Self_motion") in units(lexicon, "she ran", 1, 1)
    assert ("pick up.v", "Removing") in units(lexicon, "picked the box up", 0, 0)
    assert ("pick up.v", "Removing") not in units(lexicon, "picked the box", 0, 0)
    assert {unit for unit, _ in units(lexicon, "they set off early", 1, 2)} == {"set off.v"}
    assert not units(lexicon, "zorbled", 0, 0)


@pytest.mark.parametrize(
    ("noun", "lemma"),
    [
        ("knives", "knife"),
        ("batteries", "battery"),
        ("boxes", "box"),
        ("shoes", "shoe"),
        ("stairs", "stairs"),
        ("pliers", "pliers"),
        ("bus", "bus"),
        ("smartwatches", "smartwatch"),
    ],
)
def test_singular(lexicon, noun, lemma):
    assert lexicon.singular(noun) == lemma


@pytest.mark.parametrize(
    ("words", "unit"),
    [("picked up", "pick up.v"), ("hoped", "hope.v"), ("hopped", "hop.v"), ("went", "go.v")],
)
def test_unit_names(lexicon, words, unit):
    assert lexicon.unit_name(words.split(), "v") == unit
