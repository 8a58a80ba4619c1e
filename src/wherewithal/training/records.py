"""A user's labelled record, in the shape that `read --json` prints, as an example and back."""

from collections import Counter
from difflib import get_close_matches
from typing import Any, cast, get_args

from wherewithal import fields
from wherewithal.errors import InputError
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.reading.records import MAX_CHARACTERS, MAX_GIVEN_CHARACTERS
from wherewithal.results import Modality, Use
from wherewithal.text import Offsets
from wherewithal.training import values
from wherewithal.training.examples import Example, LabelledEvent, LabelledObject, Layer, Status

# Also the names that Jiang and Riloff give their classes.
_USES: dict[str, Use | None] = {
    "used": "used",
    "anticipated": "anticipated",
    "none": "none",
    "wrong": None,
    "anticipated use": "anticipated",
    "no use": "none",
    "wrong sense": None,
}
_LAYERS = {name: name for name in get_args(Layer)}
_MODALITIES = {name: name for name in get_args(Modality)}


def example(item: object, lexicon: Lexicon) -> tuple[Example, frozenset[Layer]]:
    """The example, and the layers that it only seems to label in full: see `labelled.read`.

    A flat record, such as a table's row, is itself its one object or event.
    """
    own = fields.record(item, "text", MAX_CHARACTERS)
    text = own["text"]
    events = [_event(each, text, name, lexicon) for name, each in values.items(own, "events")]
    objects = [_object(each, text, name) for name, each in values.items(own, "objects")]
    lists = [name for name in ("events", "objects") if own.get(name) is not None]
    if not lists:
        if values.given(own, "use"):
            objects = [_object(values.placed(own, "object"), text, "The object")]
        elif values.given(own, "figurative") or values.given(own, "frame"):
            place = values.placed(own, "trigger")
            # An empty cell does not reject the trigger, as a null frame does.
            row = {key: value for key, value in own.items() if values.given(own, key)}
            events = [_event(row | {"trigger": place}, text, "The event", lexicon)]
        elif own.get("complete") is None:
            raise InputError('It has no labels. Give it "events" or "objects", or a "use".')
    places = Counter(("trigger", each.trigger) for each in events if not each.rejected)
    places.update(("object", each.span) for each in objects)
    for (kind, span), count in places.items():
        if span[1] - span[0] > MAX_GIVEN_CHARACTERS:
            raise InputError(f"The {kind} at {span[0]} is over {MAX_GIVEN_CHARACTERS} characters.")
        if count > 1:
            raise InputError(f"The {kind} {text[slice(*span)]!r} at {span[0]} is labelled twice.")
    layers = {values.one_of(each, _LAYERS, name) for name, each in values.items(own, "complete")}
    # A word that has a frame says more than the frames that it does not have.
    framed = {each.trigger for each in events if each.frame}
    found = Example(
        text=text,
        complete=frozenset(layers | {"events"} if "frames" in layers else layers),
        events=tuple(each for each in events if not (each.rejected and each.trigger in framed)),
        objects=tuple(objects),
    )
    return found, cast(frozenset[Layer], frozenset(lists if own.get("complete") is None else ()))


def record(labelled: Example) -> dict[str, Any]:
    def span(offsets: Offsets) -> dict[str, Any]:
        return {"text": labelled.text[slice(*offsets)], "start": offsets[0], "end": offsets[1]}

    def event(each: LabelledEvent) -> dict[str, Any]:
        optional = {
            "not_frame": each.not_frame,
            "particle": each.particle and span(each.particle),
            "part_of_speech": each.part_of_speech or None,
            "figurative": each.status.figurative,
            "negated": each.status.negated,
            "modality": each.status.modality,
        }
        roles = each.roles and [{"name": name, **span(place)} for name, place in each.roles]
        return {
            **({"frame": each.frame} if each.frame or each.rejected else {}),
            "trigger": span(each.trigger),
            **{name: value for name, value in optional.items() if value is not None},
            "roles": None if roles is None else list(roles),
        }

    def mention(each: LabelledObject) -> dict[str, Any]:
        typical = each.typical if each.use in ("used", "anticipated") else None
        return {**span(each.span), "use": each.use or "wrong", "typical_use": typical}

    return {
        "text": labelled.text,
        "events": list(map(event, labelled.events)),
        "objects": list(map(mention, labelled.objects)),
        "complete": sorted(labelled.complete),
    }


def _event(item: object, text: str, name: str, lexicon: Lexicon) -> LabelledEvent:
    own = fields.folded(item)
    trigger = values.span(own.get("trigger"), text, f"{name}'s trigger")
    if "frame" not in own and not values.given(own, "figurative"):
        raise InputError(f'{name} has no "frame". For a word that evokes none, give null.')
    frame, not_frame = (_frame(own.get(key), name, lexicon) for key in ("frame", "not_frame"))
    if frame is None and "frame" in own:
        return LabelledEvent(trigger=trigger, frame=None, not_frame=not_frame)
    roles = []
    for role_name, role in values.items(own, "roles", f"{name}."):
        known = lexicon.tables["roles"].get(frame or "", [])
        if (label := fields.folded(role).get("name")) not in known:
            raise InputError(f"{role_name}: {frame} has no role {label}. It has {' '.join(known)}.")
        roles.append((label, values.span(role, text, role_name)))
    particle = own.get("particle")
    _, dot, tag = str(own.get("lexical_unit") or "").rpartition(".")
    return LabelledEvent(
        trigger=trigger,
        frame=frame,
        particle=values.span(particle, text, f"{name}'s particle") if particle else None,
        part_of_speech=str(own.get("part_of_speech") or (tag if dot else "")),
        roles=None if own.get("roles") is None else tuple(roles),
        status=Status(
            values.truth(own, "figurative", name),
            values.truth(own, "negated", name),
            values.one_of(own["modality"], _MODALITIES, f"{name}'s modality")
            if values.given(own, "modality")
            else None,
        ),
    )


def _frame(value: object, name: str, lexicon: Lexicon) -> str | None:
    if value in (None, ""):
        return None
    if not isinstance(value, str) or value not in lexicon.frame_ids:
        close = get_close_matches(str(value)[:60].capitalize(), lexicon.frames, 1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise InputError(f"{name}: FrameNet 1.7 has no frame {str(value)[:60]!r}.{hint}")
    return value


def _object(item: object, text: str, name: str) -> LabelledObject:
    own = fields.folded(item)
    return LabelledObject(
        span=values.span(own, text, name),
        use=values.one_of(own.get("use"), _USES, f"{name}'s use"),
        typical=values.truth(own, "typical_use", name),
    )
