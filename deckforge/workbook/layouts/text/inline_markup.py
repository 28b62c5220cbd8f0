"""Turns `**bold**`, `==this==`, `<u>that</u>` and the like within a line into formatting.

Quizzes bend Markdown, as in `**Answer: **b`, and are often about these very signs. So a parser
would not do: a sign counts only where the text shows that it is markup.
"""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from deckforge.workbook.grid import PLAIN, SCRIPTS, Cell, Font, make_rich_cell


class Markup(NamedTuple):
    pattern: re.Pattern[str]  # its group is the text that stays, and gets the font
    font: Font = PLAIN


def _pair(pattern: str, font: Font = PLAIN) -> Markup:
    return Markup(re.compile(pattern), font)


def _tag(names: str, font: Font = PLAIN, attributes: str = "") -> Markup:
    return _pair(rf"(?i)<(?:{names}){attributes}>(.{{1,500}}?)</(?:{names})>", font)


_BOLD, _ITALIC = Font(bold=True), Font(italic=True)
_HIGHLIGHT = Font(tints=("highlighting yellow",))
# Not inside a word or a formula: 2**3**2 is a number.
_IN_ANY_TEXT = (
    _pair(
        r"(?a)(?<![\w*])\*\*(?!\*)((?!\s*\*\*).{1,2000}?)(?<!\*)(?:\*\*(?!\w)|(?<=[:.?])\*\*)(?!\*)",
        _BOLD,
    ),
)
_IN_MARKDOWN = (
    _pair(r"^(?:> ?)+(?:\[!\w+\][-+]? )?()(?!!)|(?<!\b\w[.)] )<!--.{0,500}?-->|\\$|<br ?/?>$"),
    _pair(r"(?<![\w*])\*\*\*([^*]{1,500})\*\*\*(?![\w*])", Font(bold=True, italic=True)),
    _pair(r"(?<!\w)_([^_\s][^_]{0,500})(?<!\s)_(?!\w)", _ITALIC),
    _pair(r"(?<![\w*/])\*([^*\s][^*]{0,500})(?<!\s)\*(?![\w*/])", _ITALIC),
    _pair(r"(?<![!\w\]])\[([^\[\]]{2,200})\]\((?:http|[#./])[^()\s]{0,500}\)"),
    _pair(r"(?<=[\w)])<sub>([^<>]{1,20})</sub>", Font(script=SCRIPTS["subscript"])),
    _pair(r"(?<=[\w)])<sup>([^<>]{1,20})</sup>", Font(script=SCRIPTS["superscript"])),
    _pair(r"~~(?=\S)([^~]{1,500})(?<!\s)~~", Font(struck=True)),
)
_AS_HABITS = (
    _tag("b|strong", _BOLD),
    _tag("i|em", _ITALIC),
    _tag("u|ins", Font(tints=("underlining",))),
    _tag("mark", _HIGHLIGHT, "[^<>]{0,200}"),
    _tag("span|font", Font(tints=("colour",)), " [^<>]{0,99}color[^<>]{0,99}"),
    _tag("code|kbd"),
    _pair(r"(?<![\w=])==(?=[^\s=])(.{1,500}?)(?<![\s=])==(?![\w=])", _HIGHLIGHT),
    _pair(r"(?<!\w)__(?![\s_]|[a-z_]+__|[A-H]__)([^_]{1,500})(?<!\s)__(?!\w)", _BOLD),
    _pair(r">!(.{1,500}?)!<"),
)
# After a letter, a backtick is an apostrophe.
_LITERAL = re.compile(
    r"\\([-_*<>#\[\].`$|)(+!=~]|(?<=\w.)/(?=\w\b|\d))|(?<![A-Za-z])`+([^`]{1,500})`+"
)
# LaTeX, whose backslashes are no escapes.
_FORMULA = re.compile(r"(?<![`\\])\\\((?=[^`]{0,200}?[=^_{])[^`]{1,500}?\\\)")
_ENTITY = re.compile(r"&(?:nbsp|e[mn]sp|[lg]t|amp|quot|#39);")
_SHORT_CODES = {":white_check_mark:": "✅", ":heavy_check_mark:": "✔", ":x:": "❌"}
_NAMED_SIGN = re.compile("|".join((_ENTITY.pattern, *_SHORT_CODES)))
_ANY_SIGN = re.compile(r"[*_<>`\\\[~=|&]|:[whx]")
_LONGEST = 5000
_USED = "\0"  # in the place of a sign that has been read, or that is only text


def choose_markup(texts: list[str], *, is_markdown: bool) -> list[Markup]:
    """`<b>Lima</b>` may be a variant in a quiz on HTML, unless many questions have such a line."""
    least = max(3, sum("?" in text for text in texts) / 3)
    signed = [_LITERAL.sub("", text[:_LONGEST]) for text in texts if _ANY_SIGN.search(text)]
    habits = [x for x in _AS_HABITS if sum(bool(x.pattern.search(t)) for t in signed) >= least]
    return [*habits, *_IN_ANY_TEXT, *(_IN_MARKDOWN if is_markdown else ())]


def read_markup(cell: Cell, markup: list[Markup], *, is_markdown: bool) -> Cell:
    if len(cell.text) > _LONGEST or not _ANY_SIGN.search(cell.text):
        return cell
    shown, fonts = [*cell.text], _list_fonts(cell)
    unread = [*_FORMULA.sub(lambda found: _USED * len(found[0]), cell.text)]

    def cut(found: re.Match[str]) -> range:
        """Gives the places of what stays."""
        start, end = found.span(found.lastindex) if found.lastindex else (found.end(),) * 2
        for index in (*range(found.start(), start), *range(end, found.end())):
            shown[index], unread[index] = "", _USED
        return range(start, end)

    for found in _LITERAL.finditer("".join(unread)) if is_markdown else ():
        for index in cut(found):
            unread[index] = _USED
    for found in _find_named_signs("".join(unread)) if is_markdown else ():
        cut(found)
        shown[found.start()] = _SHORT_CODES.get(found[0]) or html.unescape(found[0])
    for pattern, font in markup:
        for found in pattern.finditer("".join(unread)):
            for index in cut(found):
                fonts[index] = Font._make(a or b for a, b in zip(fonts[index], font, strict=True))
    runs = groupby(zip(shown, fonts, strict=True), lambda each: each[1])
    read = make_rich_cell(("".join(sign for sign, _font in run), font) for font, run in runs)
    return cell if "".join(shown) == cell.text else read._replace(oddity=read.oddity or cell.oddity)


def _find_named_signs(text: str) -> Iterator[re.Match[str]]:
    """With only a label beside it, `&nbsp;` is what the question is about."""
    is_alone = len(found := _ENTITY.findall(text)) == 1 and len(text) - len(found[0]) < 7
    return iter(()) if is_alone and text != found[0] else _NAMED_SIGN.finditer(text)


def _list_fonts(cell: Cell) -> list[Font]:
    fonts = [PLAIN] * len(cell.text)
    for start, end, bold, italic in cell.spans:
        fonts[start:end] = [Font(bold, italic)] * (end - start)
    for start, end, name in cell.tints:
        fonts[start:end] = [font._replace(tints=(*font.tints, name)) for font in fonts[start:end]]
    return fonts
