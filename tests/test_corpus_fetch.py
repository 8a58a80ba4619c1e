"""Fetching pages and feeds, from servers on this machine."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest
from corpora import corpus, documents

from wherewithal import InputError
from wherewithal.corpus.fetch import Fetcher, is_public


def page(sentence):
    return f"<html><body><nav>Menu</nav><article><p>{sentence}</p></article></body></html>"


def rss(*links):
    items = "".join(f"<item><title>x</title><link>{link}</link></item>" for link in links)
    return f'<?xml version="1.0"?><rss version="2.0"><channel>{items}</channel></rss>'


@contextmanager
def site(pages):
    """A page is a text, a (status, location) or a function of the handler. `seen` logs requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.seen.append((self.path, time.monotonic()))
            found = pages.get(self.path, (404, ""))
            status, location = found if isinstance(found, tuple) else (200, "")
            self.send_response(status)
            self.send_header("Location", location)
            self.end_headers()
            with suppress(OSError):
                if callable(found):
                    found(self.wfile)
                elif status == 200:
                    self.wfile.write(found.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


def test_pages_and_feeds_are_fetched_politely(path):
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/moved"/></entry>
        <entry><id>own</id>
        <content type="html">&lt;p&gt;We rowed ashore.&lt;/p&gt;</content></entry></feed>"""
    pages = {
        "/robots.txt": "User-agent: *\nDisallow: /*.private$\nCrawl-delay: 0.2",
        "/feed": rss("/a", "/b.private", "/gone"),
        "/atom": atom,
        "/moved": (302, "/c"),
        "/a": page("Zoë flew to Lima."),
        "/b.private": page("Hidden."),
        "/c": page("The tram left."),
        "/d": page("A boat sank."),
    }
    with site(pages) as server:
        urls = [
            part for name in ("feed", "atom", "d") for part in ("--url", f"{server.url}/{name}")
        ]
        said = corpus("add", path, *urls, "--delay", "0", "--domain", "web", status=1).stderr
        assert "robots.txt forbids" in said and "status 404" in said
        assert "/b.private" not in dict(server.seen)
        assert all(b - a >= 0.2 for (_, a), (_, b) in pairwise(server.seen))
        server.seen.clear()
        corpus("add", path, *urls[:2], "--delay", "0", status=1)
        assert "/a" not in dict(server.seen)
    texts = ["Zoë flew to Lima.", "The tram left.", "We rowed ashore.", "A boat sank."]
    assert [each.text for each in documents(path)[2:]] == texts
    assert documents(path)[2].name == f"{server.url}/a"


def test_a_feed_or_a_redirect_cannot_lead_to_a_file_or_another_private_address(path, tmp_path):
    (tmp_path / "secret.html").write_text(page("Secret."))
    file = (tmp_path / "secret.html").as_uri()
    with site({"/": page("Secret.")}) as other:
        alias = other.url.replace("127.0.0.1", "localhost")
        links = [file, f"{other.url}/", f"{alias}/", "/to-file", "/to-other"]
        pages = {"/feed": rss(*links), "/to-file": (302, file), "/to-other": (302, other.url)}
        with site(pages | {"/path": str(tmp_path / "secret.html")}) as server:
            done = corpus(
                "add", path, "--url", f"{server.url}/feed", "--url", file, "--delay", "0", status=1
            )
    assert (other.seen, len(documents(path))) == ([], 2)
    assert done.stderr.count("private address") == done.stderr.count("not an http") == 3


@pytest.mark.parametrize(
    "address",
    """10.1.2.3 127.0.0.2 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fe80::1%lo fd00::1
    ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::""".split(),
)
def test_private_addresses_are_known_in_any_form(address):
    assert not is_public(address)
    assert is_public("93.184.215.14") and is_public("2606:2800::1")


def drip(stream):
    for _ in range(200):
        stream.write(b" ")
        time.sleep(0.05)


def flood(stream):
    while True:
        stream.write(bytes(2**20))


@pytest.mark.parametrize(
    ("pages", "timeout", "cause"),
    [
        ({"/": drip}, 0.5, "within 0.5 seconds"),
        ({"/": flood}, 30, "limit of 10,000,000 bytes"),
        ({"/": (302, "/")}, 30, "redirects more than 5"),
        ({"/": "page", "/robots.txt": (503, "")}, 30, "Cannot read the site's robots.txt"),
    ],
)
def test_a_fetch_keeps_to_its_limits(pages, timeout, cause):
    with site(pages) as server, pytest.raises(InputError, match=cause):
        Fetcher(delay=0, timeout=timeout).get(server.url, named=server.url)
