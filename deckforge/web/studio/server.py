"""Serves the studio's routes to this computer alone, and keeps other web sites out."""

import errno
import json
import pkgutil
import socket
import time
from collections.abc import Iterable
from functools import cache
from importlib import import_module

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckforge.games.rules import StaleActionError
from deckforge.model.errors import BadChoiceError, DeckforgeError, FaultyDeckError
from deckforge.storage.undo import FileChangedError
from deckforge.web.studio import routes
from deckforge.web.studio.state import Studio
from deckforge.web.studio.wording import reword

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765


def listen(port: int | None) -> socket.socket:
    """Without a port, it is the usual one if that is free. Port 0 is any free one."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = (
            "is in use, perhaps by another studio. Close that program"
            if error.errno == errno.EADDRINUSE
            else "is not open to this user. Choose one above 1023"
        )
        raise BadChoiceError(f"Port {port} {cause}, or leave out --port.") from error


class Server:
    def __init__(self, studio: Studio, listener: socket.socket) -> None:
        self._studio, self._listener = studio, listener
        port = listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{port}/"
        config = uvicorn.Config(
            build_app(studio, port),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        with self._studio.following():
            self._server.run([self._listener])

    def stop(self) -> None:
        self._server.should_exit = True


# Modules of `routes`. Importing the others takes as long as reading a thousand cards, so it waits.
_FIRST_PARTS = ("assets", "deck", "cards", "pictures")


def list_routes(parts: Iterable[str] = ()) -> list[Route]:
    """Those of all the parts, unless some are named."""
    parts = parts or [module.name for module in pkgutil.iter_modules(routes.__path__)]
    modules = (import_module(f"{routes.__name__}.{part}") for part in parts)
    return [route for module in modules for route in getattr(module, "ROUTES", ())]


@cache
def _load_router() -> Router:
    return Router(list_routes())


async def _answer_any(scope: Scope, receive: Receive, send: Send) -> None:
    await _load_router()(scope, receive, send)


def build_app(studio: Studio, port: int) -> Starlette:
    app = Starlette(
        routes=[*list_routes(_FIRST_PARTS), Mount("", _answer_any)],
        middleware=[Middleware(Guard, port)],
        exception_handlers={DeckforgeError: _refuse, ClientDisconnect: _refuse},
    )
    app.state.studio = studio
    return app


def _refuse(_request: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, FaultyDeckError) and error.findings:
        message += f" {error.findings[0].message}"
    is_stale = isinstance(error, StaleActionError | FileChangedError)
    answer = json.dumps({"error": reword(message)})
    return Response(answer, 409 if is_stale else 400, media_type="application/json")


_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "img-src 'self' data:; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        suffix = "" if port == 80 else f":{port}"
        self.hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        scope["app"].state.studio.asked_at = time.monotonic()
        refusal = "The studio answers only its own page, at the address that it printed."
        app = self.app if self._admits(Headers(scope=scope)) else PlainTextResponse(refusal, 403)
        await app(scope, receive, send_with_headers)

    def _admits(self, headers: Headers) -> bool:
        # A site can point a name of its own at 127.0.0.1, and would then be of the same origin.
        host = headers.get("host", "").lower()
        return (
            host in self.hosts
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        )
