"""Play: the engine runs here, and the page gets only the view that the whole table may see."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from pydantic import Field
from starlette.routing import Route

from deckforge.catalog.words import load_words
from deckforge.exports.player_data import describe_setup
from deckforge.games.bots import bot_is_to_act, choose_bot_action
from deckforge.games.rules import Action, StaleActionError
from deckforge.games.spec import require_board_game
from deckforge.games.table import BOT_ACCURACY, PAWN_COLORS, Precision, Share, Table
from deckforge.games.view import build_view
from deckforge.jobs.matches import (
    RunningMatch,
    has_unfinished_match,
    seat_players,
    start_match,
)
from deckforge.model.errors import BadChoiceError
from deckforge.web.studio.routes.endpoints import F, Form, route
from deckforge.web.studio.state import Studio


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


class Watching(Form):
    playing: bool = False  # the page shows a match


def describe_match(studio: Studio, _form: Form) -> object:
    """What stays the same throughout a match, or what is needed to set one up."""
    view, request = watch(studio, Watching(), tells=True), studio.request
    look = studio.matches.look_of(request) if view else studio.snapshot.loaded.design.look
    require_board_game(look.setup)
    board = f"/api/board.svg?match={bool(view)}&version={studio.snapshot.look}"
    can_resume = not view and has_unfinished_match(request.path, studio.matches.edition)
    loaded = studio.snapshot.loaded
    cards = () if loaded.content_errors else loaded.deck.cards
    return describe_setup(look, board, cards) | {"can_resume": can_resume, "view": view}


def watch(studio: Studio, form: Watching, *, tells: bool = False) -> object:
    """The match as it stands, if there is one. Each open page keeps asking."""
    if form.playing:
        studio.matches.recover(studio.request)
    studio.matches.catch_up(studio.request)
    studio.matches.follow_deck(studio.request, studio.snapshot.loaded)
    return _describe_view(studio, tells=tells or form.playing)


def start(studio: Studio, form: NewMatch) -> None:
    loaded = studio.snapshot.loaded
    table = Table(
        players=seat_players(loaded.deck, form.names, form.bots, form.accuracy),
        open_answers=form.open_answers,
        precision=form.precision,
        minutes=form.minutes,
    )
    path, notify = loaded.request.path, studio.matches.notices.append
    running = start_match(
        path, loaded.deck, table, seed=form.seed, edition=studio.matches.edition, notify=notify
    )
    studio.matches.by_deck[path] = running
    if running.has_people and has_unfinished_match(path, running.edition):
        notify(load_words(loaded.deck, "studio")("will_replace"))


def resume(studio: Studio, _form: Form) -> None:
    studio.matches.resume(studio.request)


def leave(studio: Studio, _form: Form) -> None:
    studio.matches.leave(studio.request)


def _find_running(studio: Studio) -> RunningMatch:
    studio.matches.recover(studio.request)
    studio.matches.follow_deck(studio.request, studio.snapshot.loaded)
    return studio.matches.match_of(studio.request)


def act(studio: Studio, form: Chosen) -> object:
    running = _find_running(studio)
    if bot_is_to_act(running.match):
        raise StaleActionError("It is a bot's turn.")
    running.act(Action.from_json(form.action), form.step)
    return _describe_view(studio)


def let_bot_act(studio: Studio, form: Seen) -> object:
    """The page asks for each of a bot's actions, so that people can follow them."""
    running = _find_running(studio)
    if not bot_is_to_act(running.match):
        raise StaleActionError("It is no bot's turn.")
    running.act(choose_bot_action(running.match), form.step)
    return _describe_view(studio)


def undo(studio: Studio, form: Seen) -> object:
    _find_running(studio).undo(form.step)
    return _describe_view(studio)


def flag(studio: Studio, form: FlaggedInPlay) -> None:
    match = _find_running(studio).match
    for asked in (match.asked, *(step.asked for step in reversed(match.history))):
        if asked and (asked.card.number, asked.category) == (form.card, form.category):
            studio.snapshot.notebook.flag(asked.question, form.note, form.card)
            return
    raise BadChoiceError("That question has not been asked in this match.")


def _describe_view(studio: Studio, *, tells: bool = True) -> object:
    """A lobby only looks whether a match has begun, and must not use up its notices."""
    if not (running := studio.matches.by_deck.get(studio.request.path)):
        return None
    notices = studio.matches.notices.copy() if tells else []
    del studio.matches.notices[: len(notices)]
    return asdict(build_view(running.match)) | {"notices": notices, "seed": str(running.match.seed)}


def _route_with_lock(
    method: str, path: str, form: type[F], answer: Callable[[Studio, F], object]
) -> Route:
    def answer_locked(studio: Studio, values: F) -> object:
        with studio.matches.lock:
            return answer(studio, values)

    return route(method, path, form, answer_locked)


ROUTES = [
    _route_with_lock("GET", "/api/match", Form, describe_match),
    _route_with_lock("GET", "/api/match/view", Watching, watch),
    _route_with_lock("POST", "/api/match/start", NewMatch, start),
    _route_with_lock("POST", "/api/match/resume", Form, resume),
    _route_with_lock("POST", "/api/match/leave", Form, leave),
    _route_with_lock("POST", "/api/match/act", Chosen, act),
    _route_with_lock("POST", "/api/match/bot", Seen, let_bot_act),
    _route_with_lock("POST", "/api/match/undo", Seen, undo),
    _route_with_lock("POST", "/api/match/flag", FlaggedInPlay, flag),
]
