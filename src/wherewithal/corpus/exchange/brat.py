"""brat's stand-off format: a folder for each domain, and a .txt and a .ann for each document."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from wherewithal.corpus import reference, store
from wherewithal.corpus.acquire import DOMAIN
from wherewithal.corpus.exchange import folders
from wherewithal.corpus.model import Answer, Document, Item, Role
from wherewithal.corpus.reviewed import Choice
from wherewithal.decoding import read_text
from wherewithal.errors import InputError
from wherewithal.formats.readers.entry import MOST_BYTES
from wherewithal.text import Offsets

# A span cannot hold a line end, so one that crosses it is written in parts.
_PART = re.compile(r"\S(?:[^\r\n\t\x0b\x0c\x1c-\x1e\x85\u2028\u2029]*\S)?")
_FLAGS = {"Figurative": "figurative", "Typical": "typical"}
_CONFIGURATION = """[entities]
Role
Object

[relations]
<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>

[events]
{events}

[attributes]
Figurative\tArg:<EVENT>, Value:yes|no
Rejected\tArg:<EVENT>
Roles_open\tArg:<EVENT>
Suggested\tArg:<ANY>
Use\tArg:Object, Value:used|anticipated|none|wrong
Typical\tArg:Object, Value:yes|no
"""


def write(documents: Iterable[Document], path: Path, choice: Choice) -> None:
    names, frames = folders.FileNames(), set()
    with folders.new_folder(path) as root:
        for document in documents:
            (folder := root / folders.safe(document.domain)).mkdir(exist_ok=True)
            name, decided = names.new(document.name, folder.name), choice.decided(document)
            (folder / f"{name}.txt").write_bytes(document.text.encode())
            (folder / f"{name}.ann").write_bytes("".join(_lines(document.text, decided)).encode())
            frames |= {item.label for item, _ in decided if item.kind == "event"}
        known = (reference.frames()[name] for name in sorted(frames & reference.frames().keys()))
        events = (f"{f.name}\t{', '.join(f'{role}*:Role' for role in f.roles)}" for f in known)
        configuration = _CONFIGURATION.format(events="\n".join(events))
        (root / "annotation.conf").write_text(configuration, "utf-8")


def _lines(text: str, decided: list[tuple[Item, Answer]]) -> list[str]:
    lines: list[str] = []
    counts: Counter[str] = Counter()

    def add(letter: str, body: str) -> str:
        counts[letter] += 1
        lines.append(f"{letter}{counts[letter]}\t{body}\n")
        return f"{letter}{counts[letter]}"

    def bound(kind: str, *spans: Offsets) -> str:
        parts = [part for span in spans for part in _PART.finditer(text, *span)]
        places = ";".join(f"{part.start()} {part.end()}" for part in parts)
        return add("T", f"{kind} {places}\t{' '.join(part[0] for part in parts)}")

    for item, answer in decided:
        if item.kind == "object":
            own = bound("Object", (item.start, item.end))
            add("A", f"Use {own} {answer.verdict}")
            add("#", f"AnnotatorNotes {own}\t{' '.join(item.label.split())}")
        else:
            frame = folders.safe(item.label)
            arguments = [f"{frame}:{bound(frame, (item.start, item.end), *answer.particles)}"]
            seen: Counter[str] = Counter()
            for role in answer.roles or ():
                seen[name := folders.safe(role.name)] += 1
                # brat numbers a role that is given again.
                number = str(seen[name]) * (seen[name] > 1)
                arguments.append(f"{name}{number}:{bound('Role', (role.start, role.end))}")
            own = add("E", " ".join(arguments))
            if answer.verdict == "rejected" or answer.roles is None:
                add("A", f"{'Rejected' if answer.verdict == 'rejected' else 'Roles_open'} {own}")
        for attribute, name in _FLAGS.items():
            if (value := getattr(answer, name)) is not None:
                add("A", f"{attribute} {own} {'yes' if value else 'no'}")
        if not item.answers:
            add("A", f"Suggested {own}")
    return lines


def read(path: Path, root: Path | None, layer: str, unused: Counter[str]) -> Iterator[Document]:
    """`path` is a .ann file. A subfolder of `root` names its domain. Counts what has no place."""
    if not path.with_suffix(".txt").is_file():
        raise InputError(f"{path} has no {path.stem}.txt beside it.")
    text = read_text(path.with_suffix(".txt"), MOST_BYTES)
    lines = {}
    for number, line in enumerate(re.split("\r?\n", read_text(path, MOST_BYTES)), 1):
        id, _, rest = line.partition("\t")
        body, _, quoted = rest.partition("\t")
        if line.strip() and (not body.strip() or (id in lines and id != "*")):
            raise InputError(f"{path}, line {number}: Expected a new id, a tab and an annotation.")
        if line.strip():
            lines[id] = (body.split(), quoted)
    try:
        bounds = {id: _spans(body) for id, (body, _) in lines.items() if id[0] == "T"}
        text = _fitting(text, {id: (own, lines[id][1]) for id, own in bounds.items()})
        domain = path.parent.name if root and path.parent != root else DOMAIN
        document = store.new_document(path.stem, domain, str(path), text)
        document.items = list(_items(lines, bounds, text, layer, unused))
    except KeyError as error:
        raise InputError(f"{path}: It refers to {error.args[0]}, which is no span in it.") from None
    except (ValueError, IndexError) as error:
        raise InputError(f"{path}: Not valid brat stand-off: {error}") from None
    yield document


def _spans(body: list[str]) -> list[Offsets]:
    pairs = (part.split() for part in " ".join(body[1:]).split(";"))
    return [(int(start), int(end)) for start, end in pairs]


def _fitting(text: str, bounds: dict[str, tuple[list[Offsets], str]]) -> str:
    """The text as the offsets count it, though a tool has since changed its line ends or mark."""
    unix = text.replace("\r\n", "\n")
    misfits = []
    for version in (text, unix, unix.replace("\n", "\r\n"), "\ufeff" + text):
        wrong = (
            id
            for id, (spans, quoted) in bounds.items()
            if " ".join(version[a:b] for a, b in spans).split() != quoted.split()
        )
        if not (misfit := next(wrong, None)):
            return version
        misfits.append(misfit)
    raise InputError(f"the offsets of {misfits[0]} do not give its words in the .txt file.")


def _items(
    lines: dict[str, tuple[list[str], str]],
    bounds: dict[str, list[Offsets]],
    text: str,
    layer: str,
    unused: Counter[str],
) -> Iterator[Item]:
    attributes: dict[str, dict[str, str]] = defaultdict(dict)
    for id, (body, note) in lines.items():
        if id[0] in "AM#":
            attributes[body[1]][body[0]] = note if id[0] == "#" else " ".join(body[2:]) or "yes"
    taken = set()
    for id, (body, _) in lines.items():
        own = attributes[id]
        said: dict[str, Any] = {
            name: own[key] == "yes" for key, name in _FLAGS.items() if key in own
        }
        by = None if "Suggested" in own else layer
        if id[0] == "E":
            (frame, trigger), *arguments = (each.rsplit(":", 1) for each in body)
            first, *said["particles"] = _joined(bounds[trigger], text)
            roles = (
                Role(*span, _role_name(frame, name))
                for name, target in arguments
                for span in _joined(bounds[target], text)
            )
            if not {"Rejected", "Roles_open"} & own.keys():
                said["roles"] = tuple(sorted(set(roles)))
            said["verdict"] = "rejected" if "Rejected" in own else "accepted"
            yield folders.item("event", first, frame, msgspec.convert(said, Answer), by)
            taken |= {trigger, *(target for _, target in arguments)}
        elif id[0] == "T" and "Use" in own:
            span = (bounds[id][0][0], bounds[id][-1][1])
            lemma = own.get("AnnotatorNotes") or text[slice(*span)].lower()
            answer = msgspec.convert(said | {"verdict": own["Use"]}, Answer)
            yield folders.item("object", span, lemma[:200], answer, by)
            taken.add(id)
    unused.update(lines[id][0][0] for id in lines.keys() - taken if id[0] in "TRN*")


def _joined(spans: list[Offsets], text: str) -> list[Offsets]:
    """Parts with only white space between them are one."""
    runs: list[Offsets] = []
    for start, end in sorted(spans):
        if runs and not text[runs[-1][1] : start].strip():
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def _role_name(frame: str, name: str) -> str:
    """Without brat's number for a repeat. Some roles' own names end in a digit, as `Part_1`."""
    known = reference.frames()[frame].roles if frame in reference.frames() else {}
    stems = (name[:end] for end in range(len(name), len(name.rstrip("0123456789")), -1))
    return next((stem for stem in stems if stem in known), name.rstrip("0123456789") or name)
