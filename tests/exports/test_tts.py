import json
from collections import Counter
from pathlib import Path

from PIL import Image

from tests.decks import make_deck, write_workbook


def picture(address):
    with Image.open(Path("/", address.removeprefix("file:///"))) as image:
        return image.copy()


def slot(sheet, side, index):
    image = picture(sheet[side])
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    row, column = divmod(index, sheet["NumWidth"])
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def test_the_saved_object_holds_the_whole_game_within_the_simulators_limits(run):
    assert (
        run(
            "export", write_workbook(deck=make_deck(71)), "--format", "tts", "--out", "tts"
        ).exit_code
        == 0
    )
    things = json.loads(Path("tts/game.json").read_text())["ObjectStates"]
    kinds = {"DeckCustom": 1, "Custom_Tile": 1 + 36, "Custom_Dice": 1, "PlayerPawn": 6}
    assert Counter(thing["Name"] for thing in things) == kinds
    assert things[0]["DeckIDs"] == [*range(100, 169), 200, 201]
    for path in Path("tts").glob("*.png"):
        with Image.open(path) as image:
            assert (image.mode, max(image.size) <= 4096) == ("RGB", True)
    sheet = things[0]["CustomDeck"]["1"]
    assert (sheet["NumWidth"], sheet["NumHeight"], sheet["UniqueBack"], sheet["BackIsHidden"]) == (
        10,
        7,
        True,
        False,
    )
    assert slot(sheet, "FaceURL", 69).tobytes() == slot(sheet, "BackURL", 69).tobytes()
    assert slot(sheet, "FaceURL", 68).tobytes() != slot(sheet, "BackURL", 68).tobytes()


def test_no_card_leaves_a_line_on_the_card_above_it(run):
    run("export", write_workbook(deck=make_deck(69, 2)), "--format", "tts", "--out", "tts")
    sheet = json.loads(Path("tts/game.json").read_text())["ObjectStates"][0]["CustomDeck"]["1"]
    for index in range(9, 69, 10):
        card = slot(sheet, "FaceURL", index)
        assert card.getpixel((card.width // 2, card.height - 1)) == (255, 255, 255), index
        assert max(card.getpixel((card.width // 2, 0))) < 128  # its own spine reaches the edge


def test_a_deck_without_a_board_exports_its_cards_alone(run):
    run("export", write_workbook(deck=make_deck(categories=3)), "--format", "tts", "--out", "tts")
    assert len(json.loads(Path("tts/game.json").read_text())["ObjectStates"]) == 1


def test_a_landscape_card_is_turned_clockwise_and_shows_its_own_back(run):
    deck = write_workbook(deck=make_deck(2, categories=3))
    run("export", deck, "--format", "tts", "--out", "tts")
    (pile,) = json.loads(Path("tts/game.json").read_text())["ObjectStates"]
    for thing in (pile, *pile["ContainedObjects"]):
        assert (thing["SidewaysCard"], thing["HideWhenFaceDown"]) == (True, False)
    # The categories' colours run down the card's left edge, which clockwise is the top.
    card = slot(pile["CustomDeck"]["1"], "FaceURL", 0).convert("HSV").getchannel("S")
    top, bottom = card.resize((1, 2), Image.Resampling.BOX).tobytes()
    assert top > bottom
