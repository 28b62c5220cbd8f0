"""A picture of each layout of spreadsheet. In the rows below, *stars* make a cell's text bold."""

import io
import re
from html import escape

from PIL import Image

from tests.browser import chromium

MONA, RIVER = "Who painted the Mona Lisa?", "Which river flows through Paris?"
LAYOUTS = {
    "layout-rows": (
        ["Questions"],
        "card|category|question|a|b|c",
        f"1|Art|{MONA}|Raphael|*Leonardo*|Titian",
        f"|World|{RIVER}|Loire|Rhône|*Seine*",
    ),
    "layout-cards": (
        ["Cards"],
        "card|Art|a|b|c|World|a|b|c",
        f"1|{MONA}|Raphael|*Leonardo*|Titian|{RIVER}|Loire|Rhône|*Seine*",
    ),
    "layout-sheets": (
        ["Art", "World"],
        "question|a|b|c",
        f"{MONA}|Raphael|*Leonardo*|Titian",
        "Who painted Guernica?|*Picasso*|Miró|Dalí",
    ),
    "layout-one-cell": (
        ["Questions"],
        "category|question|answers",
        f"Art|{MONA}|a) Raphael *b) Leonardo* c) Titian",
        f"World|{RIVER}|a) Loire b) Rhône *c) Seine*",
    ),
    "layout-key": (
        ["Questions"],
        "category|question|a|b|c|correct",
        f"Art|{MONA}|Raphael|Leonardo|Titian|b",
        f"World|{RIVER}|Loire|Rhône|Seine|c",
    ),
    "layout-wrong": (
        ["Questions"],
        "category|question|correct|wrong 1|wrong 2",
        f"Art|{MONA}|Leonardo|Raphael|Titian",
        f"World|{RIVER}|Seine|Loire|Rhône",
    ),
}
STYLE = """<style>
main { display: inline-block; background: #f1f3f4; font: 15px "Noto Sans", sans-serif }
table { border-collapse: collapse } td { background: #fff } th { color: #555; font-weight: 400 }
td, th { padding: 3px 10px; border: 1px solid #ccc; white-space: nowrap }
span { display: inline-block; padding: 3px 14px }
span:first-of-type { background: #fff; color: #176b3a }
</style>"""


def as_html(sheets, *rows):
    letters = "".join(f"<th>{letter}" for letter in "ABCDEFGHI"[: rows[0].count("|") + 1])
    cells = [re.sub(r"\*(.*?)\*", r"<b>\1</b>", escape(row)).replace("|", "<td>") for row in rows]
    body = "".join(f"<tr><th>{number}<td>{row}" for number, row in enumerate(cells, 1))
    tabs = "".join(f"<span>{name}</span>" for name in sheets)
    return f"{STYLE}<main><table><tr><th>{letters}{body}</table>{tabs}</main>"


def pictures():
    with chromium() as browser:
        page = browser.new_page()
        for name, layout in LAYOUTS.items():
            page.set_content(as_html(*layout))
            yield name, Image.open(io.BytesIO(page.locator("main").screenshot()))
