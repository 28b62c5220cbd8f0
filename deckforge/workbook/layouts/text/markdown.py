"""Takes Markdown's signs out of the lines of running text, and keeps what they mean."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from deckforge.workbook.grid import Cell, cut_out, join_cells
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.text.inline_markup import choose_markup, read_markup
from deckforge.workbook.layouts.text.text_lines import (
    NO_LINE,
    REMARK,
    Line,
    asks,
    count_steps,
    find_role,
)

_HEADING = re.compile(r"(#{1,6}(?= )|#{2,6}(?=\d))(?: *+<a [^<>]{0,99}> ?</a>)? *+(?=\S)")
_HEADING_END = re.compile(r" #{2,6}$|<a [^<>]{0,99}> ?</a>$")
_FENCE = re.compile(r"`{3,}[\w+# -]{0,20}")
_SHOWS = re.compile(r"#{2,6} |(?:[-*] |\d+\. )?\*\*[^*]|\d+\\\. |<details|- \[[ x]\] |> \[!")
_LONE_BOLD = re.compile(r"^(?:\d{1,4}[.)] +)?(\*\* ?)|\*\*$")
_TABLE_RULE = re.compile(r"\|?(?: *:?-+:? *\|)++(?: *:?-+:?)?|(?::?-+:?\t)+:?-+:?")
_BAR = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br ?/?>(?![^`]{0,200}`)")
_FOLDED = re.compile(r"^</?details\b|</details>$")
_SUMMARY = re.compile(r"<summary\b[^<>]{0,80}>(.{0,500}?)</summary>")
_FOLD_TAG = re.compile(r"</?(?:details|summary|p|b|strong|em|i|div|blockquote|h\d)\b[^<>]{0,80}>")
_CALLOUT = re.compile(r"""(?:[?!]{3}\+? \w+ "?|>+ ?\[!\w+\][-+]? )([^"]{1,30})"?""")
_COMMENT = re.compile(r"<!--(.{1,200})-->")
_KEYCAPS = re.compile("(?:(?:[0-9]\ufe0f?\u20e3)+|🔟)[.)]?(?=.)")
_ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)]) +(?=\S)")
_COUNTED_ITEM = re.compile(r"[-*+] +(?:[^\W\d]{1,12} ?)?(\d{1,3})[.:)](?:\s|$)")
_NUMBERED_BOX = re.compile(r"\d[.)](?= \[[ xX]\] )")
_NAVIGATION = re.compile(  # and no key in a link, as in `[Answer: b](#)`
    r"\*{0,2}\[(?![^\]]{0,20}: ?\w\])[^\[\]]{3,60}\]\(#[^\s()]+\)\*{0,2}"
)
_TAG = re.compile(r"</?[a-z]\w*(?:\s[^<>]*)?/?>")
_TICKED = ("- [x] ", "- [X] ", "* [x] ", "* [X] ")
_LONGEST_SUMMARY = 80  # that only invites to click


def remove_markdown(lines: list[Line], indented: Container[int | None]) -> list[Line]:
    """Headings and bold count in any text. Rarer signs count only where those show Markdown."""
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        for line in lines[start : end + 1]:
            line.is_fenced, line.after_gap = True, False
    is_markdown = bool(fences) or any(_SHOWS.match(line.text) for line in lines)
    lines = [x for x in lines if not (x.is_fenced and _FENCE.fullmatch(x.text))]
    lines = [*_read_tables(_remove_navigation(lines))]
    if sum(bool(_FOLDED.search(line.text)) for line in lines) > 1:
        lines = [*_read_folds([*_join_explanations(lines)])]
    if is_markdown:
        lines = [*_read_hidden_keys(_split_at_breaks(lines))]
    typed = [line for line in lines if not line.is_fenced]
    markup = choose_markup([line.text for line in typed], is_markdown=is_markdown)
    for line in typed:
        if found := _HEADING.match(line.text):
            end = len(_HEADING_END.sub("", line.text))
            line.cell, line.level = line.cell.part(found.end(), end), len(found[1]) - 1
        line.cell = read_markup(line.cell, markup, is_markdown=is_markdown)
        if is_markdown and line.text.count("**") == 1 and (lone := _LONE_BOLD.search(line.text)):
            line.cell = cut_out(line.cell, [lone.span(lone.lastindex or 0)])
        if found := _KEYCAPS.match(line.text):
            _relabel(line, found.end(), re.sub(r"\D", "", found[0].replace("🔟", "10")) + ".")
    for line, following in pairwise(lines):
        following.is_spoiler |= line.is_spoiler and not line.text
    _read_lists([line for line in typed if line.text], indented)
    return [line for line in lines if line.text]


