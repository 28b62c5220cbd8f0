"""GIFT, Moodle's text format: `Question? {=right ~wrong}`. The rules are those of its importer."""

import re
from collections.abc import Iterator
from itertools import islice

from deckforge.model.draft import Entry, Unfit
from deckforge.workbook.formats.quizzes.html_text import HtmlText, read_html
from deckforge.workbook.formats.quizzes.items import (
    GAP,
    Item,
    number_with_tolerance,
    place_on_line,
    read_moodle_category,
)
from deckforge.workbook.grid import Cell, make_plain_cell
from deckforge.workbook.layouts.labels import convert_asterisks
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.refusal import (
    MAX_CELLS,
    MAX_QUESTIONS,
    explain_limit,
    explain_question_limit,
)

# While a question is taken apart, noncharacters stand for the signs that it escapes.
_HIDDEN = {sign: chr(0xFDD0 + index) for index, sign in enumerate("\\:#={}~n")}
_RESTORED = str.maketrans({code: "\n" if sign == "n" else sign for sign, code in _HIDDEN.items()})
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_COMMENT = re.compile(r"(?m)^[ \t]*//.*")
_BLOCK = re.compile(r"(?m)(?:^[ \t]*\S.*\n?)++")
_CATEGORY = re.compile(r"\s*\$CATEGORY:(.*)")
_NAME = re.compile(r"\s*::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(moodle|html|plain|markdown)\]")
_REMARK = re.compile(r"\A[ \t]*(?://.*|\[tags?:.*\])")
_WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d{1,20})?)%")
_ANSWERS = re.compile(r"\{\s*+(?:[=~#][^{}]*+|(?:T|F|TRUE|FALSE)\s*+(?:#[^{}]*+)?)\}")
_NUMERIC = re.compile(r"[-+−.,]{0,2}\d[-+−.,:\deE ]*")  # with any tolerance or range
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_SAMPLE = 200_000
_COMMENTED = "\ufdef"  # keeps a comment's line, so that it neither ends a question nor shifts one


def is_gift(text: str) -> bool:
    """Code in a quiz on programming has braces too, but not in most paragraphs, and not such."""
    sample = _hide_escapes(text[:_SAMPLE])
    blocks = [block for _line, block in islice(_split_blocks(sample), 200) if block.strip()]
    telling = sum(
        bool(_ANSWERS.search(block) or _CATEGORY.match(block))
        or (block.rstrip().endswith("}") and (block.count("{") == 1 and "\n" not in block.strip()))
        or ("{" in block and bool(_NAME.match(block)))
        for block in blocks
    )
    is_table = len(blocks) == 1 and sample.count("\n") > 2 and "," in sample.partition("\n")[0]
    # Between its questions may stand any number of descriptions.
    is_named = sum(bool(_NAME.match(block) and _ANSWERS.search(block)) for block in blocks) > 2
    return (is_named or telling * 2 >= len(blocks) > 0) and not (
        is_table and "{" not in sample.split("\n")[0]
    )


def read_gift(text: str) -> Iterator[Item]:
    if text.count("{") - text.count("\\{") > MAX_QUESTIONS:
        raise explain_question_limit()
    if sum(map(text.count, "~=\n\\")) > 2 * MAX_CELLS:
        raise explain_limit(f"{2 * MAX_CELLS:,} answers and lines")
    category: Entry | None = None
    for line, block in _split_blocks(_hide_escapes(text)):
        for start, source in _split_questions(block):
            rest = source
            while found := _CATEGORY.match(rest):
                category = read_moodle_category(_restore_escapes(found[1]), line + start)
                rest = rest[found.end() :]
            if rest.strip():
                skipped = source.count("\n", 0, len(source) - len(rest.lstrip()))
                item = _Question(rest.lstrip(), line + start + skipped).item
                item.category = category
                yield item


def _hide_escapes(text: str) -> str:
    text = _COMMENT.sub(_COMMENTED, text.replace("\r\n", "\n").replace("\r", "\n"))
    return _ESCAPE.sub(lambda escape: _HIDDEN[escape[1]], text)


def _restore_escapes(text: str) -> str:
    return text.translate(_RESTORED)


def _split_blocks(text: str) -> Iterator[tuple[int, str]]:
    """People also leave blank lines within a question: around its name and among its answers."""
    spans: list[tuple[int, int]] = []
    is_open = is_name = False
    for found in _BLOCK.finditer(text):
        block = found[0].replace(_COMMENTED, "").strip()
        if (is_open and block.startswith((*"{=~}#",))) or (is_name and not block.startswith("::")):
            spans[-1] = spans[-1][0], found.end()
        else:
            spans.append(found.span())
        is_open = block.rfind("}") < max(block.rfind("{"), 0) and not _CATEGORY.match(block)
        is_name = bool(_NAME.fullmatch(block))
    line, position = 1, 0
    for start, end in spans:
        line, position = line + text.count("\n", position, start), start
        yield line, text[start:end].replace(_COMMENTED, "")


