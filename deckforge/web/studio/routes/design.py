"""Design: the deck's settings, a preview of changes to them, and how its matches would go."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from deckforge.catalog.icons import find_icon, list_icons
from deckforge.catalog.languages import name_language
from deckforge.catalog.rule_options import list_rule_choices
from deckforge.catalog.themes import apply_shades, list_shades, list_themes
from deckforge.catalog.words import list_languages, load_words
from deckforge.games.spec import require_board_game
from deckforge.jobs.settings import (
    drop_overruled,
    list_settings,
    preview_settings,
    store_settings,
)
from deckforge.jobs.simulating import SimulationOptions, dump_simulation, simulate
from deckforge.jobs.steps.design import choose_design
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.cards.design import NAMED_SIZES
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.cards.fitting import fit_card
from deckforge.layout.drawing import Box, Drawing, Shape, Size
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.draft import Arrangement
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GAMES
from deckforge.render.svg import render_svg
from deckforge.web.studio.routes.editing import answer_saved
from deckforge.web.studio.routes.endpoints import Form, Writing, route
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio
from deckforge.workbook.editing.revision import Revision

_UPLOAD = "upload:"
_BOX_FRONT = Size(66, 92)
_MATCHES = 1000  # about two seconds' worth, and within three points on a share of wins


class Changed(Form):
    """As jobs/settings.py names them. A file is `upload:` and its id, never a path."""

    changes: Annotated[
        dict[str, Annotated[str, Field(max_length=1000)]],
        Field(max_length=60, default_factory=dict),
    ]

    def resolve(self, studio: Studio) -> dict[str, str | Path]:
        changes: dict[str, str | Path] = dict(self.changes)
        for name, text in self.changes.items():
            if name in ("logo", "cover", "font") and text.startswith(_UPLOAD):
                changes[name] = studio.uploads.find(text.removeprefix(_UPLOAD))
            elif name == "logo" and text:
                changes[name] = find_icon(text)
            elif name in ("cover", "font", "game") and text not in ("", *_list_games()):
                raise BadChoiceError(f"Choose the {name} from those offered.")
        return changes

    def arrange(self, studio: Studio, snapshot: Snapshot) -> Arrangement:
        changes = self.resolve(studio)
        try:
            return preview_settings(snapshot.request, snapshot.arrangement, changes)
        except BadChoiceError as error:
            message = str(error)
            for file in (value for value in changes.values() if isinstance(value, Path)):
                message = message.replace(str(file), file.name)
            raise BadChoiceError(message) from error


class Previewed(Changed):
    pictures: tuple[Literal["front", "back", "board", "box"], ...] = ()


class Stored(Changed, Writing):
    pass


class Played(Changed):
    players: Annotated[int, Field(ge=1, le=12)] = 4
    accuracy: Annotated[float, Field(ge=0.2, le=1)] = 0.6
    pace: Annotated[float, Field(ge=1, le=600)] = 30


def _list_games(categories: int | None = None) -> list[str]:
    games = GAMES.values()
    return [game.plain_name for game in games if categories in (None, *game.category_counts)]


def list_choices(studio: Studio, _form: Form) -> object:
    snapshot = studio.snapshot
    codes = dict.fromkeys([*list_languages("cards"), snapshot.setup.language])
    return {
        "written": list_settings(snapshot.arrangement),
        "themes": [{"name": name, "shades": list_shades(name)} for name in list_themes()],
        "games": _list_games(len(snapshot.setup.categories)),
        "card_sizes": NAMED_SIZES,
        "languages": [(code, name_language(code)) for code in codes],
    }


def preview(studio: Studio, form: Previewed) -> object:
    """What each setting would come to, and the pictures that were asked for."""
    snapshot = studio.snapshot
    arrangement = form.arrange(studio, snapshot)
    setup, game = arrangement.setup, arrangement.setup.game
    design = choose_design(drop_overruled(snapshot.request, form.changes), setup)
    drawings: dict[str, Drawing] = {}
    for name in form.pictures:
        if name == "box":
            drawings[name] = _draw_box(design.look)
        elif name == "board":
            drawings |= {name: draw_whole_board(design.look)} if game.has_board else {}
        elif arrangement.cards:
            drawings[name] = draw_face_preview(fit_card(arrangement.cards[0], design), name)
    words = load_words(setup.model_copy(update={"language": "en"}), "workbook")
    return {
        "values": {
            "title": setup.title,
            "language": arrangement.languages[0],
            "game": game.plain_name,
            "card_size": setup.card_size or "poker",
            "theme": game.theme or list_themes()[0],
            "color": game.color,
            "accent": game.accent,
            "logo": game.logo,
            **{f"color:{each.id}": each.color for each in apply_shades(setup).categories},
            **{f"icon:{each.id}": each.icon for each in setup.categories},
            **{f"rule:{key}": str(value) for key, value in game.option_values.items()},
        },
        "rules": [
            {"key": key, "choices": choices, "help": words(f"help_rule_{key}")}
            for key, choices in list_rule_choices(game).items()
        ],
        "seats": require_board_game(setup).seats if game.has_board else 0,
        "pictures": {name: render_svg(drawing) for name, drawing in drawings.items()},
    }


def _draw_box(look: Look) -> Drawing:
    from deckforge.layout.box_art import draw_front

    ground = Shape(rectangle(Box(0, 0, *_BOX_FRONT)), look.ground)
    return Drawing(_BOX_FRONT, [ground, *draw_front(look, _BOX_FRONT, "")])


def save(studio: Studio, form: Stored) -> object:
    def revise(snapshot: Snapshot) -> Revision:
        form.arrange(studio, snapshot)  # so that no file is copied for a change that is refused
        edits = store_settings(snapshot.request.path, snapshot.arrangement, form.resolve(studio))
        return snapshot.opened.apply(edits)

    revision = studio.change(form.deck, revise)
    if (request := drop_overruled(studio.request, form.changes)) != studio.request:
        studio.open(request)
    return answer_saved(studio, revision)


def play_matches(studio: Studio, form: Played) -> object:
    snapshot = studio.snapshot
    game = form.arrange(studio, snapshot).setup.game
    options = SimulationOptions(form.players, [str(form.accuracy)], games=_MATCHES, pace=form.pace)
    deck = snapshot.read.deck.model_copy(update={"game": game})
    return dump_simulation(simulate(deck, options))


ROUTES = [
    route("GET", "/api/design", Form, list_choices),
    route("GET", "/api/icons", Form, lambda _studio, _form: list_icons()),
    route("POST", "/api/design/preview", Previewed, preview),
    route("POST", "/api/design/save", Stored, save),
    route("POST", "/api/design/matches", Played, play_matches),
]
