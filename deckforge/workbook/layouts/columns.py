"""Which columns of a row of headings hold what."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from deckforge.workbook.grid import EMPTY, Row
from deckforge.workbook.headings import (
    MARKERS,
    REMARKED,
    UNKNOWN,
    VAGUE,
    Heading,
    Role,
    read_heading,
)
from deckforge.workbook.layouts.heap_words import read_verdict

Headings = dict[int, Heading]  # by column

_WIDEST = 300
_WORD_GAP = re.compile(r"[\s_:.–—-]+")
_FORMAT_COMMENT = re.compile(r"(?i)^(?:#|//) ?format\w? ?: ?")
_CODE = re.compile(r"([a-h])\d")


def read_headings(row: Row) -> Headings:
    if len(row) > _WIDEST:
        return {}
    headings = {column: _read_own_heading(cell.text) for column, cell in sorted(row.items())}
    unknown = {x: row[x].text for x, heading in headings.items() if not heading.role}
    # `Question - type` beside `Question` is something else.
    exact = {heading[:2] for heading in headings.values() if heading.rank < REMARKED}
    headings |= {x: UNKNOWN for x, h in headings.items() if h.rank >= REMARKED and h[:2] in exact}
    # Beside a plain `a` and `b`, `Column G` and `Column H` are something else.
    if {(Role.VARIANT, 0), (Role.VARIANT, 1)} - exact:
        headings |= _read_prefixed(unknown) | _read_coded(unknown)
    else:
        prefixed = _read_prefixed(unknown)
        headings |= {x: h for x, h in prefixed.items() if h.role is not Role.VARIANT}
    headings |= _read_solutions(headings) | _read_numbered_keys(row, headings)
    return headings | _find_siblings(row, headings)


def _read_own_heading(text: str) -> Heading:
    """A program's file has `# Format: category|question|option1,option2,option3`."""
    if text[:1] in "#/":
        text = _FORMAT_COMMENT.sub("", text)
    if text.count(",") > 1 and len(text) < 80:
        listed = [read_heading(part) for part in text.split(",")]
        if all(heading.role is Role.VARIANT and heading.languages for heading in listed):
            return Heading(Role.ANSWER, None, listed[0].languages)
    return read_heading(text)


def _read_solutions(headings: Headings) -> Headings:
    """Beside an `Answer`, and with no other variants, `Solution 1` to `Solution 4` are them."""
    counted = {x: h for x, h in headings.items() if h.role is Role.CORRECT and h.letter is not None}
    roles = [heading.role for column, heading in headings.items() if column not in counted]
    if len(counted) < 3 or Role.ANSWER not in roles or {Role.VARIANT, Role.WRONG} & {*roles}:
        return {}
    return {x: Heading(Role.VARIANT, h.letter, h.languages) for x, h in counted.items()}


def _read_numbered_keys(row: Row, headings: Headings) -> Headings:
    """After `Option 1` to `Option 4`, `Answer 1` and `Answer 2` name the right ones."""
    variants = [x for x, heading in headings.items() if heading.role is Role.VARIANT]
    series = [list(run) for _, run in groupby(variants, lambda x: row[x].text[:-1])]
    if len(series) != 2 or any(heading.role is Role.CORRECT for heading in headings.values()):
        return {}
    first, second = series
    if len(second) >= len(first) or second[0] != first[-1] + 1 or headings[second[0]].letter != 0:
        return {}
    return {x: headings[x]._replace(role=Role.CORRECT) for x in second}


def split_prefix(text: str) -> tuple[str, Heading]:
    for gap in _WORD_GAP.finditer(text[:80]):
        if (heading := read_heading(text[gap.end() :])).role:
            return text[: gap.start()], heading
    return "", UNKNOWN


def _read_prefixed(texts: dict[int, str]) -> Headings:
    """`Film a`, `Film b`, `Film c`; but not `Feedback correct`, `Feedback wrong`."""
    split = {x: split_prefix(text) for x, text in texts.items() if "feedback" not in text.lower()}
    prefixes = Counter(prefix for prefix, heading in split.values() if heading.role)
    found = {
        x: heading
        for x, (prefix, heading) in split.items()
        if prefixes[prefix] > 1
        if heading.rank != VAGUE or read_heading(prefix).role is not Role.ANSWER  # `answer_text`
    }
    if len(prefixes) == 2 and {*map(read_verdict, prefixes)} == {True, False}:  # TRUE_1, FALSE_1
        roles = {x: Role.CORRECT if read_verdict(split[x][0]) else Role.WRONG for x in found}
        return {x: heading._replace(role=roles[x]) for x, heading in found.items()}
    return found


