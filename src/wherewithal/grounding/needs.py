"""From phrases and a scene to needs, matches and what to avoid."""

from collections.abc import Sequence
from dataclasses import replace

from wherewithal.grounding.candidates import Candidate, candidates, qualified
from wherewithal.grounding.phrases import Phrase
from wherewithal.grounding.scene import Seen
from wherewithal.grounding.scoring import Scores, scores
from wherewithal.lexicon.names import COUNTS, Name
from wherewithal.reading.actions import role_of
from wherewithal.results import Event, Match, Need, Status
from wherewithal.runtime.model import Model

_AS_GOOD = 0.1


def resolve(
    phrases: Sequence[Phrase], scene: Sequence[Seen], events: Sequence[Event], model: Model
) -> tuple[tuple[Need, ...], tuple[Match, ...]]:
    """The needs, and the objects to avoid."""
    labels = [seen.label for seen in scene]
    wanted = [(each, scores(each, labels, model)) for each in phrases if not each.forbidden]
    found = [candidates(phrase, scored, scene) for phrase, scored in wanted]
    named = {
        each.seen.index
        for (_, scored), own in zip(wanted, found, strict=True)
        for each in own
        if scored.is_named
    }
    avoid: dict[int, Match] = {}
    doubts: dict[int, tuple[str, ...]] = {}
    for phrase in (each for each in phrases if each.forbidden):
        for each in _ruled_out(phrase, found, scene, model):
            index = each.seen.index
            # "The blue mug, not the red one" leaves a mug of unknown colour in doubt.
            if each.unverified and (index in named or phrase.is_pronoun):
                doubts[index] = (
                    *doubts.get(index, ()),
                    *(f"not {word}" for word in each.unverified),
                )
            else:
                avoid.setdefault(index, each.match())
    needs = []
    for (phrase, scored), own in zip(wanted, found, strict=True):
        allowed = [
            replace(each, unverified=each.unverified + doubts.get(each.seen.index, ()))
            for each in own
            if each.seen.index not in avoid
        ]
        needs.append(_need(phrase, scored, allowed, events))
    return tuple(needs), tuple(avoid[index] for index in sorted(avoid))


def _ruled_out(
    phrase: Phrase, wanted: list[list[Candidate]], scene: Sequence[Seen], model: Model
) -> list[Candidate]:
    """A pronoun, as in "not the red one", stands for the things that were asked for."""
    forbids = f"it forbids {' '.join(phrase.folded)!r}"
    if phrase.is_pronoun:
        rivals = [replace(each, reason=forbids, unverified=()) for own in wanted for each in own]
        return qualified(rivals, phrase.qualifiers)
    found = candidates(phrase, scores(phrase, [seen.label for seen in scene], model), scene)
    return [replace(each, reason=f"{forbids}, and {each.reason}") for each in found]


def _need(phrase: Phrase, scored: Scores, found: list[Candidate], events: Sequence[Event]) -> Need:
    fewest = min((len(each.unverified) for each in found), default=0)
    best = [each for each in found if len(each.unverified) == fewest]
    unverified = tuple(dict.fromkeys(word for each in best for word in each.unverified))
    is_plural = len(Name(phrase.wording.name).spellings()) > 1
    means_one = scored.is_named and not is_plural and phrase.folded[0] not in COUNTS
    fits_several = means_one and len(best) > 1 and best[0].score - best[1].score < _AS_GOOD
    status: Status = "ambiguous" if unverified or fits_several else "found" if best else "none"
    event, role = (phrase.span and role_of(phrase.span, events)) or (None, None)
    return Need(
        phrase=phrase.span,
        event=event,
        slot=role.slot if role else None,
        function=scored.function,
        status=status,
        unverified=unverified,
        matches=tuple(each.match() for each in best),
    )
