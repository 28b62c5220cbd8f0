"""Programs written against a release keep working, and what it stored opens whole."""

import json
import shutil
import sys
from pathlib import Path

import jsonschema
import pytest

from tests.promises.comparison import differences, promised
from tests.promises.observations import OBSERVATIONS
from tests.promises.product import HERE, Product


@pytest.fixture(params=sorted((HERE / "releases").iterdir()), ids=lambda folder: folder.name)
def release(request, monkeypatch):
    for source in (HERE / "decks", request.param / "stored"):
        shutil.copytree(source, ".", dirs_exist_ok=True)
    monkeypatch.setenv("DECKFORGE_DATA", str(Path("data").absolute()))
    return request.param


@pytest.fixture
def product(run):
    return Product(sys.executable, run)


@pytest.mark.parametrize("observe", OBSERVATIONS, ids=lambda observe: observe.__name__)
def test_all_that_the_release_gave_is_still_given(release, product, observe):
    recorded = json.loads((release / f"{observe.__name__}.json").read_bytes())
    found = list(differences(recorded, observe(product)))
    assert not found, "\n".join(found[:30])


@pytest.mark.parametrize("deck", ["quiz.csv", "deck.json", "exported.xlsx", "dealt.xlsx"])
def test_an_export_fits_the_schema_of_the_release(release, product, deck):
    schema = json.loads((release / "deck.schema.json").read_bytes())
    jsonschema.validate(product.exported(deck), schema)


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"new": 1, "message": "Reworded", "findings": [{"code": "y"}, {"code": "x"}]}, True),
        ({"message": None}, False),
        ({"findings": [{"code": "y"}]}, False),
        ({"cards": [2, 1]}, False),
        ({"cards": [1, 2, 3]}, False),
        ({"game": {}}, False),
        ({"game": {"passed": 1}}, False),
    ],
)
def test_the_comparison_allows_additions_and_rewording_only(change, kept):
    given = {"message": "A", "findings": [{"code": "x"}], "cards": [1, 2], "game": {"passed": True}}
    assert any(differences(promised(given), given | change)) != kept
