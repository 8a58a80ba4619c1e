"""A request's JSON, within limits, and the answers that refuse one."""

from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from wherewithal.decoding import decode
from wherewithal.errors import InputError
from wherewithal.formats.output import json_bytes
from wherewithal.formats.readers.json_records import parsed

MOST_BYTES = 10_000_000
_EXTRA_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    def response(self) -> Response:
        response = json_response({"id": None, "error": str(self)}, self.status)
        response.headers.update(_EXTRA_HEADERS.get(self.status, {}))
        return response


def json_response(plain: object, status: int = 200) -> Response:
    return Response(json_bytes(plain), status, media_type="application/json")


async def body(request: Request) -> tuple[Any, int]:
    """The parsed body, whatever its stated type, and its size."""
    too_large = Refusal(413, f"The body is past the limit of {MOST_BYTES:,} bytes.")
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    data = bytearray()
    try:
        async for part in request.stream():
            data += part
            if len(data) > MOST_BYTES:
                raise too_large
        return parsed(decode(bytes(data)), 'Send JSON, such as {"text": "..."}.'), len(data)
    except (InputError, ClientDisconnect) as error:
        raise Refusal(400, str(error)) from None
