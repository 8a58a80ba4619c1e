"""The action that a sentence states of an object."""

from collections.abc import Sequence

from wherewithal.results import Event, Role, Span
from wherewithal.text import folded_words

# After its own start, one of these takes a role into a phrase inside it: "the lid of the jar".
_NESTING = frozenset(
    """about above across against along around at behind below beneath beside between by for from
    in inside into near of off on onto over through to toward towards under with without that which
    who whose where when while because if""".split()
)
_OPENING = _NESTING | frozenset("out up down back away next right straight all just".split())


def role_of(span: Span, events: Sequence[Event]) -> tuple[int, Role] | None:
    """The event, by its place in the list, and the role that a phrase heads. The nearest wins."""
    found = [
        (abs(event.trigger.start - span.start), number, role)
        for number, event in enumerate(events)
        if event.lexical_unit.endswith(".v") or event.figurative is not None
        if not span.start <= event.trigger.start < span.end
        for role in event.roles
        if role.start <= span.start < role.end and _heads(span, role, events)
    ]
    return min(found, key=lambda each: each[:2])[1:] if found else None


def _heads(span: Span, role: Role, events: Sequence[Event]) -> bool:
    before = folded_words(role.text[: span.start - role.start])[1]
    while before and before[0] in _OPENING:
        before.pop(0)
    in_a_clause = any(
        role.start <= event.trigger.start < span.start
        and event.lexical_unit.endswith(".v")
        and event.roles
        and any(other.start <= span.start < other.end for other in event.roles)
        for event in events
    )
    return not in_a_clause and _NESTING.isdisjoint(before)
