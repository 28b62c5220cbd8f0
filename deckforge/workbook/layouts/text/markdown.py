"""Takes Markdown's signs out of the lines of running text, and keeps what they mean."""

import re
from collections.abc import Iterator

from deckforge.workbook.grid import Cell, cut_out
from deckforge.workbook.layouts.labels import convert_asterisks
from deckforge.workbook.layouts.text.text_lines import Line

_HEADING = re.compile(r"(#{1,6}) +(?=\S)")
_FENCE = re.compile(r"`{3,}[\w+# -]{0,20}")
_SHOWS = re.compile(r"#{2,6} |(?:[-*] |\d+\. )?\*\*[^*]")
_FOLDED = re.compile(r"</?details\b")
# Each group is cut out.
_MARKUP = re.compile(
    r"(^(?:> ?)+|<!--.{0,500}?-->|\\$|<br ?/?>$)|(\\)[-_*<>#\[\].`$|]|(`+)[^`]{1,500}(`+)"
    r"|(?<![^\W_])(?<!_)(_)[^_\s][^_]{0,500}(?<!\s)(_)(?!\w)"
    r"|(?<![\w*])(?:\*\*)?(\*)[^*\s][^*]{0,500}(?<!\s)(\*)(?:\*\*)?(?![\w*])"
    r"|(?<![!\w\]])(\[)[^\[\]]{2,200}(\]\((?:http|[#./])[^()\s]{0,500}\))"
)
_SPOILER = re.compile(
    r"(<summary\b[^<>]{0,80}>(?:[^<>:]|</?\w{1,6}>){0,80}</summary>"
    r"|</?(?:details|summary|p|b|strong|em|i|div|blockquote)\b[^<>]{0,80}>)"
)


def remove_markdown(lines: list[Line]) -> list[Line]:
    """Headings and bold count in any text. Rarer signs count only where those show Markdown."""
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        for line in lines[start : end + 1]:
            line.is_fenced, line.after_gap = True, False
    is_markdown = bool(fences) or any(_SHOWS.match(line.text) for line in lines)
    has_spoilers = sum(bool(_FOLDED.match(line.text)) for line in lines) > 1
    return list(_clean(lines, is_markdown=is_markdown, has_spoilers=has_spoilers))


def _clean(lines: list[Line], *, is_markdown: bool, has_spoilers: bool) -> Iterator[Line]:
    is_key = False  # `<summary>Answer</summary>` has just passed
    for line in lines:
        if line.is_fenced:
            if not _FENCE.fullmatch(line.text):
                yield line
            continue
        if has_spoilers and _SPOILER.match(line.text):
            is_key |= "</summary>" in line.text
            line.cell = _cut_groups(_SPOILER, line.cell)
        if found := _HEADING.match(line.text):
            line.cell, line.level = line.cell.part(found.end()), len(found[1]) - 1
        line.cell = convert_asterisks(_cut_groups(_MARKUP, line.cell) if is_markdown else line.cell)
        if is_markdown and line.text.count("**") == 1 and "**" in (line.text[:2], line.text[-2:]):
            line.cell = line.cell.part(2) if line.text[0] == "*" else line.cell.part(0, -2)
        if line.text:
            line.is_spoiler, is_key = is_key, False
            yield line


def _cut_groups(pattern: re.Pattern[str], cell: Cell) -> Cell:
    groups = range(1, pattern.groups + 1)
    cuts = [found.span(n) for found in pattern.finditer(cell.text) for n in groups if found[n]]
    return cut_out(cell, cuts) if 0 < len(cuts) < 200 else cell
