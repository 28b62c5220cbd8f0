"""What must hold for every game in `GAMES`, so that a new one is tested by being listed."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import deckforge
from deckforge.catalog.rule_options import list_rule_choices, set_rule
from deckforge.catalog.words import WORDS, load_phrases
from deckforge.games.bots import choose_bot_action
from deckforge.games.spec import BoardGameSpec, load_spec, require_board_game
from deckforge.games.view import build_view
from deckforge.model.game import GAMES, choose_plain_game
from tests.decks import make_deck, write_workbook
from tests.games.positions import new_match

EVERY_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
BOARD_GAMES = pytest.mark.parametrize("game", [game for game in GAMES.values() if game.has_board])


def deck_of(game):
    return make_deck(2, max(game.category_counts), game)


@EVERY_GAME
def test_a_game_prints_the_components_of_its_spec(game):
    deck = deck_of(game())
    assert isinstance(load_spec(deck), BoardGameSpec) == game.has_board
    assert game.usual_count in game.category_counts
    files = deckforge.print_game(write_workbook(deck=deck), "out", game=game.plain_name)
    assert tuple(path.stem for path in files) == load_spec(deck).components


@BOARD_GAMES
def test_a_full_table_of_bots_finishes_a_match_that_can_be_told(game):
    deck = deck_of(game())
    match = new_match(deck, people=0, bots=require_board_game(deck).seats)
    while match.winner is None and match.step < 5000:
        assert build_view(match).goal
        match.act(choose_bot_action(match))
    assert build_view(match).events[-1].kind == "won"


@BOARD_GAMES
def test_the_tabletop_export_has_the_specs_pawns_and_tokens(run, game):
    deck = deck_of(game())
    path, spec = write_workbook(deck=deck), require_board_game(deck)
    run("export", path, "--format", "tts", "--out", "tts", "--game", game.plain_name)
    saved = json.loads(Path("tts/game.json").read_text(encoding="utf-8"))
    kinds = Counter(thing["Name"] for thing in saved["ObjectStates"])
    tokens = spec.tokens_per_category * len(deck.categories)
    assert (kinds["PlayerPawn"], kinds["Custom_Tile"]) == (spec.seats, 1 + tokens)


@BOARD_GAMES
def test_the_rule_sheet_has_words_for_every_option(game):
    known = load_phrases("en", "rules")
    for option, values in list_rule_choices(game()).items():
        assert f"help_rule_{option}" in load_phrases("en", "workbook")
        for value in values:
            assert {f"option_{option}", f"option_{option}_{value}"} & known.keys()
            sheet = require_board_game(deck_of(set_rule(game(), option, value))).rule_sheet()
            assert {key for heading, rules in sheet for key in (heading, *rules)} <= known.keys()


@pytest.mark.parametrize("folder", sorted(WORDS.glob("*/games")), ids=lambda path: path.parent.name)
def test_no_game_replaces_a_phrase_of_another_or_a_shared_one(folder):
    def read(path):
        return tomllib.loads(path.read_text(encoding="utf-8"))

    areas = [(path.stem, read(path)) for path in folder.parent.glob("*.toml")]
    areas += [table for path in folder.iterdir() for table in read(path).items()]
    uses = Counter((area, key) for area, table in areas for key in table)
    assert [phrase for phrase, count in uses.items() if count > 1] == []


def test_a_deck_that_names_no_game_gets_the_one_for_its_count():
    chosen = [choose_plain_game(count) for count in range(2, 9)]
    assert chosen == ["cards", "cards", "cards", "pathways", "ring", "cards", "cards"]


def test_no_other_code_asks_which_game_it_is():
    package = Path(deckforge.__file__).parent
    names = {game.plain_name for game in GAMES.values()}
    classes = "|".join(game.__name__ for game in GAMES.values())
    asking = re.compile(rf"""rule_set [!=]=+ ["']|isinstance\(.*\b({classes})\b""")
    askers = [
        path
        for ending in ("py", "js", "html")
        for path in package.rglob(f"*.{ending}")
        if not (path.parent.name == "board" and path.stem in names)
        and asking.search(path.read_text(encoding="utf-8"))
    ]
    assert askers == []
