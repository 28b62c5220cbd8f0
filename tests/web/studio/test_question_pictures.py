"""The studio serves a question's picture by its id, and picture cards as they print."""

from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from deckforge.workbook.reading import read_draft
from tests.pictures import colour_at, write_picture_deck


def test_a_picture_is_served_without_its_name_or_metadata(serve):
    address = serve(path := write_picture_deck())
    picture = read_draft(path).questions[0].picture
    with urlopen(f"{address}api/pictures/{picture.id}") as answer:
        content, headers = answer.read(), str(answer.headers)
    assert colour_at(content) == "red"
    assert b"secret" not in content + headers.encode()
    with urlopen(f"{address}api/picture-card.svg?card=2&tag=2.1&side=front") as answer:
        assert b"<image" in answer.read()
    with pytest.raises(HTTPError, match="400") as refusal:
        urlopen(f"{address}api/pictures/secret-red.jpg")
    refusal.value.close()
