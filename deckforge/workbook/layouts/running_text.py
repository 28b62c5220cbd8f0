"""Reads running text: finds where each question begins, and which lines and heading are its."""

import re
from collections import Counter
from itertools import pairwise

from deckforge.model.draft import Entry
from deckforge.model.place import Place
from deckforge.model.question import DETAILS
from deckforge.model.text import format_ranges
from deckforge.workbook.grid import Cell, Sheet, join_cells
from deckforge.workbook.headings import MARKERS, Role, heading_of
from deckforge.workbook.layouts.answer_lists import give_keys, read_answer_list, read_plain_answers
from deckforge.workbook.layouts.labels import variants_start
from deckforge.workbook.layouts.passages import LETTER, Passage
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.layouts.text_lines import NO_LINE, Line, asks, lines_of
from deckforge.workbook.refusal import MAX_QUESTIONS, too_many_questions

_LONGEST_HEADING = 40
_MOST_LINES = 60  # of one question; further ones are skipped
_KEY_IN_LINE = re.compile(r"(?<=[\s?])(?=([(\[]?([^\W\d]{3,20}(?: [^\W\d]{3,20})?|[AR]) ?: *)\S)")
_ANSWER_IN_LINE = re.compile(r"(?<=\?)\s*(?:(?:[-–—=]{1,2}>?|→|\t)\s*(.+)|\((.+)\)|\[(.+)\])$")


