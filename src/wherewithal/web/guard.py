"""Keeps other sites and other machines out of a server on the user's own computer."""

import hmac
import ipaddress
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wherewithal.web.messages import Refusal

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
# These hold nothing of the user's, and a browser must load them before it can send a token.
_OPEN_PATHS = ("/", "/health", "/openapi.json")


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """`hosts` are names that the server is reached by, besides localhost.

    With a `token` it is also reached by any IP address, which no other site can pass for.
    """

    token: str | None = None
    hosts: Collection[str] = ()


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._token = app, access.token
        self._hosts = {"localhost", *(host.lower() for host in access.hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal.response() if refusal else self._app)(scope, receive, guarded)

    def _refusal(self, scope: Scope) -> Refusal | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_own(host):
            return Refusal(403, "This server is not known by that Host. See --allow-host.")
        if headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            return Refusal(403, "Requests from other sites' pages are refused.")
        is_open = scope["path"] in _OPEN_PATHS or scope["path"].startswith("/static/")
        if self._token and not is_open:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            is_right = hmac.compare_digest(given.strip().encode("latin-1"), self._token.encode())
            if scheme.lower() != "bearer" or not is_right:
                return Refusal(401, "Send the server's token: Authorization: Bearer TOKEN")
        return None

    def _is_own(self, host: str) -> bool:
        name, _, port = host.rpartition(":")
        name = name if name and port.isdecimal() else host
        try:
            return ipaddress.ip_address(name.strip("[]")).is_loopback or bool(self._token)
        except ValueError:
            return name in self._hosts
