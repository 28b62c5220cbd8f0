"""`deckforge play`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import click

from deckforge.catalog.words import load_words
from deckforge.cli.match.host import host_match
from deckforge.cli.match.lobby import USUAL_PEOPLE, ask_who_plays, choose_activity, parse_people
from deckforge.cli.options import TEXT, Number, deck_options
from deckforge.cli.proofreader import proofread
from deckforge.cli.streams import require_stdout
from deckforge.cli.terminal import is_interactive, notify, say
from deckforge.games.table import BOT_ACCURACY, Player, Precision, Table
from deckforge.jobs.matches import (
    find_saved_edition,
    has_unfinished_match,
    resume_match,
    seat_players,
    start_match,
)
from deckforge.jobs.steps.editions import note_english_phrases
from deckforge.jobs.steps.loading import DeckRequest, read_deck
from deckforge.model.deck import Deck

_PROOFREADING = {"proofread", "cards", "categories", "restart"}
_PRECISION = {"full_name", "year_tolerance"}
_NEW_MATCH = {"players", "bots", "bot_accuracy", "seed", "rules", "open_answers", "minutes"}


@dataclass(frozen=True)
class Choices:
    players: str | None
    bots: int | None
    bot_accuracy: float
    seed: int | None
    open_answers: bool
    full_name: bool
    year_tolerance: int
    minutes: float | None
    resume: bool
    pause: float | None
    plain: bool
    proofread: bool
    cards: str | None
    categories: tuple[str, ...]
    restart: bool


@click.command("play")
@click.option(
    "--players", type=TEXT, metavar="N|NAMES", help="How many people, or their names: Owls,Foxes."
)
@click.option(
    "--bots", type=click.IntRange(min=0), metavar="N", help="How many computer players join in."
)
@click.option(
    "--bot-accuracy",
    type=Number(0.1, 0.99),  # beyond these, bots may never finish, or never break a tie
    default=BOT_ACCURACY,
    metavar="P",
    help=f"How often a bot is right; by default {BOT_ACCURACY}.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice and cards.")
@click.option("--open", "open_answers", is_flag=True, help="Hide the variants: answer outright.")
@click.option("--full-name", is_flag=True, help="With --open: a surname alone is not enough.")
@click.option(
    "--year-tolerance",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="With --open: a year may be this far out.",
)
@click.option(
    "--minutes",
    type=Number(0, min_open=True),
    metavar="N",
    help="End the match with the round in which this time runs out.",
)
@click.option("--resume", is_flag=True, help="Go on with this deck's saved match.")
@click.option(
    "--pause", type=Number(0, 60), metavar="SECONDS", help="How long a bot takes over each step."
)
@click.option("--plain", is_flag=True, help="Tell the match line by line, as for a screen reader.")
@click.option("--proofread", is_flag=True, help="Go through every question instead of playing.")
@click.option("--cards", metavar="LIST", help="Proofread only these cards, such as 3,9-10.")
@click.option(
    "--category", "categories", multiple=True, metavar="NAME", help="Proofread only this category."
)
@click.option("--restart", is_flag=True, help="Proofread from the beginning again.")
@deck_options(fallback="film")
def command(request: DeckRequest, **options: Any) -> None:
    """Play a match in the terminal, or proofread the cards.

    A match is saved after every step. While playing, u undoes a slip, f flags a question for
    the editor, and q quits.

    \b
    Examples:
      deckforge play
      deckforge play questions.xlsx --players Owls,Foxes --bots 1
      deckforge play ambassadors --players 4 --open --minutes 40
      deckforge play questions.xlsx --proofread
    """
    require_stdout()
    choices = Choices(**options)
    if choices.resume and not _list_given(_PROOFREADING):
        _resume(request, find_saved_edition(request), choices)
        return
    loaded = read_deck(request)
    deck, edition = loaded.deck, loaded.arrangement.edition
    for note in note_english_phrases(deck):
        notify(note)
    try:
        activity = _choose_activity(request, deck, edition)
        players = _choose_players(deck, choices) if activity == "match" else ()
    except (EOFError, KeyboardInterrupt):
        say(load_words(deck, "play")("left_before"))
        return
    if activity == "match":
        _play(request, deck, edition, players, choices)
    elif activity == "resume":
        _resume(request, edition, choices)
    else:
        for notice in _note_unused(_NEW_MATCH | _PRECISION, "Proofreading is not a match"):
            notify(notice)
        proofread(
            request,
            deck,
            cards=choices.cards,
            categories=choices.categories,
            restart=choices.restart,
            edition=edition,
        )


def _choose_activity(request: DeckRequest, deck: Deck, edition: str | None) -> str:
    if _list_given(_PROOFREADING):
        return "proofread"
    if _list_given(_NEW_MATCH | _PRECISION):
        return "match"
    if not deck.game.has_board:
        notify("This deck has no board, so there is no match to play: here is its proofreading.")
        return "proofread"
    if _list_given({"deck", "deck_option"}) and not is_interactive():
        return "match"  # a script's lines are meant for the match
    return choose_activity(deck, can_resume=has_unfinished_match(request.path, edition))


def _choose_players(deck: Deck, choices: Choices) -> tuple[Player, ...]:
    if choices.players is not None:
        people = parse_people(choices.players)
    elif choices.bots is None and is_interactive():
        return ask_who_plays(deck, choices.bot_accuracy)
    else:
        people = 1 if choices.bots else USUAL_PEOPLE
    return seat_players(deck, people, choices.bots or 0, choices.bot_accuracy)


def _play(
    request: DeckRequest,
    deck: Deck,
    edition: str | None,
    players: tuple[Player, ...],
    choices: Choices,
) -> None:
    table = Table(
        players=players,
        open_answers=choices.open_answers,
        precision=Precision(
            surname_alone=not choices.full_name, year_tolerance=choices.year_tolerance
        ),
        minutes=choices.minutes,
    )
    running = start_match(request.path, deck, table, seed=choices.seed, edition=edition)
    notices = (
        [] if choices.open_answers else _note_unused(_PRECISION, "Without --open, variants show")
    )
    if running.has_people and has_unfinished_match(request.path, edition):
        notices.append(load_words(deck, "play")("replaces_saved"))
    host_match(running, notices, pause=choices.pause, plain=choices.plain)


def _resume(request: DeckRequest, edition: str | None, choices: Choices) -> None:
    notices = _note_unused(_NEW_MATCH | _PRECISION, "A saved match keeps its players and rules")
    running = resume_match(request, edition=edition, notify=notices.append)
    if running.match.winner is None:
        notices.append(load_words(running.match.deck, "play")("resumed"))
    host_match(running, notices, pause=choices.pause, plain=choices.plain)


def _list_given(names: Collection[str]) -> list[str]:
    """Those of the options that were typed, as they are spelled."""
    context = click.get_current_context()
    return [
        option.opts[0]
        for option in context.command.params
        if option.name in names
        and context.get_parameter_source(option.name) is click.core.ParameterSource.COMMANDLINE
    ]


def _note_unused(names: Collection[str], reason: str) -> list[str]:
    given = _list_given(names)
    return [f"{reason}, so this has no effect: {', '.join(given)}."] if given else []
