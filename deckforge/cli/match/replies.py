"""Asks a person for a line, and works out what they mean by it."""

from typing import NamedTuple

from deckforge.catalog.words import Words
from deckforge.games.match import SAY, SHOW_VARIANTS
from deckforge.games.rules import RIGHT, ROLL, WRONG, Action
from deckforge.games.view import View
from deckforge.model.text import LETTERS, fold

_COMMANDS = {
    "undo": ("u", "undo", "zpet"),
    "flag": ("f", "flag"),
    "replace": ("r", "replace"),
    "board": ("m", "map", "board"),
    "help": ("h", "help"),
    "quit": ("q", "quit", "exit", "konec"),
}


class Command(NamedTuple):
    name: str
    note: str = ""


def command_in(
    line: str, variants: tuple[str, ...] = (), *, typing: bool = False
) -> Command | None:
    """A variant wins over a command of the same spelling, unless a slash comes first.

    While `typing` an open answer, “F Scott Fitzgerald” is no flag with a note.
    """
    slashed = line.startswith("/")
    word, _, note = line.removeprefix("/").partition(" ")
    if not slashed and ((typing and note) or fold(line) in filter(None, map(fold, variants))):
        return None
    if line == "?" and not typing:
        return Command("help")
    name = next((name for name, keys in _COMMANDS.items() if fold(word) in keys), None)
    return Command(name, note) if name and (not note or name == "flag") else None


def parse_action(line: str, view: View, words: Words) -> Action | None:
    actions = [Action(offer.kind, offer.value) for offer in view.offers]
    if ROLL in actions:
        return ROLL
    if SAY in actions:
        if line == "?":
            return SHOW_VARIANTS if SHOW_VARIANTS in actions else None
        return SAY._replace(value=line)
    if not line:
        return next((a for a, o in zip(actions, view.offers, strict=True) if o.suggested), None)
    if view.phase == "verdict":
        for verdict, keys in (
            (RIGHT, (words("yes"), "y", "yes", "ano")),
            (WRONG, (words("no"), "n", "no", "ne")),
        ):
            if fold(line) in map(fold, keys):
                return verdict
    index = parse_choice(line, [offer.label for offer in view.offers])
    return None if index is None else actions[index]


def parse_choice(line: str, labels: list[str]) -> int | None:
    """A letter, a choice's own words, or its number: in that order, as a variant may be “3”."""
    key = line.lower().rstrip(").")
    if key in tuple(LETTERS[: len(labels)]):
        return LETTERS.index(key)
    for spelling in (str, fold):
        same = [i for i, label in enumerate(labels) if spelling(label) == spelling(line)]
        if len(same) == 1 and spelling(line):
            return same[0]
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    return numbers.index(key) if key in numbers else None


def list_keys(view: View, words: Words) -> str:
    """The keys that the prompt takes. Enter takes the one in brackets."""
    count = len(view.offers)
    if view.phase == "roll":
        return f"[{words('enter')}]"
    if view.phase == "answer":
        if count == 1:  # an open question has no variants to show
            return f"[{words('enter')}]"
        is_open = view.question and not view.question.variants
        return f"({words('keys_open') if is_open else '/'.join(LETTERS[:count])})"
    numbers = [str(number) for number in range(1, count + 1)]
    keys = [words("yes"), words("no")] if view.phase == "verdict" else numbers
    default = [key for key, offer in zip(keys, view.offers, strict=True) if offer.suggested]
    return " ".join([f"({'/'.join(keys)})", *(f"[{key}]" for key in default)])
