"""From a labelled instruction to a scene, and to what the network should say of it."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wherewithal.lexicon import jobs, names
from wherewithal.lexicon.lexicon import NEED_KINDS
from wherewithal.lexicon.names import Name
from wherewithal.runtime import cues, inputs
from wherewithal.runtime.inputs import TAGS, Sentence, WordRange
from wherewithal.runtime.knowledge import Knowledge
from wherewithal.text import MASK, covering, folded_words
from wherewithal.training.instructions import Instruction, LabelledNeed
from wherewithal.training.targets import UNKNOWN, NeedTarget, Target, set_tag

if TYPE_CHECKING:
    from wherewithal.training.network.network import Network

SCENE_SIZE = 16


def bystanders(instructions: Sequence[Instruction], knowledge: Knowledge) -> list[str]:
    """Labels to fill scenes with: the lexicon's, and the data's as often as it uses them."""
    used = (
        label for each in instructions for need in each.needs for label in need.serve + need.misses
    )
    return [*used, *(entry.name for entry in knowledge.catalogue.entries * 4)]


def scene(
    instruction: Instruction,
    need: LabelledNeed,
    pool: Sequence[str],
    size: int,
    knowledge: Knowledge,
    rng: random.Random,
) -> list[str]:
    """The need's own objects, then others that have neither its job nor a serving object's.

    What the rest of the instruction names comes first, since a real scene holds those things too.
    """
    serving = [knowledge.entry(label) for label in need.serve]
    functions = [each for entry in serving for each in entry.functions[:1]]
    functions += [] if isinstance(need.wanted, str) else [need.wanted]
    doubtful = {alike for function in functions for alike in jobs.alike(function)}
    labels = [*need.serve, *need.misses][:size]
    start, end = need.span or (0, 0)
    rest = names.plain_words(
        f"{instruction.text[:start]} {instruction.text[end:]}".replace(MASK, "")
    )
    entries = (knowledge.catalogue.find(Name((word,))) for word in rest)
    named = [label for other in instruction.needs if other is not need for label in other.serve[:1]]
    named += [entry.name for entry in entries if entry and entry.frame and rng.random() < 0.5]
    while len(labels) < size:
        entry = knowledge.entry(label := named.pop(0) if named else rng.choice(pool))
        if label not in labels and entry not in serving and doubtful.isdisjoint(entry.functions):
            labels.append(label)
    return labels


def target(
    instruction: Instruction,
    pool: Sequence[str],
    network: "Network",
    rng: random.Random,
    size: int = SCENE_SIZE,
) -> Target:
    spans, words = folded_words(instruction.text, with_mask=True)
    sentence = inputs.sentence(words, network.pieces, network.lexicon)
    tags = np.full((len(sentence.pieces), len(TAGS)), UNKNOWN, np.int64)
    qualifiers = list(filter(None, (covering(spans, each) for each in instruction.qualifiers)))
    qualifying = {word for first, last in qualifiers for word in range(first, last + 1)}
    places = [need.span and covering(spans, need.span) for need in instruction.needs]
    if not instruction.is_cloze:
        set_tag(tags, sentence, "implied", (len(words), len(words)), None in places)
        for tag, phrases in (("need", filter(None, places)), ("qualifier", qualifiers)):
            set_tag(tags, sentence, tag, (0, len(words) - 1), "outside")
            for first, last in phrases:
                set_tag(tags, sentence, tag, (first, last), "inside")
                set_tag(tags, sentence, tag, (first, first), "first")
        for need, place in zip(instruction.needs, places, strict=True):
            if place:
                set_tag(tags, sentence, "forbidden", place, need.forbidden)

    needs = []
    for need, place in zip(instruction.needs, places, strict=True):
        inside = range(place[0], place[1] + 1) if place else ()
        phrase = [words[word] for word in inside if word not in qualifying and words[word] != MASK]
        labels = scene(instruction, need, pool, size, network.knowledge, rng)
        needs.append(_need(need, place or (0, len(words) - 1), phrase, sentence, labels, network))
    return Target(sentence, tags, [], needs)


def blanked(made: Target, pool: Sequence[str], network: "Network", rng: random.Random) -> Target:
    """A sentence in which an object is put to its typical use, as a cloze sentence too."""
    sentence, columns = made.sentence, list(TAGS)
    tags = made.tags[sentence.edges[:-1]]
    alone = tags[:, columns.index("object")] == TAGS["object"].index("first")
    typical = tags[:, columns.index("typical")] == TAGS["typical"].index(True)
    for word in np.flatnonzero(alone & typical).tolist():
        entry = network.knowledge.entry(label := sentence.words[word])
        if entry.source == "lexicon" and entry.functions and sentence.words.count(label) == 1:
            break
    else:
        return made
    words = [MASK if number == word else each for number, each in enumerate(sentence.words)]
    masked = inputs.sentence(words, network.pieces, network.lexicon)
    cut = range(sentence.edges[word] + 1, sentence.edges[word + 1])
    wanted = entry.functions[0]
    need = LabelledNeed(span=None, forbidden=False, wanted=wanted, serve=(label,), misses=())
    labels = scene(
        Instruction(" ".join(words), (need,), ()), need, pool, SCENE_SIZE, network.knowledge, rng
    )
    needs = [_need(need, (word, word), [], masked, labels, network)]
    return Target(masked, np.delete(made.tags, cut, axis=0), [], needs)


def _need(
    need: LabelledNeed,
    place: WordRange,
    phrase: Sequence[str],
    sentence: Sentence,
    labels: Sequence[str],
    network: "Network",
) -> NeedTarget:
    knowledge = network.knowledge
    things = [knowledge.thing(label) for label in labels]
    return NeedTarget(
        phrase=place,
        wanted=[*NEED_KINDS, *network.lexicon.job_ids].index(need.wanted),
        things=np.stack([thing.vector for thing in things]),
        cues=cues.cues(cues.wording(phrase, sentence.words, knowledge), things),
        likeness=cues.likeness(sentence, things, knowledge),
        serves=[label in need.serve for label in labels],
        listed=len(need.serve + need.misses),
    )