def _read_coded(texts: dict[int, str]) -> Headings:
    """`A1`, `B1`, `C1`; or `A1`, `A2`, `A3`."""
    codes = {x: text.lower() for x, text in texts.items() if _CODE.fullmatch(text.lower())}
    by_letter = len({code[0] for code in codes.values()}) > 1
    if not by_letter and all(code[1] > "2" for code in codes.values()):
        return {}  # `c5` and `c7` are no series
    return {
        column: Heading(Role.VARIANT, MARKERS.index(code[0]) if by_letter else int(code[1]) - 1)
        for column, code in codes.items()
        if len(codes) > 1
    }


def _find_siblings(row: Row, headings: Headings) -> Headings:
    """`Optoin C` after `Option B` is a variant too, and `option0` before `option1` is the first."""
    found = {}
    taken = Counter(h.letter for h in headings.values() if h.role is Role.VARIANT)
    for column, heading in headings.items():
        if heading.role is not Role.VARIANT:
            continue
        text = row[column].text
        for step in (-1, 1):
            other = row[column + step].text if headings.get(column + step) == UNKNOWN else ""
            if (
                len(other) > 3
                and abs(len(other) - len(text)) < 2
                and (other[:2] == text[:2] or other[-2] == text[-2:-1])
                and ord(other[-1]) == ord(text[-1]) + step
                and taken[(heading.letter or 0) + step] < taken[heading.letter]  # not `Points 1`
            ):
                found[column + step] = Heading(Role.VARIANT, (heading.letter or 0) + step)
    variants = {x: h for x, h in (headings | found).items() if h.role is Role.VARIANT}
    shift = -min((heading.letter or 0 for heading in variants.values()), default=0)
    return {x: h._replace(letter=(h.letter or 0) + max(shift, 0)) for x, h in variants.items()}


_BESIDE = (Role.PICTURE, Role.CREDIT)
_ANSWERS = (Role.VARIANT, Role.ANSWER, Role.WRONG)


@dataclass(slots=True)
class Block:
    """One question's columns. A sheet with a row per card has a block for each category."""

    question: int
    title: tuple[str, int] | None = None  # a heading that may be its category, and its column
    rivals: list[int] = field(default_factory=list)  # other columns that may hold the question
    variants: dict[int, int] = field(default_factory=dict)  # by their letter's index
    packed: int | None = None  # all the variants in one cell
    wrong: list[int] = field(default_factory=list)
    keys: list[int] = field(default_factory=list)
    ticks: dict[int, int] = field(default_factory=dict)  # by variant: says whether it is correct
    others: dict[Role, int] = field(default_factory=dict)

    @property
    def has_ticks(self) -> bool:
        return bool(self.ticks)

    @property
    def answer_columns(self) -> list[int]:
        return [*self.variants.values(), *self.wrong, *([self.packed] if self.packed else [])]


def find_blocks(row: Row, above: Row, headings: Headings) -> list[Block]:
    """Empty unless the row heads questions. `above` may name the categories."""
    groups = _split_groups(headings | _find_named_like_pictures(headings))
    # Where categories head the questions, a `Clue` beside one of them is no question.
    clear = {x: heading for x, heading in headings.items() if heading.rank != VAGUE}
    clues = len(headings) - len(clear)
    if clues and len(without := _split_groups(clear)) > clues:
        groups = without if len(without) > 1 else groups
    blocks = [block for group in groups if (block := _make_block(group, row, above))]
    for block in blocks[1:]:
        for role in (Role.CARD, Role.NUMBER):
            if role in blocks[0].others:
                block.others.setdefault(role, blocks[0].others[role])
    return blocks


def _find_named_like_pictures(headings: Headings) -> Headings:
    """Where nothing else can head the questions, `Photos` is the name of their category."""
    roles = {column: heading.role for column, heading in headings.items()}
    return {
        column: UNKNOWN
        for column, role in roles.items()
        if role in _BESIDE
        and roles.get(column + 1) in (*_ANSWERS, Role.CORRECT)
        and roles.get(column - 1, Role.CARD) not in (None, Role.QUESTION, *_BESIDE)
        and Role.QUESTION not in roles.values()
    }


def _split_groups(headings: Headings) -> list[Headings]:
    """Where an answer's heading comes again, the next question's columns have begun."""
    groups: list[Headings] = [{}]
    for column, heading in headings.items():
        group = groups[-1]
        if heading.role in _ANSWERS and heading in group.values():
            last_answer = max(x for x, other in group.items() if other.role in _ANSWERS)
            later = [x for x in group if x > last_answer]
            # Of two tables side by side, each begins with its own card column.
            earlier = {h.role for x, h in group.items() if x < last_answer}
            own = {Role.CARD, Role.NUMBER, *_BESIDE} & earlier
            openers = [x for x in later if group[x].role in (Role.CATEGORY, Role.QUESTION, *own)]
            unknown = [x for x in later if not group[x].role]
            last_known = max(x for x in group if group[x].role)
            if openers := openers or [x for x in unknown if x > last_known] or unknown[-1:]:
                groups.append({x: group.pop(x) for x in later if x >= openers[0]})
        groups[-1][column] = heading
    return groups


