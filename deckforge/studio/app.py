"""The studio's routes, gathered behind its guard."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from deckforge.games.state import StaleActionError
from deckforge.model.errors import DeckforgeError
from deckforge.studio.desk import Desk
from deckforge.studio.guard import Guard
from deckforge.studio.routes import assets, cards, deck, pictures, play, printing, proofread, start

_PARTS = (assets, deck, start, cards, pictures, printing, proofread, play)


def studio_app(desk: Desk, port: int) -> Starlette:
    app = Starlette(
        routes=[route for part in _PARTS for route in part.ROUTES],
        middleware=[Middleware(Guard, port)],
        exception_handlers={DeckforgeError: _refuse, ClientDisconnect: _refuse},
    )
    app.state.desk = desk
    return app


def _refuse(_request: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, 409 if isinstance(error, StaleActionError) else 400)
