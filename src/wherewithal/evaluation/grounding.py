"""Scores `Grounder` on held-out instructions, and its predictions on the artifact folds."""

import csv
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wherewithal.evaluation.measures import Figures, accuracy, share
from wherewithal.grounding.grounder import Grounder
from wherewithal.grounding.phrases import phrases
from wherewithal.grounding.scoring import scores
from wherewithal.lexicon import names
from wherewithal.lexicon.objects import Catalogue
from wherewithal.reading.windows import whole_windows
from wherewithal.results import Need, Span
from wherewithal.runtime.knowledge import Knowledge
from wherewithal.runtime.model import Model
from wherewithal.training import scenes
from wherewithal.training.instructions import Instruction, LabelledNeed

_SCENE_SIZE = 10
_BANDS = ((0.0, 0.1), (0.1, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.0))


def instruction_scores(
    grounder: Grounder, instructions: Sequence[Instruction]
) -> dict[str, Figures]:
    """Each need is tried twice: among its near misses with what serves, and without."""
    knowledge = grounder.load().knowledge
    pool, rng = scenes.bystanders(instructions, knowledge), random.Random(1)
    outcomes: dict[str, list[bool]] = {
        name: [] for name in ("chosen", "precision", "refused", "avoided", "cloze")
    }
    judged: list[tuple[float, bool]] = []
    for instruction in (each for each in instructions if each.split == "development"):
        for need in instruction.needs:
            if instruction.is_cloze:
                for right in need.serve[:1] if need.misses else ():
                    answer = grounder.cloze(instruction.text, [right, *need.misses[:2]])
                    outcomes["cloze"].append(answer.choice == right)
                continue
            labels = scenes.scene(instruction, need, pool, _SCENE_SIZE, knowledge, rng)
            result = grounder.ground(instruction.text, labels)
            if need.forbidden:
                avoided = {each.label for each in result.avoid}
                outcomes["avoided"] += [label in avoided for label in need.serve[:1]]
                continue
            matched = _matched(result.needs, need)
            if need.serve:
                outcomes["chosen"].append(bool(matched) and matched[0] in need.serve)
            outcomes["precision"] += [label in need.serve for label in matched]
            others = [label for label in labels if label not in need.serve]
            outcomes["refused"].append(
                not _matched(grounder.ground(instruction.text, others).needs, need)
            )
            judged += _judged(instruction, need, labels, grounder.load())
    figures: Figures = {"needs": len(outcomes["refused"])}
    calibration: Figures = {}
    for low, high in _BANDS:
        band = [right for score, right in judged if low < score <= high]
        calibration[f"{low} to {high} (of {len(band)})"] = share(band)
    return {
        "Instructions dev": figures | {name: share(each) for name, each in outcomes.items()},
        "Objects that serve, by score": calibration,
    }


def fold_scores(model: Model, folder: Path) -> Figures:
    """The predicted frame's accuracy on each published test fold, with the fold left out.

    The prediction sees only the name, and not the definition that the published models see.
    """
    with min(folder.glob("**/gold_annotations.tsv")).open(encoding="utf-8", newline="") as file:
        gold = {row["artifact"]: row["frame"] for row in csv.DictReader(file, dialect="excel-tab")}
    figures: Figures = {}
    everything: list[tuple[str, str]] = []
    for path in sorted(folder.glob("**/cross_val/*/test.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            tested = [row["artifact"] for row in csv.DictReader(file)]
        catalogue = _without(model.knowledge.catalogue, tested)
        knowledge = Knowledge(catalogue, model.pieces, model.embeddings, model.lexicon)
        pairs = [(gold[each], knowledge.entry(each).frame or "None of above") for each in tested]
        figures[f"fold {path.parent.name}"] = accuracy(pairs)
        everything += pairs
    return {"accuracy": accuracy(everything)} | figures


def _without(catalogue: Catalogue, labels: Sequence[str]) -> Catalogue:
    """Also drops each label as a synonym, so that every one is unknown."""
    keys = {key for label in labels for key in names.parse(label).spellings()}

    def stays(name: str) -> bool:
        return keys.isdisjoint(names.Name(names.parse(name).words).spellings())

    kept = (each for each in catalogue.entries if stays(each.name))
    return Catalogue(replace(each, also=tuple(filter(stays, each.also))) for each in kept)


def _is_for(phrase: Span | None, need: LabelledNeed) -> bool:
    if phrase is None or need.span is None:
        return phrase is None and need.span is None
    return phrase.start < need.span[1] and need.span[0] < phrase.end


def _matched(found: Sequence[Need], need: LabelledNeed) -> list[str]:
    return [match.label for each in found if _is_for(each.phrase, need) for match in each.matches]


def _judged(
    instruction: Instruction, need: LabelledNeed, labels: list[str], model: Model
) -> list[tuple[float, bool]]:
    """Every object's score, also those too low to be returned, with whether it serves."""
    return [
        (scored.score, label in need.serve)
        for window in whole_windows(instruction.text, model)
        for phrase in phrases(window, model.encode([window.sentence])[0], model.knowledge)
        if _is_for(phrase.span, need)
        for label, scored in scores(phrase, labels, model).by_label.items()
    ]
