"""Start: begin a deck, open a listed or a dropped one, and copy one into the studio's folder."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from pydantic import Field, field_validator
from starlette.responses import Response

from deckforge.catalog.languages import name_language
from deckforge.catalog.templates import list_sample_decks
from deckforge.catalog.words import list_languages
from deckforge.jobs.heaps import is_heap, list_documents, needs_dealing
from deckforge.jobs.launcher import write_launcher
from deckforge.jobs.starting import DEFAULT_NAME, write_starter
from deckforge.jobs.steps.copying import copy_deck, name_workbook
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import list_decks_here
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.model.errors import BadChoiceError, DeckforgeError, UnreadableFileError
from deckforge.model.game import GAMES, USUAL_GAME, choose_plain_game
from deckforge.model.text import quote
from deckforge.storage.files import explain_temporary_errors
from deckforge.web.studio.dropped_files import find_original, keep_copy, tell_origin
from deckforge.web.studio.memory import identify_deck
from deckforge.web.studio.routes.editing import answer_saved
from deckforge.web.studio.routes.endpoints import Form, Sent, Writing, download, file_route, route
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
_STARTERS = {
    game.plain_name: f"{game.plain_name.capitalize()}: {_COUNTS[game.usual_count]} categories"
    for game in GAMES.values()
    if game.has_board
}

Name = Annotated[str, Field(max_length=200)]


class Listed(Form):
    """A name from `shelves`, never a path."""

    shelf: Literal["samples", "folder", "recent"] = "samples"
    name: str
    heaps: bool = False  # answer a heap with its id as an upload, and do not refuse it

    def find(self, studio: Studio) -> DeckRequest:
        if self.shelf == "recent" and (request := studio.memory.list_recent().get(self.name)):
            return request
        here = {path.name: path for path in (*list_decks_here(), *list_documents(Path()))}
        if (
            path := {"samples": list_sample_decks(), "folder": here}.get(self.shelf, {}).get(
                self.name
            )
        ):
            return make_request(studio, path)
        raise BadChoiceError(f"There is no deck {quote(self.name)}. Choose one of those shown.")


class Dropped(Sent):
    heaps: bool = False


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


class NewDeck(Form):
    title: Name
    categories: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    language: Name = "en"


def make_request(studio: Studio, path: Path) -> DeckRequest:
    """A deck that was open before gets its options back."""
    plain = DeckRequest(path, style=studio.request.style, fonts=studio.request.fonts)
    return studio.requests.get(identify_deck(path), plain)


def list_decks(studio: Studio, _form: Form) -> object:
    here = {identify_deck(path) for path in list_decks_here()}
    return {
        "samples": list(list_sample_decks()),
        "folder": [path.name for path in list_decks_here()],
        "documents": [path.name for path in list_documents(Path())],
        "folder_path": str(Path.cwd()),
        "recent": [
            {"id": id_, "file": path.name, "folder": str(path.parent), "origin": tell_origin(path)}
            for id_, request in studio.memory.list_recent().items()
            if tell_origin(path := request.path) != "sample" and id_ not in here
        ],
        "games": list(_STARTERS.items()),
        "languages": [(code, name_language(code)) for code in list_languages("cards")],
    }


def draw_cover(studio: Studio, form: Listed) -> object:
    snapshot = Snapshot(DeckRequest(form.find(studio).path))
    snapshot.loaded.require_no_errors()
    return draw_face_preview(snapshot.loaded.fitted[0], "front")


def open_listed(studio: Studio, form: Listed) -> object:
    request = form.find(studio)
    try:
        _open(studio, request)
    except DeckforgeError as refusal:
        if form.heaps and needs_dealing(request.path, refusal):
            return {"heap": studio.uploads.refer_to(request.path)}
        raise
    return answer_saved(studio) if form.heaps else None


def drop(studio: Studio, form: Dropped, content: bytes) -> object:
    known = [studio.request, *studio.memory.list_recent().values()]
    original = find_original(form.name, content, [request.path for request in known])
    if form.heaps and not (original and identify_deck(original) in studio.requests):
        upload = studio.uploads.add(form.name, content)
        if is_heap(DeckRequest(studio.uploads.find(upload))):
            return {"heap": studio.uploads.refer_to(original) if original else upload}
    path = original or keep_copy(form.name, content)
    try:
        _open(studio, make_request(studio, path))
    except DeckforgeError as error:
        if not original:
            path.unlink(missing_ok=True)
        raise UnreadableFileError(str(error).replace(str(path), form.name)) from error
    return answer_saved(studio) | {"path": str(path.absolute())}


def _open(studio: Studio, request: DeckRequest) -> None:
    """The open deck keeps its options, and its saves are followed anyway."""
    if identify_deck(request.path) != identify_deck(studio.request.path):
        studio.open(request)
    elif not (studio.chosen and studio.named):
        studio.open(studio.request)


def send_starter(_studio: Studio, form: Starter) -> Response:
    with explain_temporary_errors(), TemporaryDirectory() as folder:
        path, _ = write_starter(Path(folder, DEFAULT_NAME), game=form.game, language=form.language)
        return download(path.name, path.read_bytes())


def begin(studio: Studio, form: NewDeck) -> object:
    names = [name for name in form.categories if name.strip()]
    if len(names) == 1 and "," not in names[0]:
        raise BadChoiceError("A card needs at least two categories, and a board five or six.")
    path, _ = write_starter(
        name_workbook(form.title, Path()),
        game=choose_plain_game(len(names)) if len(names) > 1 else None,
        categories=names,
        language=form.language,
        title=form.title,
    )
    studio.open(make_request(studio, path))
    return answer_saved(studio)


def keep(studio: Studio, form: Writing) -> object:
    """Saves a sample, a dropped copy or a file that cannot be changed into the folder."""
    request, notes = copy_deck(studio.require_open(form.deck).request, Path())
    studio.open(request)
    return answer_saved(studio) | {"notes": notes}


def make_launcher(_studio: Studio, _form: Form) -> object:
    return {"path": str(write_launcher(Path.cwd()))}


def upload(studio: Studio, form: Sent, content: bytes) -> object:
    if not content:
        raise UnreadableFileError(f"Cannot read {form.name}: it is empty.")
    return {"id": studio.uploads.add(form.name, content)}


ROUTES = [
    route("GET", "/api/shelves", Form, list_decks),
    route("GET", "/api/cover.svg", Listed, draw_cover),
    route("POST", "/api/open", Listed, open_listed),
    route("GET", "/api/starter", Starter, send_starter),
    route("POST", "/api/new", NewDeck, begin),
    route("POST", "/api/keep", Writing, keep),
    route("POST", "/api/launcher", Form, make_launcher),
    file_route("/api/drop", Dropped, drop),
    file_route("/api/upload", Sent, upload),
]
