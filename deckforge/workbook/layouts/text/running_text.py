"""Reads running text: finds where each question begins, and which lines are its."""

import re
from itertools import pairwise

from deckforge.model.question import DETAILS
from deckforge.model.text import format_ranges, quote
from deckforge.workbook.grid import Sheet, join_cells
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.heap_words import read_verdict
from deckforge.workbook.layouts.labels import find_variants_start
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.layouts.text.answer_lists import (
    find_last_list,
    give_keys,
    give_row_of_keys,
    read_answer_list,
    read_plain_answers,
    take_row_of_keys,
)
from deckforge.workbook.layouts.text.categories import Categories, read_name
from deckforge.workbook.layouts.text.extra_lines import is_name
from deckforge.workbook.layouts.text.line_habits import read_lines
from deckforge.workbook.layouts.text.passages import LETTER, Passage, take_explanations
from deckforge.workbook.layouts.text.text_lines import (
    LONG_ANSWER,
    NO_LINE,
    REMARK,
    Line,
    asks,
    find_role,
    is_code,
    wraps,
)
from deckforge.workbook.refusal import MAX_QUESTIONS, explain_question_limit

_LETTERS = re.compile(r"[A-H](?:[, ]{0,2}[A-H]){1,5}|[a-h](?:[, ]{1,2}[a-h]){1,5}|a?b?c?d?e?")
_TYPED_NUMBER = re.compile(r"(?:Q ?)?\d{1,3}[.)]\s+")
_CUT_WORD = re.compile(r"^.{29}[\u4e00-\u9fff]\n[\u4e00-\u9fff]{1,2}。?$")  # of a full line
_JUDGED_FIRST = re.compile(r"[aA][.)] ?([^\W\d]+)(?:[.,:;]|$)")
_SORTING = (Role.CATEGORY, Role.DIFFICULTY)
_MOST_LINES = 60  # of one question; further ones are skipped


