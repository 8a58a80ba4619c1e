"""Bar charts, as tables that a screen reader can follow."""

from collections.abc import Mapping, Sequence

from wherewithal.formats.html.markup import Html, tag

# A bar's parts, each with its name, which is also its class in the style sheet.
Bars = Mapping[str, Mapping[str, float]]


def chart(title: str, bars: Bars, series: Sequence[str], *, note: str = "") -> Html:
    """Stacked bars in the order given."""
    longest = max((sum(parts.values()) for parts in bars.values()), default=0) or 1
    rows = [
        tag(
            "tr",
            tag("th", label, scope="row", title=label),
            tag("td", _bar(parts, series, longest)),
            tag("td.count", f"{round(sum(parts.values()), 1):,}"),
        )
        for label, parts in bars.items()
    ]
    key = [[tag(f"span.key.{name}", name), " "] for name in series] if len(series) > 1 else []
    return tag(
        "figure.card",
        tag("figcaption", tag("h2", title), tag("p.note", key, note) if key or note else None),
        tag("table.chart", rows) if rows else tag("p.note", "None."),
    )


def figures(numbers: Mapping[str, str]) -> Html:
    """A row of headline numbers."""
    pairs = (tag("div.card", tag("dt", name), tag("dd", each)) for name, each in numbers.items())
    return tag("dl.figures", pairs)


def _bar(parts: Mapping[str, float], series: Sequence[str], longest: float) -> Html:
    shapes, left = [], 0.0
    said = {name: f"{name} {parts[name]:,}" for name in series if parts.get(name)}
    for name, words in said.items():
        width = 100 * parts[name] / longest
        place = {"x": f"{left:.2f}%", "width": f"{width:.2f}%", "height": "100%"}
        shapes.append(tag(f"rect.{name}", tag("title", words), **place))
        left += width
    return tag("svg", shapes, role="img", aria_label=", ".join(said.values()))
