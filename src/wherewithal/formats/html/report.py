"""One page on a run of `read`: charts of everything, and the first sentences marked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from wherewithal.formats.html import marked
from wherewithal.formats.html.charts import Bars, chart, figures
from wherewithal.formats.html.markup import Html, document, tag
from wherewithal.formats.passages import with_findings
from wherewithal.formats.tables import slot_texts
from wherewithal.results import Failure, Reading
from wherewithal.text import PRONOUNS, fold

# A browser slows down past this. The charts always count everything.
MOST_SENTENCES = 2000
_MOST_FAILURES = 100
_BARS = 12
# Past this many distinct phrases in a chart, the rarer half are forgotten, to keep memory flat.
_MOST_PHRASES = 100_000
_OPENERS = frozenset("a an the to into onto in on at for toward towards".split())
_KINDS = {False: "literal", True: "figurative", None: "other"}


@dataclass(slots=True)
class _Tally:
    by_label: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    totals: Counter[str] = field(default_factory=Counter)

    def add(self, label: str, series: str) -> None:
        self.by_label[label][series] += 1
        self.totals[series] += 1
        if len(self.by_label) > _MOST_PHRASES:
            self.by_label = defaultdict(Counter, self.top(_MOST_PHRASES // 2))

    def top(self, count: int = _BARS) -> dict[str, Counter[str]]:
        return dict(sorted(self.by_label.items(), key=lambda each: -each[1].total())[:count])


def report(results: Iterable[Reading | Failure], title: str) -> Html:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    shown: list[Html] = []
    failures: list[str] = []
    records = failed = room = 0
    for records, result in enumerate(results, 1):
        if isinstance(result, Failure):
            failed += 1
            failures += [result.error] if failed <= _MOST_FAILURES else []
            continue
        _count(result, tallies)
        if room < MOST_SENTENCES and (found := list(with_findings(result))):
            id = records if result.id is None else result.id
            name = id if isinstance(id, str) else f"Record {id}"
            own = (marked.passage(result.text, each) for each in found[: MOST_SENTENCES - room])
            shown.append(tag("section.card", tag("h3", name), own))
            room += len(found)
    extent = "Sentences in which nothing was found are left out."
    if room >= MOST_SENTENCES:
        extent = f"These are the first {MOST_SENTENCES:,}. A .xlsx or .csv output has them all."
    heading = tag("h2", f"{failed:,} of {records:,} records failed")
    listing = tag("section.card", heading, tag("ul", (tag("li", each) for each in failures)))
    return document(
        f"{title}: wherewithal report",
        tag("h1", title),
        tag("p.note", "What moves where, and which objects are used, as a model reads them."),
        _figures(records, tallies),
        listing if failed else None,
        tag("div.grid", _charts(tallies)),
        tag("h2", "Sentences"),
        tag("p.note", extent),
        marked.legend(),
        shown,
    )


def _count(reading: Reading, tallies: Mapping[str, _Tally]) -> None:
    for event in reading.events:
        tallies["frames"].add(event.frame, _KINDS[event.figurative])
        if event.figurative is False:
            texts = slot_texts(event)
            for slot in ("mover", "goal"):
                for phrase in filter(None, map(_plain, texts.get(slot, ()))):
                    tallies[slot].add(phrase, "literal")
    for mention in reading.objects:
        tallies["objects"].add(mention.lemma, mention.use)


def _plain(phrase: str) -> str:
    """Counts "to the shed" and "a shed" as one, and a pronoun as nothing."""
    words = phrase.split()[:12]
    while words and fold(words[0]) in _OPENERS:
        words.pop(0)
    plain = " ".join(words).lower()
    return "" if plain in PRONOUNS else plain


def _figures(records: int, tallies: Mapping[str, _Tally]) -> Html:
    kinds = tallies["frames"].totals
    motion = kinds["literal"] + kinds["figurative"]
    return figures(
        {
            "Records": f"{records:,}",
            "Motion events": f"{motion:,}",
            "Literal share": f"{kinds['literal'] / motion:.0%}" if motion else "–",
            "Object mentions": f"{tallies['objects'].totals.total():,}",
        }
    )


def _charts(tallies: Mapping[str, _Tally]) -> list[Html]:
    kinds = [kind for kind in _KINDS.values() if kind != "other" or tallies["frames"].totals[kind]]
    uses = ["used", "anticipated", "none"]
    note = "Literal motion, without pronouns."
    by_use: Bars = {use: {use: tallies["objects"].totals[use]} for use in uses}
    by_kind: Bars = {kind: {kind: tallies["frames"].totals[kind]} for kind in kinds}
    return [
        chart("Commonest frames", tallies["frames"].top(), kinds),
        chart("Objects by use", tallies["objects"].top(), uses),
        chart("Commonest movers", tallies["mover"].top(), ["literal"], note=note),
        chart("Commonest goals", tallies["goal"].top(), ["literal"], note=note),
        chart("Literal or figurative", by_kind, kinds),
        chart("All object mentions", by_use, uses),
    ]
