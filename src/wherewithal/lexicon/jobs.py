"""The jobs that an object can do, each a group of PropBank functions that serve alike."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path

from wherewithal.errors import InputError
from wherewithal.results import Function

TABLES = Path(__file__).with_name("tables")
MODIFIERS = ("ARGM-DIR", "ARGM-GOL", "ARGM-LOC", "ARGM-MNR")


def rows(name: str | Path) -> list[list[str]]:
    """A table's rows, without its header."""
    return [line.split("\t") for line in (TABLES / name).read_text("utf-8").splitlines()[1:]]


@cache
def jobs() -> dict[str, tuple[Function, ...]]:
    return {
        job: tuple(Function(*each.split()) for each in functions.split(", "))
        for job, functions in rows("jobs.tsv")
    }


@cache
def by_verb() -> dict[str, Function]:
    """Each function under its roleset and its verb. A verb with two rolesets means the lower."""
    ordered = sorted(job_of(), key=lambda each: each.roleset, reverse=True)
    return {key: each for each in ordered for key in (each.roleset, verb(each))}


@cache
def job_of() -> dict[Function, str]:
    return {each: job for job, functions in jobs().items() for each in functions}


def verb(function: Function) -> str:
    return function.roleset.partition(".")[0]


@cache
def propbank() -> dict[str, str]:
    """Every roleset of PropBank 3.4, with the numbers of its roles."""
    return {row[0]: row[1] for row in rows("propbank.tsv")}


def function(words: str) -> Function:
    """Reads a job ("carry people"), a verb ("cut"), a roleset, or a roleset and its role."""
    plain = " ".join(words.lower().split())
    roleset, _, role = plain.partition(" ")
    if plain in jobs():
        return jobs()[plain][0]
    if known := by_verb().get(plain.replace(" ", "_")):
        return known
    if roleset not in propbank():
        close = get_close_matches(plain[:60], [*jobs(), *by_verb()], 3)
        hint = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
        raise InputError(
            f"{words!r} is no job, verb or PropBank roleset.{hint} "
            "`wherewithal functions --jobs` lists the jobs."
        )
    roles = [*(f"ARG{number}" for number in propbank()[roleset]), *MODIFIERS]
    if role.upper() not in roles:
        raise InputError(f"After {roleset}, give one of its roles: {', '.join(roles)}.")
    return Function(roleset, role.upper())


def alike(function: Function) -> frozenset[Function]:
    """The functions of the same job."""
    return frozenset(jobs()[job_of()[function]] if function in job_of() else [function])
