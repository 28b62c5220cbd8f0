"""Start: drop a spreadsheet, open a listed deck, or download the starter workbook."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import field_validator
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from deckforge.catalog.templates import sample_decks
from deckforge.jobs.fitting import fit_deck
from deckforge.jobs.loading import ERRORS_ONLY, DeckRequest
from deckforge.jobs.locating import decks_here
from deckforge.jobs.starting import DEFAULT_NAME, write_starter
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.model.errors import BadChoiceError, DeckforgeError, UnreadableFileError
from deckforge.model.game import GAMES, USUAL_GAME
from deckforge.model.text import quoted
from deckforge.storage.files import temporary_folder_errors
from deckforge.web.studio.dropped_files import keep_copy, original_of
from deckforge.web.studio.routes.endpoints import Form, body_of, download, route
from deckforge.web.studio.state import Studio
from deckforge.workbook.refusal import MAX_FILE_BYTES, MEGABYTE, over_limit

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
_STARTERS = {
    game.plain_name: f"{game.plain_name.capitalize()}: {_COUNTS[game.usual_count]} categories"
    for game in GAMES.values()
    if game.has_board
}


class Listed(Form):
    """A name from `shelves`, never a path."""

    shelf: Literal["samples", "folder"] = "samples"
    name: str

    @property
    def path(self) -> Path:
        if path := _known_decks()[self.shelf].get(self.name):
            return path
        raise BadChoiceError(f"There is no deck {quoted(self.name)}. Choose one of those shown.")


class Starter(Form):
    game: str = USUAL_GAME
    language: str = "en"

    @field_validator("game")
    @classmethod
    def _is_offered(cls, game: str) -> str:
        """A name, never the path of a template."""
        if game not in _STARTERS:
            raise ValueError(f"choose from {', '.join(_STARTERS)}")
        return game


def list_decks(_studio: Studio, _form: Form) -> object:
    shelves = {shelf: list(decks) for shelf, decks in _known_decks().items()}
    return shelves | {"games": list(_STARTERS.items())}


def cover(_studio: Studio, form: Listed) -> object:
    loaded = fit_deck(DeckRequest(form.path), severities=ERRORS_ONLY)
    loaded.require_no_errors()
    return draw_face_preview(loaded.fitted[0], "front")


def open_listed(studio: Studio, form: Listed) -> None:
    _open(studio, form.path)


def starter(_studio: Studio, form: Starter) -> Response:
    with temporary_folder_errors(), TemporaryDirectory() as folder:
        path, _ = write_starter(Path(folder, DEFAULT_NAME), game=form.game, language=form.language)
        return download(path.name, path.read_bytes())


async def drop(request: Request) -> Response:
    name = request.query_params.get("name", "")
    limit = over_limit(f"{MAX_FILE_BYTES // MEGABYTE} MB")
    too_large = UnreadableFileError(f"Cannot read {name}: {limit}")
    content = await body_of(request, MAX_FILE_BYTES, too_large)
    path = await run_in_threadpool(_open_dropped, request.app.state.studio, name, content)
    return JSONResponse({"path": str(path.absolute())})


def _open_dropped(studio: Studio, name: str, content: bytes) -> Path:
    original = original_of(name, content, studio.request.path)
    path = original or keep_copy(name, content)
    try:
        _open(studio, path)
    except DeckforgeError as error:
        if not original:
            path.unlink(missing_ok=True)
        raise UnreadableFileError(str(error).replace(str(path), name)) from error
    return path


def _open(studio: Studio, path: Path) -> None:
    """The open deck keeps its options, and its saves are followed anyway."""
    if path.resolve() != studio.request.path.resolve():
        studio.open(DeckRequest(path, style=studio.request.style, fonts=studio.request.fonts))


def _known_decks() -> dict[str, dict[str, Path]]:
    return {"samples": sample_decks(), "folder": {path.name: path for path in decks_here()}}


ROUTES = [
    route("GET", "/api/shelves", Form, list_decks),
    route("GET", "/api/cover.svg", Listed, cover),
    route("POST", "/api/open", Listed, open_listed),
    route("GET", "/api/starter", Starter, starter),
    Route("/api/drop", drop, methods=["POST"]),
]