class RunningText:
    def __init__(self, sheet: Sheet) -> None:
        self.passages: list[Passage] = []
        self.notes: list[str] = []
        self._lines = lines = lines_of(sheet)
        self._category = Entry(sheet.name or "", Place(sheet.name))
        self._open: Passage | None = None
        self._awaited: Role | None = None  # `Answer:` stood alone on its line
        self._unanswered = 0  # the first passage that no list of keys has passed yet
        self._skipped: list[Place] = []
        self._category_trails: bool | None = None

        asked = sum("?" in line.text for line in lines)
        begun = sum(line.number is not None or line.role is Role.QUESTION for line in lines)
        gaps = sum(line.after_gap for line in lines)
        self._is_numbered = begun * 2 >= max(asked, gaps if gaps * 2 < len(lines) else 0, 1)
        # `Q1` alone on its line begins a question, however many gaps the questions hold.
        named = sum(_is_number_alone(line) and line.text[0].isalpha() for line in lines)
        self._is_numbered |= named * 2 > max(asked, sum(line.is_key for line in lines), 2)
        # The numbers may be those of the variants.
        leaders = sum(
            a.number is None and a.asks and b.number == 1 and not b.asks for a, b in pairwise(lines)
        )
        self._is_numbered &= leaders < max(2, asked / 2)
        self._has_blocks = gaps > 1 and asked <= 1.5 * gaps <= 0.9 * len(lines)
        # Categories are the highest headings of which there are several. One alone may be a title.
        levels = Counter(
            line.level
            for line in lines
            if line.level is not None and line.level >= 0 and not line.asks
        )
        self._category_level = min((level for level in levels if levels[level] > 1), default=None)
        self._read()

    @property
    def has_clear_ends(self) -> bool:
        """Whether more than a question mark tells where a question begins."""
        return self._is_numbered or self._has_blocks

    def _read(self) -> None:
        index, lines = 0, self._lines
        while index < len(lines):
            if (end := self._take_answer_list(index)) == index:
                self._take(lines[index], lines[index + 1] if index + 1 < len(lines) else NO_LINE)
            index = max(end, index + 1)
        _take_answers_from_questions(self.passages)
        if self._skipped:
            rows = format_ranges((place.row or 0 for place in self._skipped), 8)
            unit = self._skipped[0].unit or "row"
            self.notes.append(f"Skipped text that belongs to no question, in {unit} {rows}.")

    def _take_answer_list(self, index: int) -> int:
        waiting = len(self.passages) - self._unanswered
        if waiting < 2:
            return index
        keys, end = read_answer_list(self._lines, index)
        if self.passages[-2].keys:  # a list may only repeat them all, and must then agree
            if len(keys) != waiting or not all(LETTER.fullmatch(k.answer.cell.text) for k in keys):
                return index
        elif not keys:
            keys, end = read_plain_answers(self._lines, index, self.passages, self._unanswered)
        if keys:
            if not give_keys(keys, self.passages[self._unanswered :]):
                self.notes.append(
                    f"The list of keys from {keys[0].answer.place} was not read: its numbers are "
                    "not those of the questions above it."
                )
            self._open, self._unanswered = None, len(self.passages)
        return end

    def _take(self, line: Line, following: Line) -> None:
        passage, awaited, self._awaited = self._open, self._awaited, None
        leads = following.letter == 0 or bool(variants_start(line.text))
        is_asked = leads or "?" in line.text or following.is_key or line.role is Role.QUESTION
        is_asked |= line.number is not None and following.is_item
        if passage and not passage.text.cell.text:
            passage.text = line.body if line.role is Role.QUESTION else line.whole
        elif line.level is not None and not is_asked and not _is_number_alone(line):
            self._open = None
            if line.level >= 0 and self._category_level in (line.level, None):
                self._head(line)
        elif line.role is Role.CATEGORY and line.body.cell.text:
            self._file(line)
        elif passage and awaited and line.number is None and not line.role:
            self._remark(passage, awaited, line.whole)
        elif passage and self._belongs(passage, line, following):
            pass
        elif self._is_heading(line, following) and not leads:
            self._head(line)
        elif self._begins(line, following, leads=leads):
            self._begin(line)
        elif not (passage and self._continues(passage, line)):
            self._skipped.append(line.place)

    def _belongs(self, passage: Passage, line: Line, following: Line) -> bool:
        """Takes a line that says what it is: a variant, a key or a remark."""
        if len(passage.lettered) + len(passage.listed) + len(passage.keys) > _MOST_LINES:
            return False
        if passage.has_variants and not passage.keys and _is_bare_key(passage, line, following):
            passage.keys.append(line.whole)
        elif line.letter is not None:
            passage.lettered.append(line)
        elif passage.lettered and not passage.keys and _lacks_dot(passage.lettered[-1], line):
            line.letter = MARKERS.index(line.text[0])
            line.cell = join_cells([Cell(f"{line.text[0]})"), line.cell.part(1)])
            passage.lettered.append(line)
        elif line.role and line.role not in (Role.QUESTION, Role.CATEGORY):
            if line.body.cell.text:
                self._remark(passage, line.role, line.body)
            elif line.role is not Role.VARIANT and following.letter != 0:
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

    def _begins(self, line: Line, following: Line, *, leads: bool) -> bool:
        passage = self._open
        is_waiting = bool(passage and passage.is_bare)
        if line.role is Role.QUESTION or (line.number is not None and self._is_numbered):
            return True
        if line.role or line.letter is not None:
            return False
        if self._is_numbered:
            return not is_waiting and (leads or (following.is_key and line.asks))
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
        return leads or line.asks or following.is_key or following.role is Role.VARIANT

    def _begin(self, line: Line) -> None:
        is_counter = line.text.isdecimal() and self._has_blocks
        text = PlacedCell(line.cell.part(len(line.text)), line.place) if is_counter else line.body
        self._open = Passage(text, self._category, line.number, line.role is Role.QUESTION)
        self.passages.append(self._open)
        if len(self.passages) > MAX_QUESTIONS:
            raise too_many_questions()

    def _continues(self, passage: Passage, line: Line) -> bool:
        """Takes the rest of the question or of its last variant, or a line that may be either."""
        if line.role or len(passage.loose) > _MOST_LINES:
            return False
        if passage.is_bare:
            if "?" in line.text and not passage.loose and "?" not in passage.text.cell.text:
                passage.extend([line.whole])
            elif self._has_blocks and line.after_gap and passage.loose:
                passage.lacks_line = True
                return False
            else:
                passage.loose.append(line.whole)
        elif passage.listed and _runs_on(line) and not passage.keys:
            cell, place = passage.listed[-1]
            if len(cell.text) > 2000:
                return False
            passage.listed[-1] = PlacedCell(join_cells([cell, line.cell]), place)
        elif passage.lettered and line.text[0].islower() and not passage.keys:
            last = passage.lettered[-1]
            if len(last.text) > 2000:
                return False
            last.cell = join_cells([last.cell, line.cell])
        else:
            return False
        return True

    def _is_heading(self, line: Line, following: Line) -> bool:
        """Not an instruction, which is a sentence, and not a remark such as `Source: a book`."""
        text, is_bold, passage = line.text, line.cell.is_bold(), self._open
        if self._category_level is not None or line.role or line.letter is not None:
            return False
        if len(text) > _LONGEST_HEADING or text.endswith((".", "!", "?")) or text.isdecimal():
            return False
        opens = following.number is not None or following.role is Role.QUESTION
        if line.number is not None:
            return is_bold and opens and not _is_number_alone(line)
        if (":" in text[:-1] and not is_bold) or (line.asks and not (opens or is_bold)):
            return False
        stands_apart = line.after_gap and self._has_blocks
        if passage and passage.is_bare and not (stands_apart and passage.loose):
            # It may be the last variant, unless the question has as many as the one before it.
            earlier = self.passages[-2].loose if len(self.passages) > 1 else None
            is_full = earlier is not None and len(passage.loose) == len(earlier)
            return is_full and opens and (is_bold or following.number == 1)
        if self._is_numbered:
            return is_bold or opens or (stands_apart and following.after_gap)
        return "?" in following.text and (stands_apart or is_bold or not passage)

    def _head(self, line: Line) -> None:
        text = line.text[line.start if line.number is not None else 0 :]
        label, name = (*re.split(r":|\s[-–—]\s", text, maxsplit=1), "")[:2]
        is_labelled = heading_of(re.sub(r"\d+", "", label)).role is Role.CATEGORY
        name = name if name.strip() and is_labelled else text
        self._category, self._open = Entry(name.strip(" :[]="), line.place), None

    def _file(self, line: Line) -> None:
        """`Category: Art` stands above its questions, or below each one's own lines."""
        if self._category_trails is None:
            is_round = any(map(str.isdigit, line.text[: line.start]))
            is_apart = (line.after_gap and self._has_blocks) or is_round
            self._category_trails = len(self.passages) == 1 and not is_apart
        if self._category_trails and self._open:
            self._open.category = line.body.entry()
        else:
            self._category, self._open = line.body.entry(), None


