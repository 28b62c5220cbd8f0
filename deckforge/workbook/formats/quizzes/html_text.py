"""The text of a piece of HTML, with its bold and italic, as quiz sites store their questions."""

import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from deckforge.workbook.formats.quizzes.languages import (
    keep_marked_language,
    list_marked_languages,
)
from deckforge.workbook.grid import Cell, Font, Run, make_plain_cell, make_rich_cell

_BLOCKS = {"br", "p", "div", "li", "tr", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MEDIA = {"img", "audio", "video", "object", "embed", "iframe", "svg", "math"}
_UNSEEN = ("script", "style")
_STYLES = {"b", "strong", "i", "em", "sup", "sub", "s", "del", "pre", *_UNSEEN}
_INLINE = {
    "a",
    "u",
    "span",
    "font",
    "code",
    "tt",
    "var",
    "small",
    "big",
    "mark",
    "center",
    "blockquote",
}
_LAYOUT = {"ul", "ol", "table", "tbody", "thead", "td", "th", "html", "body", "source", "figure"}
KNOWN_TAGS = _BLOCKS | _MEDIA | _STYLES | _INLINE | _LAYOUT
_SPACES = re.compile(r"[ \t\r\n]+")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_NO_TAG = re.compile(r"<(?![a-zA-Z/][^<>]*+>)")
_LONGEST = 100_000  # no card holds a hundredth of it, and parsing is slow
_INLINE_DATA = re.compile(r"data:[\w/+.-]{1,40};base64,[\w+/=]+")


class HtmlText(NamedTuple):
    cell: Cell
    media: tuple[str, ...] = ()  # the names of its pictures, sounds, formulas and tables


def read_html(markup: str, *, keeps_breaks: bool = False) -> HtmlText:
    if "<" not in markup and "&" not in markup:
        return HtmlText(make_plain_cell(markup if keeps_breaks else _SPACES.sub(" ", markup)))
    markup = _INLINE_DATA.sub("", markup)
    if len(markup) > _LONGEST:
        return HtmlText(make_plain_cell(markup))
    if languages := list_marked_languages(markup):  # in a table's cell, which can hold only one
        markup = keep_marked_language(markup, languages[0])
    parser = _Parser(keeps_breaks)
    # html.parser is slow on tags that never close, and asserts on a broken `<![`.
    parser.feed(_NO_TAG.sub("&lt;", _COMMENT.sub("", markup)))
    parser.close()
    return HtmlText(make_rich_cell(parser.runs), tuple(parser.media))


class _Parser(HTMLParser):
    def __init__(self, keeps_breaks: bool) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self.media: list[str] = []
        self._keeps_breaks = keeps_breaks
        self._cells = 0  # in a table's row: a card has no columns
        self._open: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in _MEDIA:
            self.media.append(values.get("src", "").rpartition("/")[2] or f"<{tag}>")
        elif tag == "tr":
            self._cells = 0
        elif tag in ("td", "th"):
            self._cells += 1
            self.media += ["<table>"] * (self._cells == 2 and "<table>" not in self.media)
        elif tag not in KNOWN_TAGS and not attrs and ":" not in tag:
            self.handle_data(self.get_starttag_text() or "")  # List<String> was never a tag
        self._open[tag] += tag in _STYLES
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        self._open[tag] -= self._open[tag] > 0
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        within = self._open
        if any(within[tag] for tag in _UNSEEN):
            return
        if not (self._keeps_breaks or within["pre"]):
            data = _SPACES.sub(" ", data)
            data = data.lstrip(" ") if self.runs and self.runs[-1][0][-1] in " \n" else data
        font = Font(
            bold=bool(within["b"] or within["strong"]),
            italic=bool(within["i"] or within["em"]),
            script="super" if within["sup"] else "sub" if within["sub"] else None,
            struck=bool(within["s"] or within["del"]),
        )
        self.runs += [(data, font)] if data else []

    def _separate(self, tag: str) -> None:
        if tag in ("td", "th"):
            self.handle_data(" ")
        elif tag in _BLOCKS and self.runs and self.runs[-1][0][-1] != "\n":
            text, font = self.runs.pop()
            self.runs.append((text.rstrip(" ") + "\n", font))
