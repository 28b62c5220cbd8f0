"""Turns a plain function into a route: checked values in, JSON or a file out."""

import json
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from deckforge.catalog.validation import validate_values
from deckforge.layout.drawing import Drawing
from deckforge.model.base import Template
from deckforge.model.errors import BadChoiceError, DeckforgeError
from deckforge.render.svg import drawing_as_svg
from deckforge.web.studio.state import Studio

_LONGEST_MESSAGE = 64 * 1024


class Form(Template):
    """The values of a request: its query, and its body if that is JSON."""


F = TypeVar("F", bound=Form)


def route(method: str, path: str, form: type[F], answer: Callable[[Studio, F], object]) -> Route:
    """`answer` runs in a thread. It returns a Response, a Drawing, or anything that JSON holds."""

    def respond(studio: Studio, values: F) -> Response:
        result = answer(studio, values)
        if isinstance(result, Drawing):
            return Response(drawing_as_svg(result), media_type="image/svg+xml")
        if isinstance(result, Response):
            return result
        return Response(json.dumps(result), media_type="application/json")

    async def endpoint(request: Request) -> Response:
        given = {**request.query_params, **await _json_in(request)}
        return await run_in_threadpool(
            respond, request.app.state.studio, validate_values(form, given, path)
        )

    return Route(path, endpoint, methods=[method])


async def body_of(request: Request, limit: int, too_large: DeckforgeError) -> bytes:
    """Whatever its header says, no more than the limit is kept."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def download(name: str, content: bytes) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(content, 200, {"Content-Disposition": disposition}, "application/octet-stream")


async def _json_in(request: Request) -> dict[str, object]:
    body = await body_of(request, _LONGEST_MESSAGE, BadChoiceError("That text is too long."))
    try:
        return {**json.loads(body or "{}")}
    except (ValueError, TypeError, RecursionError) as error:
        raise BadChoiceError("The request's body must be a JSON object.") from error