def _runs_on(line: Line) -> bool:
    return not line.after_gap and (line.text[0].islower() or line.text[0] == "(")


def _lacks_dot(previous: Line, line: Line) -> bool:
    """`c Lima` below `b. Quito`. An `e` may be a word."""
    letter = MARKERS.find(line.text[0])
    return line.text[1:2] == " " and 0 < letter < 4 and previous.letter == letter - 1


def _is_number_alone(line: Line) -> bool:
    return line.number is not None and line.start == len(line.text)


def _is_bare_key(passage: Passage, line: Line, following: Line) -> bool:
    """A letter, a variant's number, or a variant once more, on the line below the variants."""
    if line.role or following.letter is not None or following.role is Role.VARIANT:
        return False
    if line.letter is not None and line.letter not in [v.letter for v in passage.lettered]:
        return False
    # Directly above a question, a digit may be that question's number.
    is_last = following.after_gap or following.number is not None
    is_digit = is_last and re.fullmatch("[0-8]", line.text)
    return bool(is_digit or LETTER.fullmatch(line.text)) or passage.repeats_variant(line.text)


def _is_numbered_variant(passage: Passage, line: Line, following: Line) -> bool:
    """1, 2, 3 directly below a question, none of which asks anything."""
    if line.number != len(passage.listed) + 1 or passage.lettered or passage.keys or passage.loose:
        return False
    if not line.text[0].isdigit() or "?" in line.text or following.letter == 0:
        return False
    if passage.listed:
        return following.number != 1 or following.asks
    return following.number == 2 and "?" not in following.text


def _take_answers_from_questions(passages: list[Passage]) -> None:
    """`Who? Answer: Bo`, `Q: Who? A: Bo`; and where most end so, `Who? – Bo` and `Who? (Bo)`."""
    tails = {}
    for passage in (each for each in passages if not each.keys):
        line = passage.lettered[-1].whole if passage.lettered else passage.text
        text = line.cell.text
        if len(text) > 2000:
            continue
        for found in _KEY_IN_LINE.finditer(text):
            is_asked = passage.has_variants or "?" in text[: found.start()]
            is_named = is_asked and heading_of(found[2]).role in (Role.ANSWER, Role.CORRECT)
            if is_named or (len(found[2]) == 1 and passage.is_labelled and passage.is_bare):
                end = len(text) - (found[1][0] in "([" and text[-1] in ")]")
                passage.keys.append(line._replace(cell=line.cell.part(found.end(1), end)))
                if passage.lettered:
                    passage.lettered[-1].cell = line.cell.part(0, found.start())
                else:
                    passage.text = line._replace(cell=line.cell.part(0, found.start()))
                break
        if passage.is_bare and not passage.loose and (tail := _ANSWER_IN_LINE.search(text)):
            tails[passage] = tail
    # `(2 points)` comes again and again; answers do not.
    different = {re.sub(r"\d+(?= \w)", "", tail[0]) for tail in tails.values()}
    if len(different) * 2 > len(passages):
        for passage, tail in tails.items():
            cell, place = passage.text
            passage.keys.append(PlacedCell(cell.part(*tail.span(tail.lastindex or 0)), place))
            passage.text = PlacedCell(cell.part(0, tail.start()), place)
