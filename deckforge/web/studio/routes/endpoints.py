"""Turns a plain function into a route: checked values in, JSON or a file out."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping, Sequence
from typing import SupportsBytes, TypeVar
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from deckforge.catalog.validation import validate_values
from deckforge.layout.drawing import Drawing
from deckforge.model.base import Template
from deckforge.model.errors import BadChoiceError, DeckforgeError, UnreadableFileError
from deckforge.render.svg import render_svg
from deckforge.web.studio.state import Studio
from deckforge.web.studio.wording import reword, reword_messages
from deckforge.workbook.refusal import MAX_FILE_BYTES, MEGABYTE, explain_limit

_LONGEST_MESSAGE = 64 * 1024
_MOST_NOTES, _LONGEST_NOTE = 12, 600  # a header holds only so much


class Form(Template):
    """The values of a request: its query, and its body if that is JSON."""


class Writing(Form):
    """Of a route that writes: `deck` is the id of the deck that the page shows."""

    deck: str


F = TypeVar("F", bound=Form)


def route(method: str, path: str, form: type[F], answer: Callable[[Studio, F], object]) -> Route:
    """`answer` runs in a thread. It returns a Response, a Drawing, or anything that JSON holds."""

    async def endpoint(request: Request) -> Response:
        values = validate_values(form, {**request.query_params, **await _json_in(request)}, path)
        studio = request.app.state.studio
        return await run_in_threadpool(lambda: _respond(answer(studio, values)))

    return Route(path, endpoint, methods=[method])


class Sent(Form):
    name: str = ""


S = TypeVar("S", bound=Sent)


def file_route(path: str, form: type[S], answer: Callable[[Studio, S, bytes], object]) -> Route:
    """The request's body is a file, within the readers' limit."""

    async def endpoint(request: Request) -> Response:
        values = validate_values(form, dict(request.query_params), path)
        limit = explain_limit(f"{MAX_FILE_BYTES // MEGABYTE} MB")
        too_large = UnreadableFileError(f"Cannot read {values.name}: {limit}")
        content = await _read_body(request, MAX_FILE_BYTES, too_large)
        studio = request.app.state.studio
        return await run_in_threadpool(lambda: _respond(answer(studio, values, content)))

    return Route(path, endpoint, methods=["POST"])


def _respond(result: object) -> Response:
    if isinstance(result, Drawing):
        return Response(render_svg(result), media_type="image/svg+xml")
    if isinstance(result, Response):
        return result
    return Response(json.dumps(reword_messages(result)), media_type="application/json")


async def _read_body(request: Request, limit: int, too_large: DeckforgeError) -> bytes:
    """Whatever its header says, no more than the limit is kept."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def download(
    name: str, content: bytes | Mapping[str, SupportsBytes], notes: Sequence[str] = ()
) -> Response:
    """Several files become a ZIP. The page shows the `notes`."""
    if not isinstance(content, bytes):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for inner_name, file in content.items():
                archive.writestr(inner_name, bytes(file))
        content = packed.getvalue()
    shown = [reword(note)[:_LONGEST_NOTE] for note in notes[:_MOST_NOTES]]
    shown += [f"… and {len(notes) - len(shown)} more."] * (len(notes) > len(shown))
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, '', errors='replace')}",
        "Deckforge-Notes": json.dumps(shown),
    }
    return Response(content, 200, headers, "application/octet-stream")


async def _json_in(request: Request) -> dict[str, object]:
    body = await _read_body(request, _LONGEST_MESSAGE, BadChoiceError("That text is too long."))
    try:
        return {**json.loads(body or "{}")}
    except (ValueError, TypeError, RecursionError) as error:
        raise BadChoiceError("The request's body must be a JSON object.") from error
