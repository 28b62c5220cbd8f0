"""The categories of running text: its headings, marked or only likely, and `Category:` lines."""

import re
from collections import Counter

from deckforge.model.draft import Entry
from deckforge.model.place import Place
from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import Role, names_question, read_heading
from deckforge.workbook.layouts.heap_words import read_verdict
from deckforge.workbook.layouts.text.passages import Passage
from deckforge.workbook.layouts.text.text_lines import (
    LONG_ANSWER,
    Line,
    is_code,
)

_LONGEST_HEADING = 40
# Rules and emoji around a heading, for which a card's fonts have no glyphs.
_SIGNS = r"[\s\u2500-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]++"
_ORNAMENT = re.compile(f"^{_SIGNS}|{_SIGNS}$")
_DASHES = re.compile(r"^-{2,}|-{2,}$")
_NUMBERED = re.compile(r"[^\W\d]+ ([^\W\d]+) \d+")
_PAGE = re.compile(r"(?i)(?:page|p[aá]gina|seite|strana|strona|страница) \d")
_REMARK = re.compile(r"\W{0,2}(?:(?:出[处自]|来源|参考)：|.?考?答案)")
_FURTHER_FIELD = re.compile(r" [|·•] [^\W\d]+ ?: ")
_NAME = re.compile(r"[^\W\d]{2}")


class Categories:
    """Follows the text from line to line. `current` is the next question's category."""

    def __init__(
        self, sheet: Sheet, lines: list[Line], *, is_numbered: bool, has_blocks: bool
    ) -> None:
        self.current = self._no_category = Entry(sheet.name or "", Place(sheet.name))
        self._is_numbered, self._has_blocks = is_numbered, has_blocks
        self._guessed: dict[Place, Line] = {}  # headings that only their look shows
        self._trails: bool | None = None
        # Categories are the highest headings of which there are several. One alone may be a title.
        levels = Counter(
            line.level
            for line in lines
            if line.level is not None and line.level >= 0 and not line.asks
        )
        asking = Counter(line.level for line in lines if line.level is not None and line.asks)
        # Among headings that are questions, one without a question mark is a question too.
        self._asking = {level for level in levels if asking[level] > 3 * levels[level]}
        self._level = min(
            (level for level in levels.keys() - self._asking if levels[level] > 1), default=None
        )

    def take_heading(self, line: Line) -> None:
        """One that Word or Markdown marks as such."""
        numbered = _NUMBERED.fullmatch(line.text)
        if not line.text.strip("=-*_# "):
            return  # a rule within a comment
        if _PAGE.match(line.text) or (numbered and names_question(numbered[1])):
            return  # `Page 2` and `New question 70` only count
        is_name = (line.level or 0) >= 0 and line.level not in self._asking
        if is_name and self._level in (line.level, None):
            self._head(line)

    def guess_heading(self, line: Line) -> None:
        self._head(line)
        self._guessed[line.place] = line

    def take_name(self, line: Line, passage: Passage | None, count: int) -> bool:
        """`Category: Art` stands above its questions, or below each. True if it is this one's."""
        if self._trails is None:
            is_round = any(map(str.isdigit, line.text[: line.start]))
            is_apart = (line.after_gap and self._has_blocks) or is_round
            self._trails = count == 1 and not is_apart
        if self._trails and passage:
            passage.category = read_name(line)
            return True
        self.current = read_name(line)
        return False

    def is_heading(
        self,
        line: Line,
        following: Line,
        passage: Passage | None,
        earlier: Passage | None,
        *,
        after_strays: bool,
    ) -> bool:
        """Not an instruction, which is a sentence, and not a remark such as `Source: a book`."""
        text, is_bold = line.text, line.cell.is_bold()
        if self._level is not None or line.role or line.letter is not None:
            return False
        longest = _LONGEST_HEADING * (2 if is_bold and following.is_opener else 1)
        if (
            len(text) > longest
            or text.endswith((".", "!", ";", "。"))
            or "?" in text
            or "] [" in text
            or not _NAME.search(text)
            or (text.isalpha() and read_verdict(text) is not None)
        ):
            return False
        opens = following.is_opener
        if line.number is not None:
            return is_bold and opens and not line.is_number_alone
        is_remark = ":" in text[:-1] or _REMARK.match(text)
        if (is_remark and not is_bold) or (line.asks and not (opens or is_bold)):
            return False
        stands_apart = line.after_gap and self._has_blocks
        if passage and passage.is_bare and not (stands_apart and passage.loose):
            # It may be the last variant, unless the question has as many as the one before it.
            is_full = earlier is not None and len(passage.loose) == len(earlier.loose)
            return is_full and opens and (is_bold or following.number == 1)
        is_attached = passage and not passage.keys and not (line.after_gap or after_strays)
        is_short = passage and passage.lettered and len(passage.lettered[-1].text) < LONG_ANSWER
        is_attached = is_attached and not (is_short and self._guessed)
        is_inner = (following.number or 0) > 1 and not (is_bold or line.after_gap)
        if (is_inner and (is_attached or text[0].islower())) or is_code(text):
            return False  # as likely the rest of the last variant
        if self._is_numbered:
            return is_bold or opens or (stands_apart and following.after_gap)
        return "?" in following.text and (stands_apart or is_bold or not passage)

    def drop_chance_headings(self, passages: list[Passage]) -> list[Line]:
        """Headings that leave several questions above them, or head one each, are no categories."""
        headed = [p for p in passages if p.category.place in self._guessed]
        headings = {passage.category for passage in headed}
        unheaded = sum(passage.category is self._no_category for passage in passages)
        most = min(2, len(passages) / 10) if len(headings) > 1 else 0
        dropped = []
        sizes = Counter(passage.category for passage in headed).values()
        are_uneven = sum(size == 1 for size in sizes) >= max(2, len(sizes) / 3) and max(sizes) > 9
        # Alone, in small letters and far down, it is rather the answer to a line that was skipped.
        is_stray = len(headings) == 1 and all(
            each.text.islower() and (each.place.row or 0) > 3 for each in headings
        )
        if unheaded > most or len(headings) > max(len(headed) * 0.6, 2) or are_uneven or is_stray:
            for passage in headed:
                if passage.category in headings:  # the line may be this question's first
                    headings.remove(passage.category)
                    dropped.append(line := self._guessed[passage.category.place])
                    passage.above.append(line)
                passage.category = self._no_category
        return dropped

    def _head(self, line: Line) -> None:
        text = line.text[line.start if line.number is not None else 0 :]
        label, name = (*re.split(r":|\s[-–—]\s", text, maxsplit=1), "")[:2]
        is_labelled = read_heading(re.sub(r"\d+|\b[IVX]+$", "", label)).role is Role.CATEGORY
        name = name if name.strip() and is_labelled else text
        name = name.strip()[1:-1] if re.fullmatch(r"\s*\[.*\]\s*", name) else name
        self.current = Entry(
            _ORNAMENT.sub("", _DASHES.sub("", name[:300])).strip(" :=@") or name,
            line.place,
        )


def read_name(line: Line) -> Entry:
    """Of `Topic: Art | Level: Hard`, only the first field."""
    further = _FURTHER_FIELD.search(line.body.cell.text[:300])
    return line.body.part(0, further.start() if further else None).entry()