def _make_block(headings: Headings, row: Row, above: Row) -> Block | None:
    def columns(*roles: Role | None) -> list[int]:
        return [column for column, heading in headings.items() if heading.role in roles]

    first_answer = min(columns(*_ANSWERS, Role.CORRECT), default=0)
    unknown = [column for column in reversed(columns(None)) if column < first_answer]
    if questions := sorted(columns(Role.QUESTION), key=lambda x: headings[x].rank == VAGUE):
        block = Block(questions[0], _find_title(questions[0], row, above), rivals=questions[1:])
        if headings[block.question].rank == VAGUE and block.question > first_answer:
            block.rivals += unknown
    elif (
        unknown
        and unknown[0]
        == max(x for x in headings if x < first_answer and x not in columns(*_BESIDE))
        and columns(*_ANSWERS)
    ):
        unheaded = range(unknown[0] + 1, first_answer)[:_WIDEST]
        block = Block(unknown[0], (row[unknown[0]].text, unknown[0]), [*unknown[1:], *unheaded])
    else:
        return None

    for role in Role:
        if role not in (*_ANSWERS, Role.CORRECT) and columns(role):
            block.others[role] = min(columns(role), key=lambda column: headings[column].rank)
    if len({headings[column].letter for column in columns(Role.EXPLANATION)}) > 1:
        del block.others[Role.EXPLANATION]  # feedback on each variant explains no answer
    block.wrong, block.keys = columns(Role.WRONG), columns(Role.CORRECT)
    variants = {headings[x].letter or 0: x for x in reversed(columns(Role.VARIANT))}
    if len(variants) < len(run := columns(Role.VARIANT)) == run[-1] - run[0] + 1:
        variants = dict(enumerate(run))  # `option 1, 2, 4, 4` is a slip: their order counts
    _assign_answers(block, dict(sorted(variants.items())), columns(Role.ANSWER))
    block.ticks = ({} if row else _pair_named_ticks(block, headings)) or block.ticks
    block.ticks = block.ticks or _pair_ticks(block, row, columns(None, Role.CORRECT))
    block.keys = [column for column in block.keys if column not in block.ticks.values()]
    if questions:
        return block if block.answer_columns or block.keys or len(block.others) > 1 else None
    return block if block.answer_columns and (0 in block.variants or not block.variants) else None


def _pair_named_ticks(block: Block, headings: Headings) -> dict[int, int]:
    """In --columns, `correct1` ticks the variant `a`, wherever it stands."""
    ticks = {headings[column].letter: column for column in block.keys}
    is_paired = len(ticks) > 1 and ticks.keys() == block.variants.keys()
    return {column: ticks[index] for index, column in block.variants.items() if is_paired}


def _pair_ticks(block: Block, row: Row, columns: list[int]) -> dict[int, int]:
    """`Answer 1 correct` belongs to `Answer 1`, wherever it stands, if every variant has one."""
    ticks = {}
    for variant in block.variants.values():
        name = row.get(variant, EMPTY).text
        for column in columns if name else ():
            text = row.get(column, EMPTY).text
            rest = read_heading(text[len(name) :]) if text.startswith(name) else UNKNOWN
            if rest.role is Role.CORRECT and rest.letter is None and rest.rank < REMARKED:
                ticks[variant] = column
        if variant not in ticks:
            return {}
    return ticks


def _find_title(column: int, row: Row, above: Row) -> tuple[str, int] | None:
    """What stands above the question's heading, or in it: `Art question`, `Question (Art)`."""
    text = row.get(column, EMPTY).text
    remark = re.search(r"\((.+)\)", text)
    own = remark[1] if remark else "" if read_heading(text).role else split_prefix(text)[0]
    name = next((above[x].text for x in range(column, column - 3, -1) if x in above), own)
    return (name, column) if name else None


def _assign_answers(block: Block, variants: dict[int, int], answers: list[int]) -> None:
    """A plain `Answer` heads whatever the other columns leave open."""
    if len(variants) > 1 and 0 not in variants and (block.keys or answers):
        block.wrong += variants.values()
    elif len(variants) > 1 and not block.wrong:
        block.variants = variants
    elif block.wrong:
        answers = [*answers, *variants.values()]
    elif len(answers) > 2 or (len(answers) == 2 and block.keys):
        block.variants, answers = dict(enumerate(answers)), []
    elif answers:
        block.packed, *answers = answers
    if len(block.keys) > 1 and block.keys == [column + 1 for column in block.variants.values()]:
        block.ticks, block.keys = {column - 1: column for column in block.keys}, []
    block.keys += answers
    if len(block.wrong) == 1 and not block.keys:
        block.wrong = []  # alone, it would pass for the answers to open questions
