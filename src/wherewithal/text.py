"""Words, sentences and windows, as offsets into the caller's untouched text."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
import sentencex

Offsets = tuple[int, int]

# "n't" is a word of its own, so that raw and pre-tokenised text give the same words.
_WORD = regex.compile(
    r"""
      [nN]['’][tT]\b
    | [\p{L}\p{N}] (?: (?![nN]['’][tT]\b) [\p{L}\p{N}\p{M}] | \p{Cf}++(?<!\u200b)(?=\p{L}) )*+
    | `` | ''
    | [^\s\p{Cc}\p{Cf}] (?: \p{M} | \p{Emoji_Modifier} | \u200d\p{So} )*+
    """,
    regex.VERBOSE,
)
_PARAGRAPH = regex.compile(r"\S(?:[^\r\n\u2029]++|(?:\r\n|[\r\n])[^\S\r\n\u2029]*+(?=\S))*+")
_LINE = regex.compile(r"\S[^\r\n]*+")
_BULLET = regex.compile(r"(?:[-*•]|\d{1,3}[.)])\s")
_MID_PHRASE = regex.compile(
    r"(?:[,;-]|\b(?:an?|the|and|or|to|of|in|into|on|at|by|for|from|with|mrs?\.|dr\.))\s*$", regex.I
)
# sentencex knows the abbreviations of edited prose, but not those of reports.
_ABBREVIATION = regex.compile(
    r"(?:\b(?:approx|appx|abt|amb|bldg|dept|dr|est|fl|flr|ft|hosp|hrs?|hwy|incl?|km|lbs?|mins?|mrs?"
    r"|ms|mt|ofc|opp|pax|pts?|rd|rm|susp|temp|veh|vict?|vs|yds?|yrs?)|\.\p{L})\.\s*$",
    regex.I,
)
_SURROGATE = regex.compile(r"\p{Cs}")
_VISIBLE = regex.compile(r"\S+")
# sentencex takes more than linear time, so it is given a long paragraph in stretches.
_STRETCH = 4000

# Typography that the encoder's training text spelled in ASCII.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "`": "'", "“": '"', "”": '"', "–": "-", "—": "-"})
_SPELLINGS = {"n't": "not", "''": '"'}
_INVISIBLE = frozenset(["Mn", "Cf", "Cs"])
# Longer runs of letters are codes, not words. The cut also bounds the caches' memory.
_LONGEST_WORD = 40
MASK = "[MASK]"
RELATIVE_PRONOUNS = frozenset("that where which who whom whose".split())
PRONOUNS = RELATIVE_PRONOUNS | frozenset(
    "i me my you your he him his she her it its we us our they them their".split()
)


def words(text: str, start: int = 0, end: int | None = None) -> list[Offsets]:
    """Runs of letters and digits, and each other visible character with its marks."""
    return [match.span() for match in _WORD.finditer(text, start, end)]


def fold(word: str) -> str:
    """A word in lower case, without accents, ligatures, soft hyphens or curly quotes."""
    word = word[:_LONGEST_WORD]
    if not word.isascii():
        parts = unicodedata.normalize("NFKD", word)
        word = "".join(part for part in parts if unicodedata.category(part) not in _INVISIBLE)
    word = word.lower().translate(_PLAIN)
    return _SPELLINGS.get(word, word)


def without_surrogates(text: str) -> str:
    """Text that UTF-8 can hold, with the same offsets."""
    return _SURROGATE.sub("\ufffd", text)


def folded_words(text: str, *, with_mask: bool = False) -> tuple[list[Offsets], list[str]]:
    """A text's words and their folded forms. `with_mask` keeps a cloze sentence's blank whole."""
    blank = text.find(MASK) if with_mask else -1
    if blank < 0:
        spans = words(text)
    else:
        spans = [
            *words(text, 0, blank),
            (blank, blank + len(MASK)),
            *words(text, blank + len(MASK)),
        ]
    return spans, [MASK if start == blank else fold(text[start:end]) for start, end in spans]


def covering(spans: Sequence[Offsets], place: Offsets) -> tuple[int, int] | None:
    """The first and the last of the ordered `spans` that overlap a place, if any does."""
    first = bisect_right(spans, place[0], key=lambda span: span[1])
    last = bisect_left(spans, place[1], key=lambda span: span[0]) - 1
    return (first, last) if first <= last else None


def sentences(text: str) -> Iterator[Offsets]:
    """Sentences in order. Only white space lies outside them."""
    for paragraph in _PARAGRAPH.finditer(text):
        for start, end in pairwise([*_block_starts(text, *paragraph.span()), paragraph.end()]):
            yield from pairwise([start, *_sentence_starts(text, start, end), end])


def _block_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Tells a line that its writer ended, such as a headline, from one that was only wrapped."""
    yield start
    lines = [match.span() for match in _LINE.finditer(text, start, end)]
    width = max(line_end - line_start for line_start, line_end in lines)
    for (before, before_end), (after, after_end) in pairwise(lines):
        # Wrapping by pixels leaves lines of unequal length, hence the margin.
        first_word = next(_VISIBLE.finditer(text, after, after_end))[0]
        had_room = before_end - before + len(first_word) < 0.85 * width
        mid_phrase = _MID_PHRASE.search(text, max(before, before_end - 8), before_end)
        if _BULLET.match(text, after) or (
            had_room and not mid_phrase and not text[after].islower()
        ):
            yield after


def _sentence_starts(text: str, start: int, end: int) -> Iterator[int]:
    while start < end:
        stop = min(start + _STRETCH, end)
        # Runs of space and line breaks would each change what sentencex decides.
        spans = [match.span() for match in _VISIBLE.finditer(text, start, stop)]
        plain = without_surrogates(" ".join(text[a:b] for a, b in spans))
        starts = [
            spans[plain.count(" ", 0, place)][0]
            for each in sentencex.get_sentence_boundaries("en", plain)[1:]
            if (place := each["start_index"]) < len(plain)
            and plain[place - 1] == " "
            and not _ends_in_abbreviation(plain, place)
        ]
        yield from starts
        start = starts[-1] if starts and stop < end else stop


def _ends_in_abbreviation(text: str, end: int) -> bool:
    """After "5 ft." a capitalised word starts a sentence, but not after "Pt." or in capitals."""
    found = _ABBREVIATION.search(text, max(end - 9, 0), end)
    return bool(
        found and not (found[0].islower() and text[end : end + 2].istitle() and text[end].isalpha())
    )