def _remove_navigation(lines: list[Line]) -> list[Line]:
    """A link within the page that recurs on a line of its own, as `Back to top` does."""
    links = Counter(x.text for x in lines if "](#" in x.text and _NAVIGATION.fullmatch(x.text))
    kept = []
    for line, below in pairwise([*lines, NO_LINE]):
        if links[line.text] < 3 or line.is_fenced:
            kept.append(line)
        elif below is not NO_LINE:
            below.after_gap = True
    return kept


def _relabel(line: Line, end: int, label: str) -> None:
    line.cell = join_cells([Cell(label), line.cell.part(end)])


def _split(cell: Cell, pattern: re.Pattern[str]) -> list[Cell]:
    cuts = [(0, 0), *(found.span() for found in pattern.finditer(cell.text)), (len(cell.text), 0)]
    return [cell.part(start, end) for (_, start), (end, _) in pairwise(cuts)]


def _read_tables(lines: list[Line]) -> Iterator[Line]:
    """A row gets tabs between its cells, as one from Word has."""
    rules = [not x.is_fenced and bool(_TABLE_RULE.fullmatch(x.text)) for x in lines]
    is_row = False
    for line, is_rule, is_head in zip(lines, rules, [*rules[1:], False], strict=False):
        is_row = (is_row or is_head) and "|" in line.text
        if is_row:
            cells = _split(line.cell, _BAR)
            line.cell = join_cells(cells[not cells[0].text :], "\t").part(0)
        if line.text and not is_rule:
            yield line


def _join_explanations(lines: list[Line]) -> Iterator[Line]:
    """Below a list with a ticked box, what `<details>` folds away only explains."""
    fold: list[Line] = []
    is_ticked = False
    for line in lines:
        if fold or (is_ticked and line.text.startswith("<details")):
            fold.append(line)
        else:
            is_ticked = line.text.startswith(_TICKED) or (is_ticked and line.text[1:5] == " [ ]")
            yield line
        if fold and "</details>" in line.text:
            yield from _make_explanation(fold)
            fold, is_ticked = [], False
    yield from fold


def _make_explanation(fold: list[Line]) -> list[Line]:
    """A fold that is headed `Answer` stays a key, since it may contradict the tick."""
    text = " ".join(line.text for line in fold)
    if (title := _SUMMARY.search(text)) and _names_key(_TAG.sub("", title[1]).strip() or "-"):
        return fold
    words = _TAG.sub(" ", _SUMMARY.sub("", text)).split()
    return [Line(Cell(" ".join(["Explanation:", *words])), fold[0].place)]


def _read_folds(lines: list[Line]) -> Iterator[Line]:
    """What `<details>` folds away is the answer. Its summary invites to click, or else asks."""
    titles = Counter(found[1] for line in lines if (found := _SUMMARY.search(line.text)))
    is_key = False
    for index, line in enumerate(lines):
        if line.is_fenced or not (_FOLD_TAG.match(line.text) or line.text.endswith("</details>")):
            line.is_spoiler, is_key = is_key and not line.is_fenced, is_key and line.is_fenced
            yield line
            continue
        if found := _SUMMARY.search(line.text):
            if (asked := _cut_tags(line.cell.part(0, found.start()))).text:
                yield replace(line, cell=asked)
            title, rest = _cut_tags(line.cell.part(*found.span(1))), line.cell.part(found.end())
            is_key = not (titles[found[1]] == 1 and ("?" in title.text or _ITEM.match(title.text)))
            if not is_key or ":" in title.text or len(title.text) > _LONGEST_SUMMARY:
                yield replace(line, cell=title, is_spoiler=is_key, after_gap=not is_key)
                # Below a question, several lines may be its variants.
                texts = [rest.text, *(x.text for x in lines[index + 1 : index + 4])]
                ends = [n for n, text in enumerate(texts) if "</details>" in text]
                held = [_FOLD_TAG.sub("", text) for text in texts[: ends[0] + 1]] if ends else []
                is_key = not is_key and sum(map(bool, held)) == 1
            line.cell, line.after_gap = rest, False
        line.cell = _cut_tags(line.cell)
        if line.text:
            line.is_spoiler, is_key = is_key, False
            yield line


