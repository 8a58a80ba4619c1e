"""A reading with its spans marked, and a grounding with its reasons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wherewithal.formats.display_grounding import function
from wherewithal.formats.html.markup import Html, Part, joined, tag
from wherewithal.formats.passages import Passage, passages, status
from wherewithal.results import Event, Grounding, Match, Mention, Need, Reading


@dataclass(frozen=True, slots=True)
class _Mark:
    start: int
    end: int
    element: str
    label: str | None = None


def legend() -> Html:
    kinds = {
        "trigger": "literal motion",
        "trigger.figurative": "figurative motion",
        "trigger.other": "other event",
        "object.used": "used",
        "object.anticipated": "about to be used",
        "object.none": "only mentioned",
    }
    return tag("p.legend", ([tag(f"span.{kind}", words), " "] for kind, words in kinds.items()))


def reading(result: Reading) -> Html:
    nothing = None if result.events or result.objects else tag("p.note", "No events or objects.")
    return joined((passage(result.text, each) for each in passages(result)), nothing)


def passage(text: str, found: Passage) -> Html:
    marks = [_Mark(each.start, each.end, f"mark.object.{each.use}") for each in found.objects]
    marks += [mark for event in found.events for mark in _triggers(event)]
    items = [*(_event(text, each) for each in found.events), *map(_object, found.objects)]
    sentence = tag("p.sentence", _marked(text, marks, found.start, found.end))
    return tag("div.passage", sentence, tag("ul.findings", items) if items else None)


def grounding(result: Grounding) -> Html:
    phrases = [each.phrase for each in result.needs if each.phrase]
    marks = [_Mark(each.start, each.end, "mark.role") for each in phrases]
    text = result.instruction
    avoid = [tag("p", tag("span.badge.avoid", "avoid")), _matches(result.avoid)]
    return joined(
        tag("p.sentence", _marked(text, marks, 0, len(text))),
        [*map(_need, result.needs)] or tag("p.note", "It calls for no object."),
        tag("div.passage", avoid) if result.avoid else None,
    )


def _need(need: Need) -> Html:
    notes = [need.slot, function(need.function) if need.function else None]
    heading = [
        tag(f"span.badge.{need.status}", need.status),
        tag("strong", need.phrase.text if need.phrase else "An implied need"),
        tag("span.note", ", ".join(filter(None, notes))),
    ]
    unverified = need.unverified and tag("p.note", f"Unverified: {', '.join(need.unverified)}")
    nothing = tag("p.note", "Nothing in the scene can serve.")
    matches = _matches(need.matches) if need.matches else nothing
    return tag("div.passage", tag("p.heading", _spaced(heading)), matches, unverified)


def _matches(matches: Iterable[Match]) -> Html:
    def item(match: Match) -> Html:
        label = match.label + ("" if match.id is None else f" #{match.id}")
        head = _spaced([tag("strong.match", label), _confidence(match.score)])
        return tag("li", tag("div.heading", head), tag("div", match.reason))

    return tag("ul.findings", map(item, matches))


def _event(text: str, event: Event) -> Html:
    marks = [_Mark(r.start, r.end, "mark.role", r.slot or r.name) for r in event.roles]
    marks += _triggers(event)
    start, end = min(each.start for each in marks), max(each.end for each in marks)
    notes = (tag(f"span.badge.{note}", note) for note in status(event))
    head = _spaced([tag("strong", event.frame), *notes, _confidence(event.confidence)])
    return tag("li", tag("div.heading", head), tag("div.roles", _marked(text, marks, start, end)))


def _object(mention: Mention) -> Html:
    head = [tag("strong", mention.lemma), tag(f"span.badge.{mention.use}", mention.use)]
    head += [tag("span.badge.atypical", "atypical")] if mention.typical_use is False else []
    actions = {"stated action": mention.stated_action, "implied action": mention.implied_action}
    said = ([tag("span.note", name), " ", each] for name, each in actions.items() if each)
    heading = tag("div.heading", _spaced([*head, _confidence(mention.confidence)]))
    return tag("li", heading, tag("div", _spaced(tag("span.action", each) for each in said)))


def _triggers(event: Event) -> list[_Mark]:
    kind = {True: ".figurative", False: "", None: ".other"}[event.figurative]
    parts = filter(None, (event.trigger, event.particle))
    return [_Mark(part.start, part.end, f"mark.trigger{kind}") for part in parts]


def _marked(text: str, marks: Iterable[_Mark], start: int, end: int) -> Iterator[Part]:
    """Of marks that overlap, the first is shown."""
    for mark in sorted(marks, key=lambda each: (each.start, each.label is not None)):
        if mark.start >= start:
            yield text[start : mark.start]
            yield tag(mark.element, text[mark.start : mark.end], data_label=mark.label)
            start = mark.end
    yield text[start:end].rstrip()


def _confidence(value: float) -> Html:
    return tag("span.note", f"{value:.2f}", title="The model's probability")


def _spaced(parts: Iterable[Html]) -> Html:
    return Html(" ".join(parts))