class RunningText:
    def __init__(self, sheet: Sheet) -> None:
        self.passages: list[Passage] = []
        self.notes: list[str] = []
        lines, self.skipped = read_lines(sheet)
        self._lines, row = lines, take_row_of_keys(lines)
        self._open: Passage | None = None
        self._awaited: Role | None = None  # `Answer:` stood alone on its line
        self._unanswered = 0  # the first passage that no list of keys has passed yet
        self._list_end = 0  # a list that was no list of keys is not tried again from its next line
        self._strays: list[Line] = []  # since the last line that found its place
        self._explained: Line | None = None  # the last line of an explanation
        self._is_above_list = False  # only plain lines stand between this one and an a)

        asked = sum("?" in line.text for line in lines)
        begun = sum(line.is_opener for line in lines[: find_last_list(lines)])
        gaps = sum(line.after_gap for line in lines)
        answered = max(sum(line.letter == 0 for line in lines), sum(line.is_key for line in lines))
        # Lists and keys count the questions best. For want of them, question marks and gaps do.
        blocks = gaps if gaps * 2 < len(lines) and answered * 4 < asked else 0
        self._is_numbered = begun * 2 >= max(min(asked, answered * 2) or asked, answered, blocks, 1)
        # The numbers may be those of the variants.
        leaders = sum(
            a.number is None and a.asks and b.number == 1 and not b.asks for a, b in pairwise(lines)
        )
        self._is_numbered &= leaders < max(2, asked / 2)
        self._has_blocks = gaps > 1 and asked <= 1.5 * gaps <= 0.9 * len(lines)
        self._categories = Categories(
            sheet, lines, is_numbered=self._is_numbered, has_blocks=self._has_blocks
        )
        self._read()
        take_explanations(self.passages)
        if row and not give_row_of_keys(row, self.passages):
            self.notes.append(
                f"The list of keys in {row[0].place} was not read: its {len(row)} keys do not fit "
                f"the {len(self.passages)} questions."
            )

    @property
    def has_clear_ends(self) -> bool:
        """Whether more than a question mark tells where a question begins."""
        return self._is_numbered or self._has_blocks

    @property
    def has_indexes(self) -> bool:
        return any("index" in x.text[: x.start].lower() for x in self._lines[:200] if x.is_key)

    def _read(self) -> None:
        index, lines = 0, self._lines
        marked = [n for n, line in enumerate(lines) if not line.is_plain]
        above_lists = {
            n
            for start, end in pairwise([-1, *marked])
            if lines[end].letter == 0
            for n in range(max(start, end - _MOST_LINES) + 1, end)
        }
        while index < len(lines):
            # Below a highlighted variant, a gap ends the question, whatever list may follow.
            is_ended = lines[index].after_gap and self._open and self._open.has_tinted_line
            self._is_above_list = index in above_lists and not is_ended
            if (end := self._take_answer_list(index)) == index:
                self._take(lines[index], lines[index + 1] if index + 1 < len(lines) else NO_LINE)
            index = max(end, index + 1)
        self._close()
        self.skipped += self._categories.drop_chance_headings(self.passages)

    def _close(self) -> None:
        if self._open:
            self._open.below = self._strays
        self._open, self._strays = None, []
        self._awaited = self._explained = None

    def _take_answer_list(self, index: int) -> int:
        waiting = len(self.passages) - self._unanswered
        if waiting < 2 or index < self._list_end:
            return index
        keys, end = read_answer_list(self._lines, index)
        self._list_end = end
        if self.passages[-2].keys:  # a list may only repeat them all, and must then agree
            if len(keys) != waiting or not all(LETTER.fullmatch(k.answer.cell.text) for k in keys):
                return index
        elif not keys:
            keys, end = read_plain_answers(self._lines, index, self.passages, self._unanswered)
        if keys:
            if not give_keys(keys, self.passages[self._unanswered :]):
                if keys[0].number == (self.passages[-1].number or -1) + 1:
                    return index  # further questions
                self.notes.append(
                    f"The list of keys from {keys[0].answer.place} was not read: its numbers are "
                    "not those of the questions above it."
                )
            self._close()
            self._unanswered = len(self.passages)
        return end

    def _take(self, line: Line, following: Line) -> None:
        passage = self._open
        leads = following.letter == 0 or bool(find_variants_start(line.text))
        is_apart = line.after_gap or not following.body.cell.text  # `Options:` on its own
        leads |= is_apart and not line.role and following.role is Role.VARIANT
        is_asked = leads or "?" in line.text or following.is_key or line.role is Role.QUESTION
        is_asked |= line.number is not None and (following.is_item or following.is_fenced)
        is_asked |= line.number is not None and line.text.endswith(".")  # a sentence heads nothing
        if passage and self._goes_on(passage, line, leads=leads):
            pass
        elif line.level is not None and not (is_asked or line.is_key or line.is_number_alone):
            self._close()
            self._categories.take_heading(line)
        elif line.role is Role.CATEGORY and line.body.cell.text:
            if not self._categories.take_name(line, passage, len(self.passages)):
                self._close()
        elif passage and not line.is_fenced and self._belongs(passage, line, following):
            passage.interrupt(self._strays, line)
            self._strays, self._explained = [], line if line.role is Role.EXPLANATION else None
        elif not line.is_fenced and self._is_heading(line, following) and not leads:
            self._categories.guess_heading(line)
            self._close()
        elif not line.is_fenced and self._begins(line, following, leads=leads):
            self._begin(line)
        elif not (passage and self._continues(passage, line)):
            self._skip(line)

    def _goes_on(self, passage: Passage, line: Line, *, leads: bool) -> bool:
        """Takes the text that a number, `Answer:` or half an explanation has left to this line."""
        awaited, explained = self._awaited, self._explained
        self._awaited = self._explained = None
        is_empty = not passage.text.cell.text
        if is_empty and line.role is Role.CATEGORY and line.body.cell.text:
            passage.category = read_name(line)
        elif is_empty and line.role and line.role in DETAILS and line.body.cell.text:
            self._remark(passage, line.role, line.body)
        elif is_empty and line.letter is None and not line.is_key:
            passage.text = line.body if line.role is Role.QUESTION else line.whole
            passage.has_code = line.is_fenced
        elif awaited and not (line.is_opener or line.role or line.level is not None):
            self._remark(passage, awaited, line.whole)
            self._explained = line if awaited is Role.EXPLANATION else None
        elif explained and line.is_plain and wraps(explained.text, line) and not leads:
            above = passage.details["explanation"]
            passage.details["explanation"] = above._replace(text=f"{above.text} {line.text}")
            self._explained = line if len(above.text) < 2000 else None
        else:
            return False
        return True

    def _skip(self, line: Line) -> None:
        self._strays.append(line)
        self.skipped.append(line)

    def _belongs(self, passage: Passage, line: Line, following: Line) -> bool:
        """Takes a line that says what it is: a variant, a key or a remark."""
        if len(passage.lettered) + len(passage.listed) + len(passage.keys) > _MOST_LINES:
            return False
        if passage.has_variants and not passage.keys and _is_bare_key(passage, line, following):
            passage.keys.append(line.whole)
        elif line.letter is not None:
            if passage.keys and passage.lettered:
                # An explanation may go through the variants once more.
                passage.lacks_line |= _follows(passage.lettered[-1], line) and not line.after_gap
                passage.lacks_line |= _goes_through_variants(passage, line)
                return False
            passage.lettered.append(line)
        elif line.role and line.role not in (Role.QUESTION, Role.CATEGORY):
            is_closed = passage.lettered or (passage.keys and passage.has_variants)
            is_closed = is_closed or (passage.listed and "explanation" in passage.details)
            if is_closed and line.role is Role.VARIANT:
                return False  # a list that explains
            if line.body.cell.text:
                self._remark(passage, line.role, line.body)
            elif line.role is not Role.VARIANT and (following.letter != 0 or passage.lettered):
                self._awaited = line.role
        elif _is_numbered_variant(passage, line, following):
            passage.listed.append(line.body)
        else:
            return False
        return True

    @staticmethod
    def _remark(passage: Passage, role: Role, rest: PlacedCell) -> None:
        if role in DETAILS:
            passage.details[role.value] = rest.entry()
        else:
            lists = {Role.VARIANT: passage.listed, Role.WRONG: passage.wrong}
            lists.get(role, passage.keys).append(rest)
            passage.has_bullets |= role is Role.VARIANT and not rest.cell.text.startswith("1")

    def _begins(self, line: Line, following: Line, *, leads: bool) -> bool:
        passage = self._open
        is_waiting = bool(passage and passage.is_bare)
        is_counted = self._is_numbered or (
            leads and not (passage and passage.is_opened and is_waiting)
        )
        if line.role is Role.QUESTION or (line.number is not None and is_counted):
            return True
        if line.role or line.letter is not None:
            return False
        if self._is_above_list and passage and is_waiting and asks(passage.text.cell.text):
            return "?" in line.text and not (passage.is_opened or passage.has_code)
        if self._is_above_list and not is_waiting and line.asks and not is_code(line.text):
            return True
        if self._is_numbered:
            return not is_waiting and (leads or (following.is_key and line.asks))
        return self._begins_unnumbered(line, following, leads=leads)

    def _begins_unnumbered(self, line: Line, following: Line, *, leads: bool) -> bool:
        passage = self._open
        is_waiting = bool(passage and passage.is_bare)
        if self._has_blocks and line.after_gap:
            lacks_lines = passage and is_waiting and not passage.loose
            if passage and lacks_lines and asks(passage.text.cell.text) and not line.asks:
                return False
            return leads or line.asks or not following.after_gap
        if is_waiting:
            assert passage
            is_whole = passage.loose or asks(passage.text.cell.text)
            return not self._has_blocks and bool(is_whole) and line.asks
        if passage and passage.listed and not passage.keys and _runs_on(line):
            return leads or "?" in line.text
        if passage and passage.lettered and not passage.keys:
            return leads or "?" in line.text or (line.asks and not following.is_key)
        return leads or line.asks or following.is_key or following.role is Role.VARIANT

    def _begin(self, line: Line) -> None:
        is_counter = line.text.isdecimal() and self._has_blocks
        text = PlacedCell(line.cell.part(len(line.text)), line.place) if is_counter else line.body
        again = _TYPED_NUMBER.match(text.cell.text) if line.place.unit == "paragraph" else None
        if (word := REMARK.match(text.cell.text)) and find_role(word[1]) is Role.QUESTION:
            again = word
        if again and line.number is not None:  # a number typed after Word's own, or `Question:`
            text = text._replace(cell=text.cell.part(again.end()))
        above = self._strays
        self._close()
        self._open = Passage(
            text, self._categories.current, line.number, line.role is Role.QUESTION
        )
        self._open.above, self._open.after_gap = above, line.after_gap
        self.passages.append(self._open)
        if len(self.passages) > MAX_QUESTIONS:
            raise explain_question_limit()

    def _continues(self, passage: Passage, line: Line) -> bool:
        """Takes the rest of the question or of its last variant, or a line that may be either."""
        is_full = len(passage.loose) > _MOST_LINES or len(passage.text.cell.text) > 5000
        if line.role or is_full or self._strays:
            return False
        if passage.is_bare:
            passage.has_code |= line.is_fenced or is_code(line.text)
            is_asked = "?" in line.text and "?" not in passage.text.cell.text
            if line.is_fenced or (is_asked and not (passage.loose or passage.has_code)):
                passage.extend([*passage.loose, line.whole])
                passage.loose = []
            elif self._has_blocks and line.after_gap and passage.loose and not self._is_above_list:
                passage.lacks_line = True
                return False
            else:
                passage.loose.append(line.whole)
        elif passage.keys:
            answer = passage.keys[-1].cell.text
            goes_on = LONG_ANSWER <= len(answer) < 2000 and not line.after_gap
            if passage.has_variants or not answer[1:] or not (goes_on or wraps(answer, line)):
                return False
            passage.keys[-1] = _join(passage.keys[-1], line)
        elif passage.listed and _runs_on(line) and not line.is_fenced:
            passage.listed[-1] = _join(passage.listed[-1], line)
        elif passage.lettered and _is_rest_of(passage.lettered[-1], line):
            passage.lettered[-1].cell = _join(passage.lettered[-1].whole, line).cell
        else:
            return False
        return True

    def _is_heading(self, line: Line, following: Line) -> bool:
        passage = self._open
        if self._is_above_list and (line.asks or (passage and passage.is_bare)):
            return False
        if not self.passages and self._is_title(line, following):
            return True
        earlier = self.passages[-2] if len(self.passages) > 1 else None
        return self._categories.is_heading(
            line, following, passage, earlier, after_strays=bool(self._strays)
        )

    def _is_title(self, line: Line, following: Line) -> bool:
        """A name above the first question, which need not have a question mark."""
        marked = next((each for each in self._lines[:_MOST_LINES] if not each.is_plain), NO_LINE)
        is_above_question = self._is_above_list or following.role in _SORTING
        is_above_question |= following.is_plain and marked.role is Role.VARIANT
        return is_above_question and is_name(line, following) and not line.asks


