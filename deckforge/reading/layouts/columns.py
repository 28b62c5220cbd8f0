"""Which columns of a row of headings hold what."""

import re
from collections import Counter
from dataclasses import dataclass, field

from deckforge.reading.grid import EMPTY, Row
from deckforge.reading.headings import UNKNOWN, Heading, Role, heading_of

Headings = dict[int, Heading]  # by column

_ANSWERS = (Role.VARIANT, Role.ANSWER, Role.WRONG)
_WIDEST = 300
_WORD_GAP = re.compile(r"[\s_:.–—-]+")


@dataclass(slots=True)
class Block:
    """One question's columns. A sheet with a row per card has a block for each category."""

    question: int
    title: tuple[str, int] | None = None  # a heading that may be its category, and its column
    variants: dict[int, int] = field(default_factory=dict)  # by their letter's index
    packed: int | None = None  # all the variants in one cell
    wrong: list[int] = field(default_factory=list)
    others: dict[Role, int] = field(default_factory=dict)

    @property
    def answer_columns(self) -> list[int]:
        return [*self.variants.values(), *self.wrong, *([self.packed] if self.packed else [])]


def blocks_of(row: Row, above: Row, headings: Headings) -> list[Block]:
    """Empty unless the row heads questions. `above` may name the categories."""
    groups = _groups(headings)
    blocks = [block for group in groups if (block := _block(group, row, above))]
    for block in blocks[1:]:
        for role in (Role.CARD, Role.NUMBER):
            if role in blocks[0].others:
                block.others.setdefault(role, blocks[0].others[role])
    return blocks


def headings_in(row: Row) -> Headings:
    """`Film a`, `Film b` and `Film c` count as variants, since they share their first word."""
    if len(row) > _WIDEST:
        return {}
    headings = {column: heading_of(cell.text) for column, cell in sorted(row.items())}
    split = {x: _prefixed(row[x].text) for x, heading in headings.items() if not heading.role}
    prefixes = Counter(prefix for prefix, heading in split.values() if heading.role)
    return headings | {x: heading for x, (prefix, heading) in split.items() if prefixes[prefix] > 1}


def _prefixed(text: str) -> tuple[str, Heading]:
    for gap in _WORD_GAP.finditer(text[:80]):
        if (heading := heading_of(text[gap.end() :])).role:
            return text[: gap.start()], heading
    return "", UNKNOWN


def _groups(headings: Headings) -> list[Headings]:
    """Where an answer's heading comes again, the next question's columns have begun."""
    groups: list[Headings] = [{}]
    for column, heading in headings.items():
        group = groups[-1]
        if heading.role in _ANSWERS and heading in group.values():
            last_answer = max(x for x, other in group.items() if other.role in _ANSWERS)
            later = [x for x in group if x > last_answer]
            openers = [x for x in later if group[x].role in (Role.CATEGORY, Role.QUESTION)]
            if openers := openers or [x for x in later if not group[x].role][-1:]:
                groups.append({x: group.pop(x) for x in later if x >= openers[0]})
        groups[-1][column] = heading
    return groups


def _block(headings: Headings, row: Row, above: Row) -> Block | None:
    def columns(role: Role | None) -> list[int]:
        return [column for column, heading in headings.items() if heading.role is role]

    variants = {headings[x].letter or 0: x for x in reversed(columns(Role.VARIANT))}
    first_answer = min((x for role in (*_ANSWERS, Role.CORRECT) for x in columns(role)), default=0)
    if questions := columns(Role.QUESTION):
        # `Text` or `Q` gives way to a fuller heading.
        question = max(questions, key=lambda x: len(row.get(x, EMPTY).text) > 4)
        name = _prefixed(text := row.get(question, EMPTY).text)[0]
        name = name if not heading_of(text).role else above.get(min(headings), EMPTY).text
        name = above.get(question, EMPTY).text or name
    elif first_answer - 1 in columns(None) and (
        {0, 1} <= variants.keys() or columns(Role.WRONG) or columns(Role.ANSWER)
    ):
        question, name = first_answer - 1, row[first_answer - 1].text
    else:
        return None

    block = Block(question, (name, question) if name else None, wrong=columns(Role.WRONG))
    for role in Role:
        if role not in _ANSWERS and columns(role):
            block.others[role] = columns(role)[0]
    _assign_answers(block, dict(sorted(variants.items())), columns(Role.ANSWER))
    return block if block.answer_columns or len(block.others) > 1 else None


def _assign_answers(block: Block, variants: dict[int, int], answers: list[int]) -> None:
    """A plain `Answer` heads whatever the other columns leave open."""
    if len(variants) > 1 and 0 not in variants and Role.CORRECT in block.others:
        block.wrong += variants.values()
    elif len(variants) > 1 and not block.wrong:
        block.variants = variants
    elif block.wrong:
        answers = [*answers, *variants.values()]
    elif len(answers) > 2 or (len(answers) == 2 and Role.CORRECT in block.others):
        block.variants, answers = dict(enumerate(answers)), []
    elif answers:
        block.packed, *answers = answers
    if answers:
        block.others.setdefault(Role.CORRECT, answers[0])
