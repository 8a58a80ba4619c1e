"""A paper's method as outcomes on labelled examples, for `wherewithal evaluate`."""

from collections.abc import Sequence
from pathlib import Path

from wherewithal.errors import DataError, ModelError
from wherewithal.evaluation import objects
from wherewithal.evaluation.tasks import Outcomes
from wherewithal.papers import figurative, folders, use
from wherewithal.papers.use.splitting import mentions
from wherewithal.training.corpora.store import Corpora
from wherewithal.training.examples import Example


def trained(folder: Path, examples: Sequence[Example], corpora: Corpora, tagger: str) -> Outcomes:
    """The tagger is the caller's choice, never the folder's: a spaCy package is code."""
    about = folders.read(folder)
    if about.get("method") == use.METHOD:
        from wherewithal.papers.use.classifier import UseClassifier

        own = _mentions(examples)
        return {"use": objects.uses(own, UseClassifier.load(folder).uses(own))}
    if about.get("method") != figurative.METHOD:
        raise ModelError(f"{folder} holds a method that this release lacks. Upgrade wherewithal.")
    from wherewithal.papers.figurative import classifier, features

    if not (cases := classifier.cases(examples)):
        raise DataError("This method tells literal from figurative, and no event is labelled so.")
    found = features.Features(tagger, corpora.path("wordnet")).of(cases)
    return {
        "figurative": classifier.Classifier(about["bias"], about["weights"]).judge(cases, found)
    }


def baseline(name: str | None, examples: Sequence[Example], template: str, seed: int) -> Outcomes:
    """A language model's answers to the two questions, or with no name random ones."""
    from wherewithal.papers.use import baselines

    own = _mentions(examples)
    if name is None:
        return {"use": objects.uses(own, baselines.random_uses(own, seed))}
    baselines.check(template)
    return {"use": objects.uses(own, baselines.Prompter(name).uses(own, template))}


def _mentions(examples: Sequence[Example]) -> list[Example]:
    if not (found := mentions(examples)):
        raise DataError("This method tells how objects are used, and no object is labelled so.")
    return found
