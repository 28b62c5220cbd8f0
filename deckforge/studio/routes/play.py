"""Play: the engine runs here, and the page gets only the view that the whole table may see."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from pydantic import Field
from starlette.routing import Route

from deckforge.catalog.words import words_for
from deckforge.games.bots import bot_action, bot_is_to_act
from deckforge.games.rule_sets import rules_for
from deckforge.games.state import Action, StaleActionError
from deckforge.games.table import BOT_ACCURACY, PAWN_COLORS, Precision, Share, Table
from deckforge.games.view import view_of
from deckforge.jobs.matches import has_unfinished_match, resume_match, seat_players, start_match
from deckforge.layout.board.drawing import play_size, space_boxes
from deckforge.model.errors import BadChoiceError
from deckforge.studio.desk import Desk
from deckforge.studio.routes.exchange import F, Form, route


class NewMatch(Form):
    names: tuple[Annotated[str, Field(max_length=40)], ...] = ()
    bots: Annotated[int, Field(ge=0, le=len(PAWN_COLORS))] = 0
    accuracy: Share = BOT_ACCURACY
    open_answers: bool = False
    precision: Precision = Field(default_factory=Precision)
    minutes: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    seed: int | None = None


class Seen(Form):
    step: int  # of the view that was on screen, so that a double click acts once


class Chosen(Seen):
    action: dict[str, object]


class FlaggedInPlay(Form):
    card: int
    category: int
    note: str


def room(desk: Desk, _form: Form) -> object:
    """What stays the same throughout a match, or what is needed to set one up."""
    sitting = desk.tables.sittings.get(desk.request.path)
    setup = sitting.match.deck if sitting else desk.edition.setup
    rules, boxes = rules_for(setup), space_boxes(setup)
    return {
        "title": setup.title,
        "language": setup.language,
        "rule_set": setup.game.rule_set,
        "categories": [category.model_dump() for category in setup.categories],
        "words": {**words_for(setup, "play").phrases, **words_for(setup, "studio").phrases},
        "pawn_colors": PAWN_COLORS[: rules.most_players],
        "die_shows_categories": rules.die_shows_categories,
        "board_size": play_size(setup),
        "spaces": {
            space.id: {"box": boxes[space.id], "neighbours": space.neighbours}
            for space in rules.board.spaces.values()
        },
        "can_resume": not sitting and has_unfinished_match(desk.request.path),
        "view": _view(desk),
    }


def start(desk: Desk, form: NewMatch) -> None:
    review = desk.edition.review
    table = Table(
        players=seat_players(review.deck, form.names, form.bots, form.accuracy),
        open_answers=form.open_answers,
        precision=form.precision,
        minutes=form.minutes,
    )
    path, notify = review.request.path, desk.tables.notices.append
    desk.tables.sittings[path] = start_match(
        path, review.deck, table, seed=form.seed, notify=notify
    )


def resume(desk: Desk, _form: Form) -> None:
    sitting = resume_match(desk.request, notify=desk.tables.notices.append)
    desk.tables.sittings[desk.request.path] = sitting


def leave(desk: Desk, _form: Form) -> None:
    if sitting := desk.tables.sittings.pop(desk.request.path, None):
        sitting.leave()


def act(desk: Desk, form: Chosen) -> object:
    sitting = desk.tables.sitting_of(desk.request)
    if bot_is_to_act(sitting.match):
        raise StaleActionError("It is a bot's turn.")
    sitting.act(Action.from_json(form.action), form.step)
    return _view(desk)


def let_bot_act(desk: Desk, form: Seen) -> object:
    """The page asks for each of a bot's actions, so that the room can follow them."""
    sitting = desk.tables.sitting_of(desk.request)
    if not bot_is_to_act(sitting.match):
        raise StaleActionError("It is no bot's turn.")
    sitting.act(bot_action(sitting.match), form.step)
    return _view(desk)


def undo(desk: Desk, form: Seen) -> object:
    desk.tables.sitting_of(desk.request).undo(form.step)
    return _view(desk)


def flag(desk: Desk, form: FlaggedInPlay) -> None:
    match = desk.tables.sitting_of(desk.request).match
    for asked in (match.asked, *(step.asked for step in reversed(match.history))):
        if asked and (asked.card.number, asked.category) == (form.card, form.category):
            desk.edition.notebook.flag(asked.question, form.note)
            return
    raise BadChoiceError("That question has not been asked in this match.")


def _view(desk: Desk) -> object:
    if not (sitting := desk.tables.sittings.get(desk.request.path)):
        return None
    notices = desk.tables.notices.copy()
    desk.tables.notices.clear()
    return asdict(view_of(sitting.match)) | {"notices": notices}


def _in_turn(method: str, path: str, form: type[F], answer: Callable[[Desk, F], object]) -> Route:
    def answer_in_turn(desk: Desk, values: F) -> object:
        with desk.tables.turn:
            return answer(desk, values)

    return route(method, path, form, answer_in_turn)


ROUTES = [
    _in_turn("GET", "/api/match", Form, room),
    _in_turn("POST", "/api/match/start", NewMatch, start),
    _in_turn("POST", "/api/match/resume", Form, resume),
    _in_turn("POST", "/api/match/leave", Form, leave),
    _in_turn("POST", "/api/match/act", Chosen, act),
    _in_turn("POST", "/api/match/bot", Seen, let_bot_act),
    _in_turn("POST", "/api/match/undo", Seen, undo),
    _in_turn("POST", "/api/match/flag", FlaggedInPlay, flag),
]