def _cut_tags(cell: Cell) -> Cell:
    cuts = [found.span() for found in _FOLD_TAG.finditer(cell.text)]
    return cut_out(cell, cuts) if 0 < len(cuts) < 200 else cell


def _split_at_breaks(lines: list[Line]) -> list[Line]:
    """One or two lines with `<br>` in them may be about it."""
    parts = [[] if line.is_fenced else _split(line.cell, _BREAK) for line in lines]
    are_split = [sum(len(cell.text) > 3 for cell in cells) > 1 for cells in parts]
    if sum(are_split) < max(3, sum("?" in line.text for line in lines) / 3):
        return lines
    split = []
    for line, cells, is_split in zip(lines, parts, are_split, strict=True):
        line.cell = cells[0] if is_split else line.cell
        split += [line, *(Line(cell, line.place) for cell in cells[1:] if is_split)]
    return split


def _read_hidden_keys(lines: list[Line]) -> Iterator[Line]:
    """`<!-- Answer: b -->`, and the line below `??? success "Answer"`."""
    for line in lines:
        if (found := _CALLOUT.fullmatch(line.text)) and _names_key(found[1]):
            line.cell = Cell(f"{found[1]}:")
        elif found := _COMMENT.fullmatch(line.text):
            inner = line.cell.part(*found.span(1))
            is_key = (remark := REMARK.match(inner.text)) and _names_key(remark[1])
            line.cell = inner if is_key else line.cell
        yield line


def _names_key(words: str) -> bool:
    return find_role(words) in (Role.ANSWER, Role.CORRECT)


def _read_lists(lines: list[Line], indented: Container[int | None]) -> None:
    for line in lines:
        if found := _NUMBERED_BOX.match(line.text):
            _relabel(line, found.end(), "-")
    _count_ones(lines, indented)
    # A bullet says nothing before a number that counts, or above a list of its own.
    counted = [(x, int(found[1])) for x in lines if (found := _COUNTED_ITEM.match(x.text))]
    steps = count_steps(number for _line, number in counted)
    for line, _number in counted if steps >= max(5, 0.8 * len(counted)) else ():
        line.cell = line.cell.part(1)
    outer = [x for x in lines if x.text[:2] in ("- ", "* ") and x.place.row not in indented]
    parents = {
        id(line)
        for line, below in pairwise(lines)
        if below.place.row in indented and (_ITEM.match(below.text) or read_label(below.text))
    }
    asking = sum(id(line) in parents and asks(line.text) for line in outer)
    for line in outer if asking >= max(3, len(outer) / 2) else ():
        line.cell, line.after_gap = line.cell.part(1), True
    # A list of one item is the answer.
    blocks = zip(lines, lines[1:], [*lines[2:], NO_LINE], strict=False)
    lone = [b for a, b, c in blocks if a.asks and b.text[:2] in ("- ", "* ") and c.after_gap]
    for line in lone if len(lone) >= max(3, 0.8 * sum(x.asks for x in lines)) else ():
        line.cell, line.is_spoiler = line.cell.part(1), True


def _count_ones(lines: list[Line], indented: Container[int | None]) -> None:
    """Markdown shows 1, 2, 3 for a list that is typed as 1, 1, 1."""

    def is_deep(line: Line) -> bool:
        return line.place.row in indented

    inner = [list(run) for deep, run in groupby(lines, is_deep) if deep]
    for level in ([line for line in lines if not is_deep(line)], *inner):
        for is_one, run in groupby(level, lambda line: line.text.startswith("1. ")):
            items = list(run)
            is_list = is_one and len(items) > (1 if is_deep(items[0]) else 2)
            for number, line in enumerate(items if is_list else (), 1):
                _relabel(line, 2, f"{number}.")
