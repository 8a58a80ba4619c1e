"""Statistics and agreement for people: as text, and as a page with charts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wherewithal.corpus.agreement import QUESTIONS
from wherewithal.corpus.statistics import BASES
from wherewithal.formats.display import printable
from wherewithal.formats.html.charts import chart
from wherewithal.formats.html.markup import Html, joined, tag

UNREVIEWED = "* rests on the model's suggestions, which no one has reviewed."


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


def statistics_tables(stats: dict[str, Any]) -> Iterator[Table]:
    progress, scope = stats["progress"], stats["frame"] or "all motion frames"
    events, objects = progress["event_items"], progress["object_items"]
    yield Table(
        "Progress",
        ["Layer", "Frames answered", "Literal or figurative", "Objects answered"],
        [(name, c["events"], c["judged"], c["objects"]) for name, c in progress["layers"].items()],
        f"{progress['documents']:,} documents, {progress['not_suggested']:,} awaiting `suggest`. "
        f"{events:,} frames and {objects:,} objects are asked of each annotator. "
        f"{progress['disputed']:,} await adjudication, and what is disputed is not counted.",
    )
    domains = [(each, each["reviewed"], each["unreviewed"]) for each in stats["domains"]]
    yield Table(
        f"Lexical units of {scope} (Table 8 of Roberts et al.)",
        ["Domain", "Documents", "Positive", "Negative", "Avg. tokens", "Suggested*"],
        [
            (
                d["domain"],
                d["documents"],
                r["positive"],
                r["negative"],
                round(d["average_tokens"]),
                u["positive"],
            )
            for d, r, u in domains
        ],
    )
    yield Table(
        f"Literal share of {scope}",
        ["Domain", "Literal", "Figurative", "Share", "Literal*", "Figurative*", "Share*"],
        [(d["domain"], *_literal(r), *_literal(u)) for d, r, u in domains],
    )
    for frame in stats["frames"][:1]:
        yield Table(
            f"Distinct wordings of the roles of {frame['frame']} (Table 9 of Roberts et al.)",
            ["Role", "Core", "FrameNet", "This corpus", "Suggested*"],
            [
                (r["role"], "yes" if r["core"] else "", r["framenet"], *(r[each] for each in BASES))
                for r in frame["roles"]
            ],
            "" if stats["frame"] else "This is the commonest frame. `--frame` chooses another.",
        )
    yield Table(
        "Object use (Table 3 of Jiang and Riloff)",
        ["", "Used", "Anticipated", "No use", "Wrong sense"],
        [
            (label + mark, *[*stats["objects"][basis][row].values(), "", ""][:4])
            for basis, mark in zip(BASES, ("", "*"), strict=True)
            for row, label in (("all", "All cases"), ("prototypical", "Prototypical use"))
        ],
        UNREVIEWED,
    )


def agreement_tables(pairs: list[dict[str, Any]]) -> Iterator[Table]:
    def figure(value: float | None) -> str:
        return "undefined" if value is None else f"{value:.2f}"

    for pair in pairs:
        rows = [
            (name, own["items"], *(figure(own[key]) for key in ("observed", "expected", "kappa")))
            for name, own in ((name, pair[name]) for name in QUESTIONS)
        ]
        rows.append(("roles", pair["roles"]["events"], figure(pair["roles"]["agreement"]), "", ""))
        yield Table(
            " and ".join(pair["annotators"]),
            ["Question", "Items", "P(A)", "P(E)", "Kappa"],
            rows,
            f"Both answered {pair['items']:,} items, {pair['blind_items']:,} of them with "
            "suggestions hidden. Roles are by formula 2 of Roberts et al.",
        )


def as_text(tables: Iterable[Table]) -> str:
    blocks = []
    for table in tables:
        rows = [[printable(_cell(cell)) for cell in row] for row in (table.header, *table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(["", first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
            for first, *rest in rows
        ]
        body = lines if table.rows else ["  Nothing yet."]
        blocks.append("\n".join(filter(None, [printable(table.title), *body, table.note])))
    return "\n\n".join(blocks)


def as_html(tables: Iterable[Table]) -> Html:
    def card(table: Table) -> Html:
        head = tag("tr", (tag("th", name, scope="col") for name in table.header))
        rows = [tag("tr", (tag("td", _cell(cell)) for cell in row)) for row in table.rows]
        body = tag("table.numbers", head, rows) if rows else tag("p", "Nothing yet.")
        return tag("section.card", tag("h2", table.title), body, tag("p.note", table.note))

    return tag("div.grid", map(card, tables))


def statistics_page(stats: dict[str, Any]) -> Html:
    domains, uses = stats["domains"], ["used", "anticipated", "none", "wrong"]
    kinds = ["literal", "figurative"]

    def label(name: str, basis: str) -> str:
        return name + "*" * (basis == "unreviewed")

    literal = {
        label(each["domain"], basis): {kind: each[basis][kind] for kind in kinds}
        for each in domains
        for basis in BASES
    }
    units = {
        each["domain"]: {kind: each["reviewed"][kind] for kind in ("positive", "negative")}
        | {"unreviewed": each["unreviewed"]["positive"]}
        for each in domains
    }
    frames = {each["frame"]: {name: each[name] for name in BASES} for each in stats["frames"][:12]}
    objects = {label("objects", basis): stats["objects"][basis]["all"] for basis in BASES}
    charts = [
        chart("Lexical units by domain", units, ["positive", "negative", "unreviewed"]),
        chart("Literal or figurative", literal, kinds),
        chart("Commonest frames", frames, BASES),
        chart("Object use", objects, uses),
    ]
    return joined(
        tag("p.note", UNREVIEWED), tag("div.grid", charts), as_html(statistics_tables(stats))
    )


def _literal(figures: dict[str, Any]) -> tuple[object, ...]:
    share = figures["literal_share"]
    return figures["literal"], figures["figurative"], "-" if share is None else f"{share:.1%}"


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)