def describe_skipped(skipped: list[Line]) -> list[str]:
    """Word shows no numbers beside its paragraphs, so the first words are quoted too."""
    if not (lines := sorted(skipped, key=lambda line: line.place.row or 0)):
        return []
    rows = format_ranges((line.place.row or 0 for line in lines), 8)
    texts = [quote(text, 30) for text in [*dict.fromkeys(line.text for line in lines)][:4]]
    shown = ", ".join(texts[:3]) + " …" * (len(texts) > 3)
    unit = lines[0].place.unit or "row"
    return [f"Skipped text that belongs to no question, in {unit} {rows}: {shown}."]


def _runs_on(line: Line) -> bool:
    return not line.after_gap and (line.text[0].islower() or line.text[0] == "(")


def _is_rest_of(variant: Line, line: Line) -> bool:
    is_label_alone = len(variant.text) < 4 and not variant.text[-1].isalnum()
    is_marked_alone = line.cell.tints and not variant.cell.tints  # a variant that lacks its label
    is_cut = _CUT_WORD.search(f"{variant.text[-30:]}\n{line.text}") and not line.after_gap
    return is_label_alone or (bool(is_cut or wraps(variant.text, line)) and not is_marked_alone)


def _follows(variant: Line, line: Line) -> bool:
    return (variant.letter or 0) < (line.letter or 0)


