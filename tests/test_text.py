import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from wherewithal.text import covering, fold, sentences, words

AWKWARD = st.lists(
    st.sampled_from([*"ab .A?\n\r\t\u00ad\u0301\u200b\u2029\x1c\ud800😀", "n't", "Dr. ", "- "])
    | st.characters()
).map("".join)


def cut(text, places):
    return [text[start:end].strip() for start, end in places]


def folded(text):
    return [fold(word) for word in cut(text, words(text))]


@given(AWKWARD)
@example("a\n\x1c")
def test_sentences_hold_every_word_once_and_in_order(text):
    assert [word for place in sentences(text) for word in words(text, *place)] == words(text)


@given(AWKWARD)
def test_words_hold_every_letter_and_digit(text):
    inside = {place for start, end in words(text) for place in range(start, end)}
    assert {place for place, each in enumerate(text) if each.isascii() and each.isalnum()} <= inside


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("John's dog didn’t go.", "John 's dog did n't go ."),
        ("“Go”", "`` go ''"),
        ("ﬂed", "fled"),
        ("trans\u00adport", "transport"),
        ("cafe\u0301", "CAFÉ"),
        ("ＲＡＮ", "ran"),
    ],
)
def test_spellings_of_the_same_words_fold_alike(one, other):
    assert folded(one) == folded(other)


def test_a_word_keeps_its_trailing_accent():
    assert cut("cafe\u0301.", words("cafe\u0301.")) == ["cafe\u0301", "."]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Rao flew to St. Paul.", "She came back."],
        ["Pt. fell approx. 3 ft. from bed.", "Nurse came."],
        ["PT. FELL APPROX. 3 FT. FROM BED.", "NURSE CAME."],
        ["It slid 3 ft.", "Nobody was hurt."],
        ["he left.", "she came."],
    ],
)
def test_abbreviations_do_not_end_a_sentence(expected):
    text = " ".join(expected)
    assert cut(text, sentences(text)) == expected


@given(st.integers(20, 90), st.sampled_from(["\n", "\r\n", "\r", "\n    "]))
def test_wrapping_changes_no_sentence(width, newline):
    text = (
        "On Monday Dr. Amara Okafor drove from Port Harcourt to Lagos with 12 Red Cross nurses. "
        "They unloaded the truck. Then Okafor flew home to New South Wales, which took 2 days."
    )
    wrapped = newline.join(textwrap.wrap(text, width))
    assert [" ".join(each.split()) for each in cut(wrapped, sentences(wrapped))] == cut(
        text, sentences(text)
    )


def test_a_headline_a_bullet_and_a_blank_line_each_end_a_sentence():
    text = (
        "Ferry sinks\nRescue boats reached the wreck within an hour\n- one left\n- two\n\nthe end"
    )
    assert cut(text, sentences(text)) == [line for line in text.splitlines() if line]


def test_a_long_paragraph_splits_as_a_short_one():
    text = "The crew walked to the pier. " * 500
    assert cut(text, sentences(text)) == ["The crew walked to the pier."] * 500


def test_covering_finds_the_words_under_a_span():
    places = words("one two three")
    assert covering(places, (5, 9)) == (1, 2)
    assert covering(places, (3, 4)) is None
