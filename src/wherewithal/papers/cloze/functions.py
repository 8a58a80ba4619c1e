"""Which function each question asks for, and which functions each object has."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wherewithal.decoding import read_text
from wherewithal.errors import DataError
from wherewithal.evaluation.cloze import Question
from wherewithal.lexicon import jobs, names, objects
from wherewithal.text import MASK
from wherewithal.training.examples import MOST_LABEL_BYTES

UNKNOWN = "unknown"
_ROLESET = re.compile(r"[\w-]+[.-]\w\w")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The questions, each with its function, and every object with all of its own."""

    questions: list[Question]
    functions: dict[str, set[str]]


def read(paths: Sequence[Path]) -> dict[str, list[str]]:
    """Rows of an object or a sentence, a roleset and a role. A header is optional."""
    table: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        lines = read_text(path, MOST_LABEL_BYTES).splitlines()
        separator = max("\t;,", key=lambda mark: sum(line.count(mark) > 1 for line in lines))
        for number, row in enumerate(csv.reader(lines, delimiter=separator), 1):
            key, roleset, role = (each.strip() for each in [*row, "", "", ""][:3])
            if key and roleset and (number > 1 or _ROLESET.fullmatch(roleset)):
                table[key].append(f"{roleset} {role}".strip())
        if not table:
            raise DataError(f"{path} has no row of an object or sentence, a roleset and a role.")
    return dict(table)


def vocabulary(questions: Sequence[Question], table: dict[str, list[str]]) -> Vocabulary:
    """A function comes from the question's record, else the table, else the project's lexicon.

    Where the answer has several, it is the one that most answers to that sentence have.
    """

    def own(label: str) -> list[str]:
        return table.get(label) or _listed(label)

    shared: dict[str, Counter[str]] = defaultdict(Counter)
    for each in questions:
        shared[each.text].update(own(each.answer))

    def function(each: Question) -> str:
        options = table.get(each.text) or own(each.answer)
        return each.function or max(options, key=lambda f: shared[each.text][f], default=UNKNOWN)

    labelled = [replace(each, function=function(each)) for each in questions]
    labels = [key for key in table if MASK not in key]
    labels += [choice for each in questions for choice in each.choices]
    functions = {label: set(table.get(label) or _listed(label, alike=True)) for label in labels}
    for each in labelled:
        functions[each.answer].add(str(each.function))
    return Vocabulary(labelled, functions)


def _listed(label: str, *, alike: bool = False) -> list[str]:
    found = objects.shipped().head(names.parse(label).words)
    own = found[0].functions if found else ()
    functions = [other for each in own for other in jobs.alike(each)] if alike else own
    return [f"{each.roleset} {each.role}" for each in functions]
