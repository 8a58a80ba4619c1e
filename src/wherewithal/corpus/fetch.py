"""Polite fetching, which no page or feed can point at a local file or a private address."""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import quote, urljoin, urlsplit

from protego import Protego

from wherewithal import __version__
from wherewithal.errors import InputError

MOST_BYTES = 10_000_000
_AGENT = "wherewithal"
_MOST_REDIRECTS = 5
_LONGEST_DELAY = 120
_PORTS = {"http": 80, "https": 443}
# An IPv6 address in these stands for an IPv4 one.
_TRANSLATED = [ipaddress.ip_network(each) for each in ("64:ff9b::/96", "::ffff:0:0/96", "::/96")]

# A scheme, a host and a port.
_Site = tuple[str, str, int]


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    status: int
    media_type: str
    charset: str | None
    location: str | None
    body: bytes


class Fetcher:
    """`delay` is the least time between requests to a site, and `timeout` the most for one."""

    def __init__(self, *, delay: float, timeout: float) -> None:
        self._delay, self._timeout = delay, timeout
        self._addresses: dict[_Site, list[str]] = {}
        self._robots: dict[_Site, Protego | InputError] = {}
        self._last: dict[str, float] = {}

    def get(self, url: str, *, named: str) -> Fetched:
        """`named` is the address that the user gave. Only its site may be a private one."""
        found = self._follow(url, _site(named), obey=True)
        if found.status != 200:
            raise InputError(f"The server answered with status {found.status}.")
        return found

    def _follow(self, url: str, trusted: _Site, *, obey: bool) -> Fetched:
        for _ in range(_MOST_REDIRECTS + 1):
            site = _site(url)
            addresses = self._resolved(site)
            # A site may send its own visitors on from plain HTTP to HTTPS.
            is_trusted = site == trusted or (site[1:], trusted[2]) == ((trusted[1], 443), 80)
            if not is_trusted and not all(map(is_public, addresses)):
                raise InputError(
                    f"It leads to a private address, {url[:200]}, and is not followed."
                )
            self._wait(site[1], self._crawl_delay(url, trusted) if obey else 0)
            found = self._request(url, site, addresses)
            if found.status not in (301, 302, 303, 307, 308) or not found.location:
                return found
            url = joined(url, found.location)
        raise InputError(f"It redirects more than {_MOST_REDIRECTS} times.")

    def _resolved(self, site: _Site) -> list[str]:
        """Each name is looked up once, so the address that is checked is the one that is used."""
        if site not in self._addresses:
            try:
                found = socket.getaddrinfo(site[1], site[2], type=socket.SOCK_STREAM)
            except (OSError, UnicodeError):
                raise InputError(f"The host {site[1]} cannot be found.") from None
            self._addresses[site] = [str(each[4][0]) for each in found]
        return self._addresses[site]

    def _crawl_delay(self, url: str, trusted: _Site) -> float:
        """Raises unless robots.txt allows the page. As in RFC 9309, a server error forbids all."""
        site = _site(url)
        if site not in self._robots:
            try:
                found = self._follow(urljoin(url, "/robots.txt"), trusted, obey=False)
                if found.status >= 500 or found.status == 429:
                    raise InputError(f"The server answered with status {found.status}.")
                rules = found.body[:500_000] if found.status == 200 else b""
                self._robots[site] = Protego.parse(rules.decode("utf-8-sig", "replace"))
            except InputError as error:
                self._robots[site] = InputError(f"Cannot read the site's robots.txt. {error}")
        if isinstance(robots := self._robots[site], InputError):
            raise robots
        if not robots.can_fetch(url, _AGENT):
            raise InputError("The site's robots.txt forbids it.")
        if (delay := robots.crawl_delay(_AGENT) or 0) > _LONGEST_DELAY:
            raise InputError(f"The site's robots.txt asks for {delay:g} seconds between pages.")
        return delay

    def _wait(self, host: str, asked: float) -> None:
        if host in self._last:
            time.sleep(max(self._last[host] + max(self._delay, asked) - time.monotonic(), 0))

    def _request(self, url: str, site: _Site, addresses: list[str]) -> Fetched:
        began = time.monotonic()
        try:
            with closing(self._connected(site, addresses)) as link, closing(link.dup()) as twin:
                # A socket's own timeout would let a server drip bytes for ever.
                alarm = threading.Timer(self._timeout, _cut, [twin])
                alarm.start()
                try:
                    found = _exchange(link, url, site)
                finally:
                    alarm.cancel()
        except (OSError, http.client.HTTPException, UnicodeError) as error:
            if time.monotonic() - began < self._timeout:
                raise InputError(f"The request failed: {str(error)[:200]}") from None
        finally:
            self._last[site[1]] = time.monotonic()
        if time.monotonic() - began >= self._timeout:
            raise InputError(f"There was no whole answer within {self._timeout:g} seconds.")
        return found

    def _connected(self, site: _Site, addresses: list[str]) -> socket.socket:
        for address in addresses[:-1][:3]:
            with suppress(OSError):
                return socket.create_connection((address, site[2]), self._timeout / 5)
        return socket.create_connection((addresses[-1], site[2]), self._timeout)


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in each for each in _TRANSLATED):
            ip = ipaddress.IPv4Address(ip.packed[-4:])
        elif ip.is_site_local or ip.sixtofour or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        raise InputError(f"{link[:200]} is not a web address.") from None


def _site(url: str) -> _Site:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or _PORTS[parts.scheme]
    raise InputError(f"{url[:200]} is not an http:// or https:// address.")


def _exchange(link: socket.socket, url: str, site: _Site) -> Fetched:
    scheme, host, port = site
    parts = urlsplit(url)
    target = quote(f"{parts.path or '/'}?{parts.query}".removesuffix("?"), "/%?=&:@!$'()*+,;[]")
    connection = http.client.HTTPConnection(host, port)
    connection.default_port = _PORTS[scheme]
    link.settimeout(None)
    if scheme == "https":
        link = ssl.create_default_context().wrap_socket(link, server_hostname=host)
    connection.sock = link
    with closing(connection):
        connection.request("GET", target, headers={"User-Agent": f"{_AGENT}/{__version__}"})
        response = connection.getresponse()
        body = b"" if (response.length or 0) > MOST_BYTES else response.read(MOST_BYTES + 1)
        if len(body) + (response.length or 0) > MOST_BYTES:
            raise InputError(f"It is past the limit of {MOST_BYTES:,} bytes.")
        if response.length:
            raise http.client.IncompleteRead(body, response.length)
    headers = response.headers
    kind = headers.get_content_type() if "Content-Type" in headers else "text/html"
    return Fetched(
        url, response.status, kind, headers.get_content_charset(), headers["Location"], body
    )


def _cut(link: socket.socket) -> None:
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)
