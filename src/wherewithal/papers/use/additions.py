"""Sections 5.2 to 5.4: synonyms and hyponyms, back-translation, and exemplar sentences."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wherewithal.lexicon import names, objects
from wherewithal.lexicon.lemmas import noun_forms
from wherewithal.papers.use.settings import Settings
from wherewithal.results import Use
from wherewithal.text import Offsets
from wherewithal.training.corpora import wordnet
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example

_MOST_HYPONYMS = 5
# More than any encoder's length holds, at eight characters a token.
_CHARACTERS_PER_TOKEN = 8

Translate = Callable[[Sequence[str]], list[str]]


@dataclass(frozen=True, slots=True)
class Case:
    """`span` is None where back-translation lost the object. `frame` is its function frame."""

    text: str
    span: Offsets | None
    use: Use | None
    frame: str | None


def case(example: Example) -> Case:
    (mention,) = example.objects
    name = names.parse(example.text[slice(*mention.span)])
    found = objects.shipped().head(name.words)
    return Case(example.text, mention.span, mention.use, found[0].frame if found else None)


def augmented(
    cases: Sequence[Case], settings: Settings, corpora: Corpora, translate: Translate
) -> list[Case]:
    """Synonyms come first, and their copies are translated too (section 5.5)."""
    rng = random.Random(settings.seed)
    copies = _with_synonyms(cases, corpora, rng) if settings.synonyms else []
    added = [(each, False) for each in copies]
    if settings.back_translation:
        ((largest, _),) = Counter(each.use for each in cases).most_common(1)
        added += [(each, True) for each in [*cases, *copies] if each.use != largest]
    if settings.most_added is not None:
        added = rng.sample(added, min(settings.most_added, len(added)))
    sources = [each for each, translated in added if translated]
    texts = translate([each.text for each in sources]) if sources else []
    return [
        *cases,
        *(each for each, translated in added if not translated),
        *(found_again(each, text) for each, text in zip(sources, texts, strict=True)),
    ]


def found_again(source: Case, text: str) -> Case:
    """The case on its paraphrase: at the object's words, or else its head, in either number."""
    said = source.text[slice(*source.span)].lower().split() if source.span else []
    for words in (said, said[-1:]) if said else ():
        heads = "|".join(map(re.escape, noun_forms(words[-1])))
        pattern = r"\s+".join([*map(re.escape, words[:-1]), f"(?:{heads})(?:e?s)?"])
        if match := re.search(rf"\b{pattern}\b", text, re.IGNORECASE):
            return replace(source, text=text, span=match.span())
    return replace(source, text=text, span=None)


def exemplars(corpora: Corpora, max_length: int) -> dict[str, str]:
    """Each function frame's exemplar sentences as one text, cut to more than an input can hold."""
    by_frame = defaultdict(list)
    for example in corpora.exemplars:
        if (frame := example.events[0].frame) in objects.FUNCTION_FRAMES:
            by_frame[str(frame)].append(example.text.strip())
    most = _CHARACTERS_PER_TOKEN * max_length
    return {frame: " ".join(own)[:most] for frame, own in by_frame.items()}


def _with_synonyms(cases: Sequence[Case], corpora: Corpora, rng: random.Random) -> list[Case]:
    """The paper chose each object's sense by hand. Here it is the commonest artifact sense."""
    folder = corpora.path("wordnet")
    synsets, senses = wordnet.synsets(folder, "noun"), wordnet.senses(folder, "noun")
    copies = []
    for each in cases:
        start, end = each.span or (0, 0)
        said = each.text[start:end].lower()
        known = (
            (form, synsets[key])
            for form in noun_forms(said)
            for key in senses.get(form, ())
            if synsets[key].is_artifact
        )
        for lemma, synset in [*known][:1]:
            below = sorted({word for key in synset.below for word in synsets[key].words})
            others = [*synset.words, *rng.sample(below, min(len(below), _MOST_HYPONYMS))]
            for other in dict.fromkeys(word for word in others if word.lower() != lemma):
                word = other if lemma == said else _plural(other)
                text = each.text[:start] + word + each.text[end:]
                copies.append(replace(each, text=text, span=(start, start + len(word))))
    return copies


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    if noun.endswith(("ss", "x", "ch", "sh")):
        return noun + "es"
    return noun if noun.endswith("s") else noun + "s"