def _split_questions(block: str) -> Iterator[tuple[int, str]]:
    """People forget the blank line between two. Each comes with the count of lines before it."""
    parts = re.split(r"(?<=\})[ \t]*\n" + ("" if block.count("{") > 1 else "(?=::)"), block)
    lines = 0
    for part in parts:
        if source := part.lstrip():
            yield lines + part.count("\n", 0, len(part) - len(source)), source
        lines += part.count("\n") + 1


class _Question:
    def __init__(self, source: str, line: int) -> None:
        self._line, self._media = line, list[str]()
        name = _NAME.match(source)
        head, brace, rest = source[name.end() if name else 0 :].partition("{")
        answers, closed, tail = rest.partition("}")
        tail = _REMARK.sub("", tail)
        self._format = found[1] if (found := _FORMAT.match(head)) else "moodle"
        if not (head + tail).strip() and name:
            head = name[1]
        has_gap = any(map(str.isalnum, tail)) or (tail.strip() and head.rstrip()[-1:].isalnum())
        self.item = Item(self._read(head + GAP + tail if has_gap else head.rstrip() + tail.strip()))
        asked = list(self._media)
        self._line += source.count("\n", 0, max(source.find("{"), 0))
        if not brace:
            self.item.unfit = Unfit("other_kind", "description")
        elif not closed or "{" in answers + tail:
            self.item.text = place_on_line(make_plain_cell(_restore_escapes(source)), line)
            self.item.unfit = Unfit("other_kind", "{…} {…}") if closed else Unfit("unclear", "{…")
        else:
            self._read_answers(answers)
        self.item.require(self._media, asked)

    def _read_answers(self, source: str) -> None:
        item = self.item
        if "####" in source:
            source, _, feedback = source.rpartition("####")
            item.details["explanation"] = place_on_line(
                self._html(feedback).cell, self._line
            ).entry()
        if not (bare := source.strip()):
            item.unfit = Unfit("other_kind", "essay")
        elif bare[0] == "#":
            numbers = self._answers(source.replace("#", "", 1).partition("~")[0])
            item.accept([_format_number(number) for number, mark in numbers if mark >= 100])
            if odd := [n.cell.text for n, _mark in numbers if not _NUMERIC.fullmatch(n.cell.text)]:
                item.unfit = Unfit("unclear", odd[0])
        elif "~" in bare:
            item.offer(self._answers(source))
        elif "=" in bare and "->" in bare:
            item.variants = [pair for pair, _mark in self._answers(source)]
            item.unfit = Unfit("other_kind", "matching")
        elif (truth := _TRUTHS.get(bare.partition("#")[0].strip())) is not None:
            item.truth = truth
        elif len(words := bare.split()) > 1 and _TRUTHS.keys() >= {*words}:
            item.unfit = Unfit("unclear", " ".join(words))
        else:
            item.accept([answer for answer, mark in self._answers(source) if mark >= 100])

    def _answers(self, source: str) -> list[tuple[PlacedCell, float]]:
        """Each with its mark in per cent."""
        answers = []
        # With an answer a line, and the right one among them, `x = 1` is one that was not escaped.
        parts = re.split(r"(?<=\n)(?=[ \t]*[=~])", source)
        starts = [part.lstrip()[:1] for part in parts]
        is_by_line = "=" in starts and "~" in starts and not re.search(r"\S[ \t]+~\S", source)
        for part in parts if is_by_line else re.split("(?=[=~])", source):
            if bare := part.strip():
                text = (bare[1:] if bare[0] in "=~" else bare).partition("#")[0]
                mark = 0.0 if bare[0] == "~" or (bare[0] != "=" and "~" in source) else 100.0
                if weight := _WEIGHT.match(text):
                    text, mark = text[weight.end() :], float(weight[1].replace(",", "."))
                answers += [(self._read(text), mark)] if text.strip() else []
            self._line += part.count("\n")
        return answers

    def _read(self, source: str) -> PlacedCell:
        cell, media = self._html(source)
        self._media += media
        return place_on_line(cell, self._line)

    def _html(self, source: str) -> HtmlText:
        own = _FORMAT.match(source)
        kind = own[1] if own else self._format
        text = _restore_escapes(" ".join(source[own.end() if own else 0 :].split()))
        if kind == "markdown":
            return HtmlText(convert_asterisks(make_plain_cell(text)))
        # Few who type GIFT know that it is HTML: a lone <p> is what their question is about.
        if kind == "html" or (kind == "moodle" and re.search(r"</\w|<br\b|<img\s", text)):
            return read_html(text, keeps_breaks=kind == "moodle")
        return HtmlText(make_plain_cell(text))


def _format_number(answer: PlacedCell) -> PlacedCell:
    """`1822:5` and `1..5`, as a judge would read them."""
    number, _, tolerance = answer.cell.text.partition(":")
    low, _, high = number.partition("..")
    if high:
        number = f"{low} … {high}" if "-" in number else f"{low}–{high}"
    return answer._replace(cell=Cell(number_with_tolerance(number.strip(), tolerance.strip())))
