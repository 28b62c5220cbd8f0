"""Before the match: what to do, and who plays."""

import re

from deckforge.catalog.words import load_words
from deckforge.cli.match.replies import command_in, parse_choice
from deckforge.cli.terminal import read_line, say
from deckforge.games.spec import require_board_game
from deckforge.games.table import Player
from deckforge.jobs.matches import seat_players
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError

USUAL_PEOPLE = 2


def parse_people(text: str) -> int | list[str]:
    """`3`, or `Ann, Bob`."""
    if re.fullmatch(r"[-+]?[\d.]+", text.strip()) is None:
        return [name for name in text.split(",") if name.strip()]
    if re.fullmatch(r"\d{1,9}", text.strip()) is None:
        raise BadChoiceError(f"There cannot be {text} players. Give a number, or names: Ann,Bob.")
    return int(text)


def choose_activity(setup: Setup, *, can_resume: bool) -> str:
    """`match`, `proofread` or `resume`."""
    words = load_words(setup, "play")
    activities = ["match", "proofread", *(["resume"] if can_resume else [])]
    labels = [words(f"menu_{activity}") for activity in activities]
    say(setup.title)
    for key, label in enumerate(labels, 1):
        say(f"  {key}) {label}")
    keys = f"({'/'.join(str(key) for key in range(1, len(labels) + 1))})"
    while (index := parse_choice(_ask(f"{words('menu')} {keys}", "1"), labels)) is None:
        say(words("choose_from", keys=keys))
    return activities[index]


def ask_who_plays(setup: Setup, bot_accuracy: float) -> tuple[Player, ...]:
    words, seats = load_words(setup, "play"), require_board_game(setup).seats
    while True:
        try:
            people = parse_people(_ask(words("ask_people"), str(USUAL_PEOPLE)))
            count = people if isinstance(people, int) else len(people)
            bots = _ask(words("ask_bots"), str(max(0, 2 - count))) if count < seats else "0"
            if re.fullmatch("[0-9]", bots) and 1 <= count + int(bots) <= seats:
                return seat_players(setup, people, int(bots), bot_accuracy)
            say(words("seats_taken", count=seats))
        except BadChoiceError as error:
            say(str(error))


def _ask(prompt: str, default: str) -> str:
    line = read_line(f"{prompt} [{default}]")
    if (command := command_in(line)) and command.name == "quit":
        raise EOFError
    return line or default
