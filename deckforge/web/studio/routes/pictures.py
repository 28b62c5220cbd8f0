"""The deck's own art, painted from the drawings that are printed."""

from deckforge.exports.room import draw_tile
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.drawing import Drawing, Side
from deckforge.layout.look import Look
from deckforge.model.errors import BadChoiceError
from deckforge.web.studio.routes.endpoints import Form, route
from deckforge.web.studio.state import Studio


class Versioned(Form):
    version: str = ""  # only makes the address new, so that the browser asks again


class Face(Versioned):
    card: int
    side: Side


class Art(Versioned):
    match: bool = False

    def look(self, studio: Studio) -> Look:
        return (
            studio.matches.look_of(studio.request)
            if self.match
            else studio.snapshot.loaded.design.look
        )


class Emblem(Art):
    category: str = ""  # its id; without one, the game's logo


def face(studio: Studio, form: Face) -> Drawing:
    snapshot = studio.snapshot
    if form.card not in snapshot.cards:
        raise BadChoiceError(f"There is no card {form.card}.")
    faulty = snapshot.faults.get(form.card, ())
    return draw_face_preview(snapshot.cards[form.card], form.side, faulty=faulty)


def board(studio: Studio, form: Art) -> Drawing:
    return draw_whole_board(form.look(studio))


def badge(studio: Studio, form: Emblem) -> Drawing:
    look = form.look(studio)
    category = next((each for each in look.setup.categories if each.id == form.category), None)
    return draw_tile(look, category)


ROUTES = [
    route("GET", "/api/face.svg", Face, face),
    route("GET", "/api/board.svg", Art, board),
    route("GET", "/api/emblem.svg", Emblem, badge),
]
