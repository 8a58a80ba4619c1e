"""A saved web page: its article, without menus or comments."""

import re
import warnings
from collections.abc import Iterator

from charset_normalizer.constant import IANA_SUPPORTED
from charset_normalizer.utils import iana_name

from wherewithal.decoding import decode
from wherewithal.errors import InputError
from wherewithal.formats.readers import plain
from wherewithal.formats.readers.entry import Entry, Layout, Source

with warnings.catch_warnings():
    # It warns that it could not download through a SOCKS proxy, which it is never asked to do.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_CHARSET = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
# Finding the article takes more than linear time in the number of elements.
_MOST_TAGS = 100_000
_NEVER_ARTICLE = "//nav | //aside | //footer | //*[@role='navigation'] | //*[@id='comments']"


def entries(source: Source, layout: Layout) -> Iterator[Entry]:
    return plain.document(source, layout, lambda data: article(decoded(data)))


def decoded(data: bytes, charset: str | None = None) -> str:
    """What is not Unicode is in the code page that the server or the page declares."""
    found = _CHARSET.search(data, 0, 4096)
    name = iana_name(charset or (found[1].decode() if found else ""), strict=False)
    # Browsers take Latin-1 and ASCII for Windows-1252.
    is_other = name in IANA_SUPPORTED and not name.startswith(("utf", "latin_1", "ascii"))
    return decode(data, name) if is_other else decode(data)


def article(page: str) -> str:
    """Paragraphs have an empty line between them, so that none runs into the next."""
    if page.count("</") > _MOST_TAGS:
        raise InputError(f"The page is past the limit of {_MOST_TAGS:,} elements.")
    whole = page if "<html" in page[:5000].lower() else f"<html><body>{page}</body></html>"
    text = trafilatura.extract(whole, include_comments=False, prune_xpath=_NEVER_ARTICLE)
    if not text:
        raise InputError("The page has no article. If a script writes its text, save it as text.")
    return "\n\n".join(filter(str.strip, text.splitlines()))
