"""Makes flags of the comments on a deck's own cells."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from deckforge.deck.matching import PlacedQuestion
from deckforge.proofreading.journal import Flag
from deckforge.proofreading.notebook import PlacedFlag, name_flag
from deckforge.workbook.formats.comments import Comment


class PlacedComments(NamedTuple):
    flags: list[PlacedFlag]
    others: list[Comment]  # in no question's row


def place_comments(
    comments: Sequence[Comment], questions: Sequence[PlacedQuestion]
) -> PlacedComments:
    """In a row that holds several questions, a comment is on the last one that starts before it."""
    rows = defaultdict(list)
    for placed in sorted(questions, key=lambda each: each.question.place.column or 0):
        rows[placed.question.place[:2]].append(placed)
    found = PlacedComments([], [])
    for comment in comments:
        if not (in_row := rows.get(comment.place[:2])):
            found.others.append(comment)
            continue
        column = comment.place.column or 0
        before = [each for each in in_row if (each.question.place.column or 0) <= column]
        placed = before[-1] if before else in_row[0]
        flag = Flag.model_construct(  # its question may be faulty
            id=name_flag(placed.question, comment.note, "comment"),
            note=comment.note,
            date=comment.date,
            question=placed.question,
            card=placed.card,
        )
        found.flags.append(PlacedFlag(flag, placed, comment.place))
    return found
