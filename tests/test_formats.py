import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wherewithal import Event, Failure, InputError, Mention, Reading, Role, Span
from wherewithal.decoding import decode, lines
from wherewithal.formats import display, output, sources

TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@given(TEXTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_always_decodes_to_itself(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["é", "£5", "Zoë’s “van” left.", "plain " * 50_000 + "café"])
def test_windows_1252_decodes_however_short_or_late_its_accent(text):
    assert decode(text.encode("cp1252")) == text


def test_binary_is_refused():
    with pytest.raises(InputError, match="not text"):
        decode(b"PK\x03\x04\x00\x00\x81\x8d")


def test_a_line_past_the_limit_is_skipped_whole():
    stream = io.BufferedReader(io.BytesIO(b"one\n" + b"x" * 50 + b"\ntwo"))
    assert list(lines(stream, 10)) == [b"one\n", None, b"two"]


def test_a_huge_file_is_refused_without_being_read_whole(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2**34)
    (entry,) = sources.entries(tmp_path / "huge.txt")
    assert isinstance(entry.item, Failure)
    assert "limit of 10,000,000" in entry.item.error


def test_an_interrupted_run_leaves_the_old_output(tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), output.replacing([path]) as (draft,):
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.jsonl", "old")]


def test_people_see_the_sentence_with_its_spans_and_no_control_codes():
    text = "Hello. Don't pick the\nmug up \x1b[2J"
    event = Event(
        frame="Removing",
        lexical_unit="pick up.v",
        confidence=0.9,
        trigger=Span("pick", 13, 17),
        particle=Span("up", 26, 28),
        figurative=False,
        negated=True,
        modality="ordered",
        roles=(Role("Theme", "mover", "the\nmug", 18, 25),),
    )
    mug = Mention(
        text="mug", start=22, end=25, lemma="mug", use="none", confidence=0.75, typical_use=None
    )
    reading = Reading(id=3, text=text, events=(event,), objects=(mug,))
    assert display.reading(reading, display.Painter(False)).strip().splitlines() == [
        "== 3",
        "Don't *pick* the {mug} *up* \ufffd[2J",
        "  Removing  literal, negated, ordered  (0.90)",
        "    *pick* [mover: the mug] *up*",
        "  mug  none  (0.75)",
    ]
