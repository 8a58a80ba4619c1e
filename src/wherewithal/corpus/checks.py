"""Consistency checks: step 5 of Roberts et al., and FrameNet's own constraints."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from wherewithal.corpus import reference, store
from wherewithal.corpus.database import Connection
from wherewithal.corpus.model import GOLD, Answer, Document, Item, settled
from wherewithal.text import PRONOUNS, RELATIVE_PRONOUNS, fold, words

# How far after a role, in characters, its relative word may end: ", through which".
_RELATIVE_REACH = 20
_BEFORE_RELATIVE = frozenset(", along at by for from in into of on over through to with".split())


@dataclass(frozen=True, slots=True)
class Place:
    layer: str
    item: int
    document: str
    trigger: str
    frame: str


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    message: str
    place: Place


def findings(db: Connection, layer: str | None = None) -> list[Finding]:
    """Each annotator's layer is checked on its own, so its findings give no other away."""
    found: list[Finding] = []
    wordings: dict[tuple[str, str], list[tuple[str, Place]]] = defaultdict(list)
    for document, ids in store.documents(db, potential=False):
        text = document.text
        triggers: dict[tuple[object, ...], Place] = {}
        if layer in (None, GOLD):
            found += _settled_twice(document, ids)
        for id, item in zip(ids, document.items, strict=True):
            for name, answer in item.answers.items():
                if answer.verdict != "accepted" or layer not in (None, name):
                    continue
                place = Place(name, id, document.name, text[item.start : item.end], item.label)
                other = triggers.setdefault((name, item.start), place)
                if other is not place:
                    message = f"The trigger is also accepted as {other.frame}."
                    found.append(Finding("two frames", message, place))
                faults = (*_frame_faults(item, answer), *_relative_faults(item, answer, text))
                found += [Finding(rule, message, place) for rule, message in faults]
                for role in answer.roles or ():
                    wording = " ".join(text[role.start : role.end].lower().split())
                    if role.rank == 1 and wording not in PRONOUNS:
                        wordings[name, wording].append((role.name, place))
    for (_, wording), uses in wordings.items():
        found += _inconsistent(wording, uses)
    return sorted(found, key=lambda each: (each.place.layer, each.place.item))


def _settled_twice(document: Document, ids: list[int]) -> Iterator[Finding]:
    """Two frames on a trigger that no one layer has both of, but that would both be exported."""
    first: dict[int, Item] = {}
    for id, item in zip(ids, document.items, strict=True):
        if (answer := settled(item.answers)) and answer.verdict == "accepted":
            other = first.setdefault(item.start, item)
            layers = item.answers.keys() & other.answers.keys()
            if not any(
                item.answers[n].verdict == other.answers[n].verdict == "accepted" for n in layers
            ):
                place = Place(
                    GOLD, id, document.name, document.text[item.start : item.end], item.label
                )
                yield Finding("two frames", f"The trigger is also settled as {other.label}.", place)


def _frame_faults(item: Item, answer: Answer) -> Iterator[tuple[str, str]]:
    if not (frame := reference.frames().get(item.label)):
        yield "unknown frame", f"FrameNet 1.7 has no frame {item.label}."
        return
    marked = {role.name for role in answer.roles or ()}
    understood = marked | {label.name for label in answer.labels if label.itype}
    for name in sorted(marked - frame.roles.keys()):
        yield "unknown role", f"{frame.name} has no role {name}."
    known = [role for role in frame.roles.values() if role.name in marked]
    for role in known:
        for other in sorted(set(role.requires) - understood):
            yield "requires", f"{role.name} requires {other}, which is not marked."
    for a, b in combinations(known, 2):
        if a.name in b.excludes or b.name in a.excludes:
            yield "excludes", f"{a.name} and {b.name} exclude each other."


def _relative_faults(item: Item, answer: Answer, text: str) -> Iterator[tuple[str, str]]:
    """A trigger in a relative clause gives the antecedent and the relative word one role."""
    roles = [role for role in answer.roles or () if role.rank == 1]
    for role in roles:
        same = [each for each in roles if each.name == role.name and each is not role]
        own = text[role.start : role.end]
        nearby = words(text, role.end, min(item.start, role.end + _RELATIVE_REACH))
        following = (span for span in nearby if fold(text[slice(*span)]) not in _BEFORE_RELATIVE)
        start, end = next(following, (0, 0))
        if fold(text[start:end]) in RELATIVE_PRONOUNS and fold(own) not in RELATIVE_PRONOUNS:
            if not any(each.start <= start < each.end for each in same):
                yield "relative", f'"{text[start:end]}" should be {role.name}, like "{own}".'
        elif own in RELATIVE_PRONOUNS and role.end <= item.start and not same:
            # Where the antecedent has another role, it is reported from there.
            antecedents = [each for each in roles if role.start - 3 <= each.end <= role.start]
            if not antecedents:
                yield "relative", f'"{own}" is {role.name}, and its antecedent is not.'


def _inconsistent(wording: str, uses: list[tuple[str, Place]]) -> Iterator[Finding]:
    """A use is reported where its frame also has a role that the same words have more often."""
    counts = Counter(role for role, _ in uses)
    if len(counts) == 1:
        return
    frames, by_frame = reference.frames(), defaultdict(set)
    for role, place in uses:
        by_frame[role].add(place.frame)
    ranked = [role for role, _ in counts.most_common()]
    for role, place in uses:
        own = frames[place.frame].roles if place.frame in frames else {}
        for usual in ranked[: ranked.index(role)]:
            # Core roles are each frame's own, so across frames only the others are compared.
            is_shared = role in own and usual in own and not (own[role].core or own[usual].core)
            if is_shared or place.frame in by_frame[usual]:
                times = "once" if counts[usual] == 1 else f"{counts[usual]} times"
                message = f'"{wording[:80]}" is {role} here, but {usual} {times}.'
                yield Finding("same words", message, place)
                break
