"""A saved web page: its article, without menus or comments."""

import warnings
from collections.abc import Iterator

from wherewithal.errors import InputError
from wherewithal.formats.readers import plain
from wherewithal.formats.readers.entry import Entry, Layout, Source

with warnings.catch_warnings():
    # It warns that it could not download through a SOCKS proxy, which it is never asked to do.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Finding the article takes more than linear time in the number of elements.
_MOST_TAGS = 100_000
_NEVER_ARTICLE = "//nav | //aside | //footer | //*[@role='navigation'] | //*[@id='comments']"


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    return plain.document(source, layout, article)


def article(page: str) -> str:
    """Paragraphs have an empty line between them, so that none runs into the next."""
    if page.count("</") > _MOST_TAGS:
        raise InputError(f"The page is past the limit of {_MOST_TAGS:,} elements.")
    whole = page if "<html" in page[:5000].lower() else f"<html><body>{page}</body></html>"
    text = trafilatura.extract(whole, include_comments=False, prune_xpath=_NEVER_ARTICLE)
    if not text:
        raise InputError("The page has no article. If a script writes its text, save it as text.")
    return "\n\n".join(filter(str.strip, text.splitlines()))
