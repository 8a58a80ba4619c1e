"""Records from web pages, and from the pages that RSS and Atom feeds list."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import feedparser

from wherewithal.corpus.fetch import Fetched, Fetcher, joined
from wherewithal.errors import InputError
from wherewithal.formats.readers import packed
from wherewithal.formats.readers.entry import Entry
from wherewithal.formats.readers.web_page import article, decoded
from wherewithal.results import Failure

MOST_ENTRIES = 1000


def entries(url: str, fetcher: Fetcher, known: Callable[[str], bool]) -> Iterator[Entry]:
    """A record's id is its page's address. A feed's links that are `known` are not fetched."""
    try:
        found = fetcher.get(url, named=url)
        # Given a string in place of a stream, feedparser would open it as a path or an address.
        with packed.damage("a page or a feed"):
            feed = feedparser.parse(io.BytesIO(found.body), sanitize_html=False)
        if len(feed.entries) > MOST_ENTRIES:
            raise InputError(f"The feed is past the limit of {MOST_ENTRIES:,} entries.")
    except InputError as error:
        yield Entry(Failure(url, str(error)), url)
        return
    if not feed.get("version"):
        yield _entry(url, partial(_text, found))
        return

    def linked(link: str) -> str:
        return _text(fetcher.get(link, named=url))

    for number, each in enumerate(feed.entries, 1):
        if not each.get("link") or (each.get("guidislink") and "://" not in each.link):
            yield _entry(f"{url}#{each.get('id', number)}", partial(_own_text, each))
            continue
        try:
            link = joined(found.url, each.link)
        except InputError as error:
            yield Entry(Failure(each.link, str(error)), url)
            continue
        if not known(link):
            yield _entry(link, partial(linked, link))


def _entry(url: str, text: Callable[[], str]) -> Entry:
    try:
        return Entry({"id": url, "text": text()}, url)
    except InputError as error:
        return Entry(Failure(url, str(error)), url)


def _text(found: Fetched) -> str:
    if found.media_type == "text/plain":
        return decoded(found.body, found.charset)
    if "html" not in found.media_type:
        raise InputError(f"It is {found.media_type}, not a page, a feed or plain text.")
    return article(decoded(found.body, found.charset))


def _own_text(entry: Any) -> str:
    content = entry.content[0].value if entry.get("content") else entry.get("summary", "")
    return article(f"<article><div>{content}</div></article>")
