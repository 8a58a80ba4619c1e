"""The objects of one window, and how each is used."""

from collections.abc import Iterator

from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.reading.records import Given
from wherewithal.reading.windows import Window
from wherewithal.results import Mention
from wherewithal.runtime.inputs import USES, WordRange
from wherewithal.runtime.model import Encoded

# The least probability of being an object, chosen for F1 on the development data.
LEAST_OBJECT = 0.4


def objects(window: Window, encoded: Encoded, lexicon: Lexicon) -> list[tuple[int, Mention]]:
    """Each mention with its place in the order of results."""
    if window.objects is None:
        return [
            (0, _mention(each, None, window, encoded, lexicon)) for each in _find(window, encoded)
        ]
    return [
        (each.number, _mention(each.words, each.given, window, encoded, lexicon))
        for each in window.objects
    ]


def _find(window: Window, encoded: Encoded) -> Iterator[WordRange]:
    words = window.sentence.words
    runs: list[list[int]] = []
    for word, (outside, first, inside) in enumerate(encoded.tag("object").tolist()):
        if 1 - outside < LEAST_OBJECT:
            continue
        # Two nouns in a row are one object even where the second looks like a first word.
        if runs and runs[-1][-1] == word - 1 and 4 * inside > first:
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        spelled = [word for word in run if words[word][:1].isalnum()]
        if spelled and spelled[0] in window.own:
            yield spelled[0], spelled[-1]


def _mention(
    words: WordRange, given: Given | None, window: Window, encoded: Encoded, lexicon: Lexicon
) -> Mention:
    folded = window.sentence.words
    head = max(
        (i for i in range(words[0], words[1] + 1) if folded[i][:1].isalnum()), default=words[1]
    )
    chances = encoded.tag("use")[head]
    use = USES[chances.argmax()]
    span = window.span(words, given)
    lemma = " ".join([*folded[words[0] : head], lexicon.singular(folded[head])])
    return Mention(
        text=span.text,
        start=span.start,
        end=span.end,
        lemma=lemma.replace(" - ", "-").replace(" ' ", "'"),
        use=use,
        confidence=round(float(chances.max()), 3),
        typical_use=None if use == "none" else bool(encoded.tag("typical")[head, 1] > 0.5),
    )
