"""Keeps other web sites out of the studio, and the studio's page away from them."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
