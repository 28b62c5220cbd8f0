"""OpenTriviaQA's text: `#Q question`, `^ the right answer`, then `A variant`, `B variant`."""

import re
from collections.abc import Iterator

from deckforge.model.draft import Unfit
from deckforge.workbook.formats.quizzes.items import Item, place_on_line
from deckforge.workbook.grid import make_plain_cell
from deckforge.workbook.refusal import MAX_QUESTIONS, check_size, explain_question_limit

_START = re.compile(r"(?m)^#Q[ \xa0]")
_VARIANT = re.compile(r"[A-Z]\s")
_KEY = re.compile(r"\n\^[ \xa0]")
_OLD_BREAK = re.compile(r"\r\n?")


def is_open_trivia_qa(text: str) -> bool:
    sample = _OLD_BREAK.sub("\n", text[:20_000])
    return bool(_START.search(sample) and _KEY.search(sample))


def read_open_trivia_qa(text: str) -> Iterator[Item]:
    text = _OLD_BREAK.sub("\n", text)
    if text.count("\n#Q") > MAX_QUESTIONS:
        raise explain_question_limit()
    check_size(0, text.count("\n"))
    above, *blocks = _START.split(text)
    line = above.count("\n") + 1
    for block in blocks:
        yield _make_item(block, line)
        line += block.count("\n")


def _make_item(block: str, line: int) -> Item:
    """A question may span lines, blank ones too."""
    question, has_key, rest = _KEY.sub("\n^ ", block, count=1).partition("\n^ ")
    item = Item(place_on_line(make_plain_cell(" ".join(question.split())), line))
    line += question.count("\n") + 1
    answer, *lines = rest.split("\n")
    key = place_on_line(make_plain_cell(answer), line)
    for number, text in enumerate(lines, line + 1):
        if _VARIANT.match(text):
            item.variants.append(place_on_line(make_plain_cell(text[2:]), number))
        elif text.strip():
            item.unfit = Unfit("unclear", text.strip())
    if item.variants:
        words = key.cell.text.split()
        item.correct = tuple(i for i, v in enumerate(item.variants) if v.cell.text.split() == words)
    elif has_key:
        item.accept([key])
    return item
