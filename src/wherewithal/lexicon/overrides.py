"""A user's lexicon file, which adds objects or overrides them. `docs/lexicon.md` describes it."""

from dataclasses import replace
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

import yaml

from wherewithal.decoding import read_text
from wherewithal.errors import InputError
from wherewithal.lexicon import jobs, names, objects
from wherewithal.lexicon.objects import FUNCTION_FRAMES, Catalogue, Entry
from wherewithal.results import Function

FORMAT_VERSION = 1
_FIELDS = ("like", "frame", "functions", "can", "cannot", "also", "kinds", "about", "when")
_MOST_BYTES = 5_000_000


class _Mistake(Exception):
    def __init__(self, node: yaml.Node, cause: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {cause}")


def load(path: Path) -> Catalogue:
    """The shipped entries with the file's over them. Every value is text, so `no` stays a word."""
    text = read_text(path, _MOST_BYTES)
    try:
        root = yaml.compose(text, yaml.BaseLoader)
        if root is None:
            raise InputError(f"{path}, line 1: the file is empty. Start it with `version: 1`.")
        return Catalogue(chain(objects.shipped().entries, _entries(root)))
    except _Mistake as mistake:
        raise InputError(f"{path}, {mistake}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, RecursionError):
        raise InputError(f"{path} has a control character, or is nested too deeply.") from None


def _entries(root: yaml.Node) -> list[Entry]:
    top = _fields(root, ("version", "objects"))
    if "version" not in top:
        raise _Mistake(root, f"the file must say `version: {FORMAT_VERSION}`.")
    if _text(top["version"]) not in (f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
        raise _Mistake(top["version"], f"this release reads only version {FORMAT_VERSION}.")
    found: dict[str, Entry] = {}
    for key, value in _pairs(top["objects"]) if "objects" in top else ():
        fields = _fields(value, _FIELDS)
        entry = _entry(key, fields, found)
        # Each other name gets an entry, so that it outranks what the lexicon means by the word.
        nodes = [key, *_items(fields.get("also"))]
        spelled = [entry.name, *map(_name, nodes[1:])]
        for node, name in zip(nodes, spelled, strict=True):
            own = replace(entry, name=name, also=(*spelled, *entry.also))
            if found.setdefault(_key(name), own) is not own:
                raise _Mistake(node, f"{name} is given twice.")
    return list(found.values())


def _name(node: yaml.Node) -> str:
    name = names.parse(_text(node))
    if not name.words:
        raise _Mistake(node, "an object's name needs a word.")
    return " ".join(name.words) + (f" ({' '.join(name.sense)})" if name.sense else "")


def _entry(key: yaml.Node, fields: dict[str, yaml.Node], earlier: dict[str, Entry]) -> Entry:
    plain, name, shipped = _name(key), names.parse(_text(key)), objects.shipped()
    basis = None
    if "like" in fields:
        like = _text(fields["like"])
        if not (basis := earlier.get(_key(like)) or shipped.find(names.parse(like))):
            raise _Mistake(fields["like"], f"neither the lexicon nor a line above has {like!r}.")
    elif "functions" not in fields and (head := shipped.head(name.words)):
        basis = head[0]
    own = shipped.find(name)
    if own and "like" not in fields:
        # Under a synonym, the override stands for that word alone.
        is_own_name = _key(own.name) in name.spellings()
        entry = own if is_own_name else replace(own, name=plain, also=(own.name, *own.also))
    else:
        entry = basis.passed_to(plain) if basis else Entry(name=plain)

    return _overridden(entry, fields)


def _overridden(entry: Entry, fields: dict[str, yaml.Node]) -> Entry:
    functions = _functions(fields["functions"]) if "functions" in fields else entry.functions
    can = _functions(fields.get("can"))
    cannot = {
        each for function in _functions(fields.get("cannot")) for each in jobs.alike(function)
    }
    if cannot.intersection(can + _functions(fields.get("functions"))):
        raise _Mistake(fields["cannot"], f"{entry.name} both can and cannot do the same job.")
    cannot |= entry.cannot.difference(*map(jobs.alike, functions + can))
    # What a new list of functions leaves out is no longer so.
    cannot |= {each for old in entry.functions for each in jobs.alike(old)}.difference(
        *map(jobs.alike, functions + can)
    )
    return replace(
        entry,
        frame=_frame(fields["frame"]) if "frame" in fields else entry.frame,
        functions=tuple(each for each in dict.fromkeys(functions + can) if each not in cannot),
        cannot=frozenset(cannot),
        vouched=frozenset(can + _functions(fields.get("functions"))),
        kinds=(*entry.kinds, *(_text(each) for each in _items(fields.get("kinds")))),
        about=" ".join(map(_text, _items(fields.get("about")))) or entry.about,
        when=" ".join(map(_text, _items(fields.get("when")))) or entry.when,
        source="user",
        like=None,
    )


def _key(name: str) -> str:
    return names.parse(name).key


def _frame(node: yaml.Node) -> str | None:
    name = _text(node).replace(" ", "_").capitalize()
    if name in ("", "None", "Null", "-", "~"):
        return None
    if name not in FUNCTION_FRAMES:
        raise _Mistake(node, f"the frame is none, or one of {', '.join(sorted(FUNCTION_FRAMES))}.")
    return name


def _functions(node: yaml.Node | None) -> tuple[Function, ...]:
    found = []
    for item in _items(node):
        try:
            found.append(jobs.function(_text(item)))
        except InputError as error:
            raise _Mistake(item, str(error)) from None
    return tuple(found)


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    """A YAML list, or words with commas or semicolons between them."""
    if node is None or isinstance(node, yaml.SequenceNode):
        return list(node.value) if node else []
    parts = filter(str.strip, _text(node).replace(";", ",").split(","))
    return [yaml.ScalarNode(node.tag, part, node.start_mark) for part in parts]


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _Mistake(node, "expected plain words here.")
    return str(node.value).strip()


def _pairs(node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode):
        raise _Mistake(node, "expected lines of `name: value` here.")
    return list(node.value)


def _fields(node: yaml.Node, known: tuple[str, ...]) -> dict[str, yaml.Node]:
    found = {}
    for key, value in _pairs(node):
        name = _text(key).lower()
        if name not in known:
            close = get_close_matches(name[:40], known, 1) or known
            raise _Mistake(key, f"unknown field {_text(key)!r}. Expected {' or '.join(close)}.")
        if name in found:
            raise _Mistake(key, f"{name} is given twice.")
        found[name] = value
    return found
