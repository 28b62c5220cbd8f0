"""The deck's own art, painted from the drawings that are printed."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from deckforge.exports.player_data import draw_tile
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.cards.pictures import list_picture_cards
from deckforge.layout.drawing import Drawing, Side
from deckforge.layout.look import Look
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import BadChoiceError
from deckforge.model.question import Question
from deckforge.web.studio.routes.endpoints import Form, route
from deckforge.web.studio.state import Studio


class Versioned(Form):
    version: str = ""  # only makes the address new, so that the browser asks again


class Face(Versioned):
    card: int
    side: Side


class PictureFace(Face):
    tag: str  # such as 12.1


class Art(Versioned):
    match: bool = False

    def look(self, studio: Studio) -> Look:
        return studio.matches.look_of(studio.request) if self.match else studio.snapshot.design.look


class Emblem(Art):
    category: str = ""  # its id; without one, the game's logo


def draw_face(studio: Studio, form: Face) -> Drawing:
    snapshot = studio.snapshot
    if form.card not in snapshot.cards:
        raise BadChoiceError(f"There is no card {form.card}.")
    faulty = snapshot.report.faults(form.card)
    return draw_face_preview(snapshot.fit(form.card), form.side, faulty=faulty)


def draw_board(studio: Studio, form: Art) -> Drawing:
    return draw_whole_board(form.look(studio))


def draw_emblem(studio: Studio, form: Emblem) -> Drawing:
    look = form.look(studio)
    category = next((each for each in look.setup.categories if each.id == form.category), None)
    return draw_tile(look, category)


def draw_picture_card(studio: Studio, form: PictureFace) -> Drawing:
    snapshot = studio.snapshot
    for card in list_picture_cards(
        [snapshot.fit(form.card)] if form.card in snapshot.cards else []
    ):
        if card.tag == form.tag:
            return draw_face_preview(card, form.side)
    raise BadChoiceError(f"There is no picture card {form.tag}.")


def send_picture(request: Request) -> Response:
    """By its id, which says nothing of its file. A match may hold one that the deck has lost."""
    from deckforge.storage.pictures import detect_media_type, read_picture

    studio, wanted = request.app.state.studio, request.path_params["id"]
    questions: list[DraftQuestion | Question] = [*studio.snapshot.arrangement.draft.questions]
    if running := studio.matches.by_deck.get(studio.request.path):
        questions += (question for card in running.match.deck.cards for question in card.questions)
    for question in questions:
        if question.picture and question.picture.id == wanted:
            content = read_picture(question.picture)
            return Response(content, media_type=detect_media_type(content))
    raise BadChoiceError("The deck has no such picture.")


ROUTES = [
    Route("/api/pictures/{id}", send_picture),
    route("GET", "/api/picture-card.svg", PictureFace, draw_picture_card),
    route("GET", "/api/face.svg", Face, draw_face),
    route("GET", "/api/board.svg", Art, draw_board),
    route("GET", "/api/emblem.svg", Emblem, draw_emblem),
]
