from collections import Counter

import pytest

from deckforge.games.ring.rules import RING
from deckforge.games.spec import load_rules
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import CardsOnly, PathwaysGame, RingGame
from tests.decks import make_deck


def board(game):
    return load_rules(make_deck(cards=1, game=game)).board


def test_the_ring_is_four_corners_with_the_six_categories_along_each_side():
    spaces = board(RingGame()).spaces
    assert [spaces[space].category for space in RING] == [None, 0, 1, 2, 3, 4, 5] * 4
    assert [(spaces[space].x, spaces[space].y) for space in RING[::7]] == [
        (0, 0), (7, 0), (7, 7), (0, 7)
    ]  # fmt: skip


def test_the_spokes_cover_all_six_categories():
    spokes = [space for space in board(RingGame()).spaces.values() if space.kind == "spoke"]
    assert len(spokes) == 8
    assert {space.category for space in spokes} == set(range(6))


def test_the_template_sets_the_spokes():
    ring = board(RingGame(board={"spokes": [(1, 2), (3, 4), (5, 6), (6, 1)]}))
    assert [ring.spaces[space].category for space in ring.tracks[1]] == [None, 2, 3, None]


def test_a_column_starts_with_its_own_country_and_rotates():
    pathways = board(PathwaysGame())
    third = [pathways.spaces[space] for space in pathways.tracks[2]]
    assert [space.category for space in third if space.kind == "flag"] == [2, 3, 4, 0, 1]
    assert [space.kind for space in third[-2:]] == ["double", "triple"]


@pytest.mark.parametrize("slots", range(2, 7))
def test_a_level_is_a_flag_and_its_slots_with_the_logo_last(slots):
    pathways = board(PathwaysGame(options={"slots": slots}))
    kinds = [pathways.spaces[space].kind for space in pathways.tracks[0][:-2]]
    assert kinds == ["flag", *["slot"] * (slots - 1), "logo"] * 5


@pytest.mark.parametrize("game", [RingGame(), PathwaysGame()])
def test_spaces_do_not_overlap_and_neighbours_touch(game):
    grid = board(game)
    cells = {
        space.id: [
            (space.x + x, space.y + y) for x in range(space.width) for y in range(space.height)
        ]
        for space in grid.spaces.values()
    }
    covered = Counter(cell for own in cells.values() for cell in own)
    assert set(covered.values()) == {1}
    assert all(0 <= x < grid.width and 0 <= y < grid.height for x, y in covered)
    for space in grid.spaces.values():
        for other in space.neighbours:
            gaps = [
                max(abs(x - u), abs(y - v)) for x, y in cells[space.id] for u, v in cells[other]
            ]
            assert min(gaps) == 1


def test_a_deck_of_cards_only_has_no_board():
    with pytest.raises(BadChoiceError, match="cards only"):
        board(CardsOnly())
