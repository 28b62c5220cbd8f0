import pytest

from deckforge.model.errors import BadChoiceError
from deckforge.model.selection import parse_card_numbers

CARDS = [*range(1, 11), 20, 10**15]


@pytest.mark.parametrize(
    ("choice", "numbers"),
    [
        ("3,9-10", [3, 9, 10]),
        (" 9 – 10; 3 4,", [3, 4, 9, 10]),
        ("2-3,3,003", [2, 3]),
        (f"10-{10**15}", [10, 20, 10**15]),
    ],
)
def test_numbers_and_ranges_choose_cards(choice, numbers):
    assert parse_card_numbers(choice, CARDS) == numbers


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (" , ", "No card was chosen"),
        ("11", "There is no card 11"),
        ("1-99999999999", "There is no card 99999999999"),
        ("5-2", "Write it as 2-5"),
        ("three", "“three” is not a card's number"),
        ("3-", "is not a card's number"),
        ("1-2-3", "is not a card's number"),
        ("²", "is not a card's number"),
        pytest.param("9" * 5000, "is not a card's number", id="endless"),
    ],
)
def test_a_bad_choice_is_explained(choice, message):
    with pytest.raises(BadChoiceError, match=message):
        parse_card_numbers(choice, CARDS)
