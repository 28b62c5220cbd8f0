"""The page's own files. Each has a route of its own, so no request ever names a path."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from deckforge.catalog.icons import ICON_FONT
from deckforge.exports.player_data import PLAYER
from deckforge.typeset.fonts import Weight, locate_bundled_family

_STATIC = Path(__file__).parent.parent / "static"
# Not the system's own table: on Windows that may call a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
}


def _list_files() -> dict[str, Path]:
    own = [path for path in _STATIC.rglob("*") if path.suffix in (".css", ".js")]
    shared = [path for path in PLAYER.rglob("*") if path.suffix in (".css", ".js")]
    weights = (Weight.REGULAR, Weight.BOLD, Weight.BLACK)
    return {
        "/": _STATIC / "index.html",
        "/fonts/icons.otf": ICON_FONT,
        **{f"/fonts/{weight}.ttf": locate_bundled_family()[weight] for weight in weights},
        **{f"/static/{path.relative_to(_STATIC).as_posix()}": path for path in own},
        **{f"/player/{path.relative_to(PLAYER).as_posix()}": path for path in shared},
    }


def _serve_file(address: str, file: Path) -> Route:
    def endpoint(_request: Request) -> Response:
        return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])

    return Route(address, endpoint)


ROUTES = [_serve_file(address, file) for address, file in _list_files().items()]
