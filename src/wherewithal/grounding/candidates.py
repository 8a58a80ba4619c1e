"""The objects of a scene that a phrase can mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wherewithal.grounding import qualifiers
from wherewithal.grounding.phrases import Phrase
from wherewithal.grounding.scene import Seen
from wherewithal.grounding.scoring import Scores
from wherewithal.results import Match

LEAST_MATCH = 0.5


@dataclass(frozen=True, slots=True)
class Candidate:
    """`unverified` holds the qualifiers that the detections could not settle."""

    seen: Seen
    score: float
    reason: str
    unverified: tuple[str, ...] = ()

    def match(self) -> Match:
        seen, score = self.seen, round(self.score, 3)
        return Match(
            label=seen.label, index=seen.index, id=seen.id, score=score, reason=self.reason
        )


def candidates(phrase: Phrase, scores: Scores, scene: Sequence[Seen]) -> list[Candidate]:
    """Best first. Of objects with one label, the surer detection leads."""
    scored = [(seen, scores.by_label[seen.label]) for seen in scene]
    # What is forbidden by its very name is forbidden, however unsure the model is.
    likely = [
        (seen, own)
        for seen, own in scored
        if own.score >= LEAST_MATCH or (phrase.forbidden and own.relation == "same")
    ]
    # Where the very thing that was named is in sight, its neighbours in meaning are not meant.
    if (scores.is_named or phrase.forbidden) and any(own.relation == "same" for _, own in likely):
        likely = [(seen, own) for seen, own in likely if own.relation in ("same", "narrower")]
    likely.sort(key=lambda each: (-each[1].score, -(each[0].score or 0)))
    rivals = [Candidate(seen, own.score, own.reason()) for seen, own in likely]
    found = qualified(rivals, phrase.qualifiers)
    if not scores.is_named or not phrase.wording.extra:
        return found
    # "Wicker" in "the wicker basket" is still to be checked of a plain `basket`.
    checked = (
        [each]
        if scores.by_label[each.seen.label].relation in ("same", "narrower")
        else qualified([each], [" ".join(phrase.wording.extra)])
        for each in found
    )
    return [each for kept in checked for each in kept]


def qualified(rivals: Sequence[Candidate], asked: Sequence[str]) -> list[Candidate]:
    """The rivals that no qualifier rules out."""
    sides = qualifiers.extent([each.seen for each in rivals])
    found = []
    for rival in rivals:
        verdicts = {each: qualifiers.holds(each, rival.seen, sides) for each in asked}
        if False not in verdicts.values():
            unsettled = (each for each, verdict in verdicts.items() if verdict is None)
            found.append(replace(rival, unverified=(*rival.unverified, *unsettled)))
    return found