def _goes_through_variants(passage: Passage, line: Line) -> bool:
    """`Answer: a) False`, and then `b) True`: the first label is no key."""
    found = _JUDGED_FIRST.match(passage.keys[-1].cell.text)
    is_judged = found and read_verdict(found[1]) is not None and line.letter == 1
    return bool(is_judged) and not passage.repeats_variant(passage.keys[-1].cell.text)


def _join(part: PlacedCell, line: Line) -> PlacedCell:
    return part._replace(cell=join_cells([part.cell, line.cell]))


def _is_bare_key(passage: Passage, line: Line, following: Line) -> bool:
    """A letter, a variant's number, or a variant once more, on the line below the variants."""
    if line.role or following.letter is not None or following.role is Role.VARIANT:
        return False
    if passage.repeats_variant(line.text):
        return True
    if line.letter is not None and line.letter not in [v.letter for v in passage.lettered]:
        return False
    # Directly above a question, a digit may be that question's number.
    is_last = following.after_gap or following.number is not None
    is_digit = is_last and re.fullmatch("[0-8]", line.text)
    return bool(is_digit or LETTER.fullmatch(line.text) or _LETTERS.fullmatch(line.text))


def _is_numbered_variant(passage: Passage, line: Line, following: Line) -> bool:
    """1, 2, 3 directly below a question, none of which asks anything."""
    if line.number != len(passage.listed) + 1 or passage.lettered or passage.keys or passage.loose:
        return False
    if (
        passage.has_bullets
        or not line.text[0].isdigit()
        or "?" in line.text
        or following.letter == 0
    ):
        return False
    if passage.listed:
        is_next = line.number == (passage.number or 0) + 1 and following.is_item
        return not is_next and (following.number != 1 or following.asks)
    return following.number == 2 and "?" not in following.text
