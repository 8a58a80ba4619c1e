"""Groundings, functions and cloze answers for people."""

from wherewithal.formats.display import BOLD, DIM, OBJECT, ROLE, TRIGGER, Painter, printable
from wherewithal.results import Cloze, Function, Grounding, Match, ObjectFunctions


def function(value: Function) -> str:
    return f"{value.role} of {value.roleset}"


def grounding(result: Grounding, paint: Painter) -> str:
    lines = [paint(printable(result.instruction), BOLD)]
    for need in result.needs:
        phrase = f"[{printable(need.phrase.text)}]" if need.phrase else "(implied)"
        notes = [need.slot, function(need.function) if need.function else None]
        heading = "  ".join(filter(None, [paint(phrase, ROLE), *notes]))
        lines.append(f"  {heading}  {paint(need.status, TRIGGER)}")
        lines += [_match(match, paint) for match in need.matches]
        if need.unverified:
            lines.append(f"    unverified: {printable(', '.join(need.unverified))}")
    if not result.needs:
        lines.append(paint("  It calls for no object.", DIM))
    if result.avoid:
        lines += [paint("  avoid", TRIGGER), *(_match(match, paint) for match in result.avoid)]
    return "\n".join(lines) + "\n\n"


def functions(result: ObjectFunctions, paint: Painter) -> str:
    uses = ", ".join(map(function, result.functions)) or "no function"
    notes = [result.frame, None if result.source == "lexicon" else result.source]
    note = f"  ({', '.join(filter(None, notes))})" if any(notes) else ""
    return f"{paint(printable(result.object), OBJECT)}: {uses}{paint(note, DIM)}\n"


def cloze(result: Cloze, paint: Painter) -> str:
    ranked = sorted(result.scores.items(), key=lambda each: -each[1])
    scores = ", ".join(f"{printable(label)} {score:.2f}" for label, score in ranked)
    return f"{paint(printable(result.choice), OBJECT)}  {paint(f'({scores})', DIM)}\n"


def _match(match: Match, paint: Painter) -> str:
    label = printable(match.label + ("" if match.id is None else f" #{match.id}"))
    score = paint(f"({match.score:.2f})", DIM)
    return f"    {paint(label, OBJECT)}  {score}  {printable(match.reason)}"
