"""Whatever a sheet holds, reading it ends in a draft or in the product's own error."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.errors import DeckforgeError
from deckforge.workbook.reading import read_bank
from tests.workbook.sheets import text_file

HEADINGS = (
    "question|question|a|b|c|d|answers|answer|correct|wrong|card|#|category|Art|A0|A1||ignore"
)
VALUES = "||Who?|Art|Sport|Card 2|0|1|2|b|**x**|**|a) x b) y|"
VALUES += "**a)** b) c)|1. Why?|x, y|a.|#REF!|Key: b|;|-"


def cells(choices):
    return st.lists(st.sampled_from(choices.split("|")), min_size=1, max_size=8)


@settings(max_examples=300)
@given(
    cells(HEADINGS),
    st.lists(cells(VALUES) | cells(HEADINGS), max_size=6),
    st.sampled_from([None, "question=A,a=B,b=C", "answers=B,header=0"]),
)
def test_only_our_own_error_is_raised(header, rows, columns):
    path = text_file([[*row, *[""] * 8][:8] for row in (header, *rows)])
    for read in (
        lambda: fit_deck(DeckRequest(path, columns=columns)).arrangement.draft,
        lambda: read_bank(path, columns=columns),
    ):
        with suppress(DeckforgeError):
            for question in read().questions:
                assert question.correct in (None, *range(len(question.variants)))
