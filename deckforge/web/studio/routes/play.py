"""Play: the engine runs here, and the page gets only the view that the whole table may see."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from pydantic import Field
from starlette.routing import Route

from deckforge.catalog.words import words_for
from deckforge.games.bots import bot_action, bot_is_to_act
from deckforge.games.rules import Action, StaleActionError
from deckforge.games.spec import board_game_of
from deckforge.games.table import BOT_ACCURACY, PAWN_COLORS, Precision, Share, Table
from deckforge.games.view import view_of
from deckforge.jobs.matches import has_unfinished_match, resume_match, seat_players, start_match
from deckforge.layout.board.drawing import play_size, space_boxes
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


def describe_match(studio: Studio, _form: Form) -> object:
    """What stays the same throughout a match, or what is needed to set one up."""
    _catch_up(studio)
    running = studio.matches.by_deck.get(studio.request.path)
    setup = running.match.deck if running else studio.snapshot.setup
    spec, boxes = board_game_of(setup), space_boxes(setup)
    return {
        "title": setup.title,
        "language": setup.language,
        "rule_set": setup.game.rule_set,
        "categories": [category.model_dump() for category in setup.categories],
        "words": {**words_for(setup, "play").phrases, **words_for(setup, "studio").phrases},
        "pawn_colors": PAWN_COLORS[: spec.seats],
        "die_shows_categories": spec.die.shows_categories,
        "logo_face": spec.die.logo_face,
        "has_tokens": spec.has_tokens,
        "board_size": play_size(setup),
        "spaces": {
            space.id: {"box": boxes[space.id], "neighbours": space.neighbours}
            for space in spec.rules().board.spaces.values()
        },
        "can_resume": not running and has_unfinished_match(studio.request.path),
        "view": _view(studio),
    }


def start(studio: Studio, form: NewMatch) -> None:
    loaded = studio.snapshot.loaded
    table = Table(
        players=seat_players(loaded.deck, form.names, form.bots, form.accuracy),
        open_answers=form.open_answers,
        precision=form.precision,
        minutes=form.minutes,
    )
    path, notify = loaded.request.path, studio.matches.notices.append
    running = start_match(path, loaded.deck, table, seed=form.seed, notify=notify)
    studio.matches.by_deck[path] = running
    if running.has_people and has_unfinished_match(path):
        notify(words_for(loaded.deck, "studio")("will_replace"))


def resume(studio: Studio, _form: Form) -> None:
    running = resume_match(studio.request, notify=studio.matches.notices.append)
    studio.matches.by_deck[studio.request.path] = running


def _catch_up(studio: Studio) -> None:
    """Take over the moves that a terminal or another studio has made."""
    running = studio.matches.by_deck.get(studio.request.path)
    if running and running.is_overtaken:
        del studio.matches.by_deck[studio.request.path]
        resume(studio, Form())
        studio.matches.notices.append(words_for(running.match.deck, "studio")("caught_up"))


def leave(studio: Studio, _form: Form) -> None:
    if running := studio.matches.by_deck.pop(studio.request.path, None):
        running.leave()


def act(studio: Studio, form: Chosen) -> object:
    running = studio.matches.match_of(studio.request)
    if bot_is_to_act(running.match):
        raise StaleActionError("It is a bot's turn.")
    running.act(Action.from_json(form.action), form.step)
    return _view(studio)


def let_bot_act(studio: Studio, form: Seen) -> object:
    """The page asks for each of a bot's actions, so that the room can follow them."""
    running = studio.matches.match_of(studio.request)
    if not bot_is_to_act(running.match):
        raise StaleActionError("It is no bot's turn.")
    running.act(bot_action(running.match), form.step)
    return _view(studio)


def undo(studio: Studio, form: Seen) -> object:
    studio.matches.match_of(studio.request).undo(form.step)
    return _view(studio)


def flag(studio: Studio, form: FlaggedInPlay) -> None:
    """The note may have been typed before the studio was started again."""
    if studio.request.path not in studio.matches.by_deck and has_unfinished_match(
        studio.request.path
    ):
        resume(studio, Form())
    match = studio.matches.match_of(studio.request).match
    for asked in (match.asked, *(step.asked for step in reversed(match.history))):
        if asked and (asked.card.number, asked.category) == (form.card, form.category):
            studio.snapshot.notebook.flag(asked.question, form.note, form.card)
            return
    raise BadChoiceError("That question has not been asked in this match.")


def _view(studio: Studio) -> object:
    if not (running := studio.matches.by_deck.get(studio.request.path)):
        return None
    notices = studio.matches.notices.copy()
    studio.matches.notices.clear()
    return asdict(view_of(running.match)) | {"notices": notices}


def _locked_route(
    method: str, path: str, form: type[F], answer: Callable[[Studio, F], object]
) -> Route:
    def answer_locked(studio: Studio, values: F) -> object:
        with studio.matches.lock:
            return answer(studio, values)

    return route(method, path, form, answer_locked)


ROUTES = [
    _locked_route("GET", "/api/match", Form, describe_match),
    _locked_route("POST", "/api/match/start", NewMatch, start),
    _locked_route("POST", "/api/match/resume", Form, resume),
    _locked_route("POST", "/api/match/leave", Form, leave),
    _locked_route("POST", "/api/match/act", Chosen, act),
    _locked_route("POST", "/api/match/bot", Seen, let_bot_act),
    _locked_route("POST", "/api/match/undo", Seen, undo),
    _locked_route("POST", "/api/match/flag", FlaggedInPlay, flag),
]
