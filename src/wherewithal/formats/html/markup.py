"""HTML from parts. Whatever is not already `Html` is escaped."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files


class Html(str):
    """Text that is markup."""

    __slots__ = ()


Part = str | Iterable["Part"] | None


def joined(*parts: Part) -> Html:
    return Html("".join(map(_text, parts)))


def tag(name: str, /, *parts: Part, **attributes: object) -> Html:
    """`name` can end in classes, as in `p.note`. An attribute's underscores become hyphens."""
    name, *classes = name.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in ({"class": " ".join(classes) or None} | attributes).items()
        if value is not None
    )
    return Html(f"<{name}{written}>{joined(*parts)}</{name}>")


def style_sheet() -> str:
    return files(__package__).joinpath("style.css").read_text("utf-8")


def document(title: str, *body: Part) -> Html:
    """A page that stands alone. Its policy lets it load nothing and run nothing."""
    head = Html(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
    )
    head = tag("head", head, tag("title", title), tag("style", Html(style_sheet())))
    page = tag("html", head, tag("body", tag("main", *body)), lang="en")
    return Html(f"<!doctype html>\n{page}\n")


def _text(part: Part) -> str:
    if isinstance(part, str):
        return part if isinstance(part, Html) else escape(part, quote=False)
    return "" if part is None else "".join(map(_text, part))
