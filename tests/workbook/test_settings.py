import pytest

import deckforge
from tests.decks import CATEGORIES, HEADER
from tests.workbook.sheets import Bold, workbook

ROWS = [HEADER, *([1, name, f"{name}?", Bold("x"), "y", "z"] for name in CATEGORIES[:6])]


@pytest.mark.parametrize(
    "sheets",
    [
        {
            "Settings": [
                ["Title", "Owls"],
                ["Language", "Czech"],
                ["Rule: direction", "clockwise"],
                ["Colour: Music", "#112233"],
                ["Icon: Music", "flask"],
            ]
        },
        {
            "Nastavení": [
                ["název", "Owls"],
                ["jazyk", "cs"],
                ["direction", "clockwise"],
                ["Music barva", "#112233"],
                ["ikona Music", "flask"],
            ]
        },
        {
            "settings": [
                ["title", "language", "rules"],
                ["Owls", "cs", "direction=clockwise"],
                [],
                ["Category", "Colour", "Icon"],
                ["Music", "#112233", "flask"],
            ]
        },
    ],
)
def test_the_settings_sheet(sheets):
    deck = deckforge.load_deck(workbook(ROWS, **sheets))
    assert (deck.title, deck.language, deck.game.options.direction) == ("Owls", "cs", "clockwise")
    assert (deck.categories[2].color, deck.categories[2].icon) == ("#112233", "flask")


@pytest.mark.parametrize(
    ("setting", "exit_code", "told"),
    [
        (["Titlle", "Owls"], 0, "Did you mean “Title”?"),
        (["Rule: direction", "up"], 2, "Settings!B1"),
        (["Icon: Music", "flasc"], 2, "“flask”"),
        (["Colour: Musik", "red"], 2, "“Music”"),
        (["Format", "deckforge-workbook 3"], 2, "Upgrade"),
    ],
)
def test_a_mistake_in_it_is_explained(run, setting, exit_code, told):
    result = run("validate", workbook(ROWS, Settings=[setting]))
    assert (result.exit_code, told in result.output) == (exit_code, True)
