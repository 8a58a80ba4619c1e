"""What every server shares: its guard, its errors, its page's files and its socket."""

import ipaddress
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from wherewithal import __version__
from wherewithal.errors import InputError
from wherewithal.formats.html.markup import style_sheet
from wherewithal.web.guard import Access, Guard
from wherewithal.web.messages import Refusal

_STATIC = Path(__file__).with_name("static")
_SHORTEST_TOKEN = 8


def application(title: str, access: Access, *, page: str) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from another site.
    app = FastAPI(title=title, version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, access=access)
    for kind in (Refusal, InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refused)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the server is ready."""
        return {"status": "ok", "version": __version__}

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return FileResponse(_STATIC / page)

    @app.get("/static/style.css", include_in_schema=False)
    async def style() -> Response:
        return Response(style_sheet(), media_type="text/css")

    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


def run(
    create: Callable[[Access], FastAPI],
    *,
    host: str,
    port: int,
    token: str | None,
    hosts: Sequence[str],
) -> None:
    """Serves until Ctrl-C. Nothing of a request is logged."""
    if token is not None and not (len(token) >= _SHORTEST_TOKEN and token.isascii()):
        raise InputError(f"The token must have at least {_SHORTEST_TOKEN} ASCII characters.")
    try:
        (family, *_, address), *_ = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        is_local = ipaddress.ip_address(address[0]).is_loopback
        if not is_local and not token:
            raise InputError(
                f"Other machines can reach {host}, so it needs a token. "
                "Set WHEREWITHAL_TOKEN, or give --token, to a long random text."
            )
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None
    with listener:
        # Connections inherit this. Without it, each answer would wait 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        machine = [] if is_local else [socket.gethostname(), f"{socket.gethostname()}.local"]
        app = create(Access(token=token, hosts=[host, *machine, *hosts]))
        shown = f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{listener.getsockname()[1]}/"
        print(f"Serving {app.title} at {url} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        config = uvicorn.Config(
            app,
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run([listener])


async def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = Refusal(error.status_code, error.detail).response()
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, RequestValidationError):
        causes = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
        error = Refusal(422, " ".join(causes))
    return (error if isinstance(error, Refusal) else Refusal(422, str(error))).response()
