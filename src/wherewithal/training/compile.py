"""Builds a model's lexicon from FrameNet, WordNet and the project's labels."""

from collections import Counter
from collections.abc import Iterable, Iterator

from wherewithal.lexicon.jobs import jobs
from wherewithal.lexicon.lexicon import Lexicon, Tables
from wherewithal.text import fold, words
from wherewithal.training.corpora import wordnet
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.datasets import Datasets
from wherewithal.training.examples import Example

# A pair of unit and frame that was labelled only once may be a slip.
_LEAST_SEEN = 2


def compile_lexicon(corpora: Corpora, data: Datasets) -> Lexicon:
    folder = corpora.path("wordnet")
    units: dict[str, dict[str, int]] = {}
    for frame in corpora.frames.values():
        for unit in frame.lexical_units:
            units.setdefault(unit, {})[frame.name] = 0
    tables = Tables(
        roles={name: list(frame.roles) for name, frame in corpora.frames.items()},
        core={name: frame.core for name, frame in corpora.frames.items()},
        units=units,
        objects=wordnet.artifacts(folder),
        broader=wordnet.broader(folder),
        jobs={job: [[f.roleset, f.role] for f in functions] for job, functions in jobs().items()},
        verbs=wordnet.verbs(folder),
        irregular=wordnet.irregular(folder),
    )
    plain = Lexicon(tables)
    for (unit, name), seen in Counter(unit_pairs(data.own, plain)).items():
        if seen >= _LEAST_SEEN:
            units.setdefault(unit, {}).setdefault(name, 0)
    # Only running text tells how common a sense is.
    for unit, name in unit_pairs(data.full_text, plain):
        if name in units.get(unit, ()):
            units[unit][name] += 1
    return Lexicon(tables)


def unit_pairs(examples: Iterable[Example], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    for example in examples:
        for event in example.events:
            folded = [
                fold(example.text[start:end])
                for part in (event.trigger, event.particle)
                if part
                for start, end in words(example.text, *part)
            ]
            if event.frame and folded:
                yield lexicon.unit_name(folded, event.part_of_speech or "v"), event.frame
