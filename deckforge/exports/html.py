"""The whole game as one page, from the files of web/player/; and that page as a SCORM package."""

import io
import json
import re
import zipfile
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import uharfbuzz

from deckforge.catalog.numbers import list_number_words
from deckforge.exports.deck_json import write_json
from deckforge.exports.player_data import PLAYER, describe_setup, encode_svg
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.look import Look
from deckforge.model.deck import Deck, list_pictures
from deckforge.model.game import ARTWORK
from deckforge.model.text import make_printable
from deckforge.typeset.fonts import Weight, locate_bundled_family

_PICTURE_PIXELS = (1000, 750)  # fills a projector's question, and keeps a page fit for mail
_WEIGHTS = {Weight.REGULAR: 400, Weight.BOLD: 700}
_TYPED = "".join(map(chr, range(0x20, 0x180))) + "ȘșȚț“”„’–…"  # for names, beside the deck's own
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def write_html(editions: Sequence[tuple[Deck, Look]]) -> bytes:
    """The editions are one deck in several languages. The page opens in the first."""
    deck, look = editions[0]
    described = [describe_edition(*edition) for edition in editions]
    setup, words = described[0]["setup"], look.words("studio")
    data = {
        "id": sha256(write_json(deck, with_pictures=False)).hexdigest()[:16],
        "editions": described,
        "pictures": _encode_pictures([deck for deck, _look in editions]),
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    advice = (words(f"no_scripts_{device}") for device in ("computer", "android", "apple"))
    page = Template(_read("page/page.html")).substitute(
        language=escape(deck.language),
        title=escape(deck.title),
        ground=look.ground,
        logo=setup["logo"],
        no_scripts=escape(words("no_scripts")),
        advice="".join(f"<li>{escape(line)}</li>" for line in advice),
        styles=_embed_fonts(text) + _read("player.css") + _read("page/page.css"),
        data=text.replace("<", "\\u003c"),  # no text can then end the element
        script=_join_modules("page/main.js"),
    )
    return page.encode()


def describe_edition(deck: Deck, look: Look) -> dict[str, Any]:
    board = encode_svg(draw_whole_board(look)) if deck.game.has_board else ""
    content = json.loads(write_json(deck, with_pictures=False))
    # Whole files, such as the box's cover. The setup has what the page shows of them.
    content["game"] = {k: v for k, v in content["game"].items() if k not in ARTWORK}
    setup = describe_setup(look, board, deck.cards)
    return {"deck": content, "setup": setup, "number_words": list_number_words()}


def write_scorm(editions: Sequence[tuple[Deck, Look]]) -> bytes:
    """SCORM 1.2. The page itself finds the course's API, and reports to it."""
    title = escape(re.sub("[\ufffe\uffff]", "", make_printable(editions[0][0].title)))
    files = {
        "imsmanifest.xml": Template(_read("page/imsmanifest.xml")).substitute(title=title).encode(),
        "index.html": write_html(editions),
    }
    with zipfile.ZipFile(package := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that the same deck gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return package.getvalue()


def _read(name: str) -> str:
    return (PLAYER / name).read_text("utf-8")


def _encode_pictures(decks: list[Deck]) -> dict[str, str]:
    pictures = {id_: picture for deck in decks for id_, picture in list_pictures(deck).items()}
    if not pictures:
        return {}
    from deckforge.storage.pictures import encode_data_address, map_pictures, read_picture

    contents = map_pictures(lambda each: read_picture(each, _PICTURE_PIXELS), pictures.values())
    return dict(zip(pictures, map(encode_data_address, contents), strict=True))


def _embed_fonts(text: str) -> str:
    """Only the letters in use. The browser's own fonts supply any others."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, {*text, *text.upper(), *_TYPED}))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    wanted.name_id_set.update((13, 14))  # the licence
    rules = []
    for weight, number in _WEIGHTS.items():
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(locate_bundled_family()[weight])))
        address = "data:font/ttf;base64," + b64encode(wanted.subset(face).blob.data).decode()
        rules.append(f"@font-face{{font-family:Fira;font-weight:{number};src:url({address})}}\n")
    return "".join(rules)


def _join_modules(entry: str) -> str:
    """One plain script, since a page from a file cannot import and users have no bundler.

    Each module becomes a function. ESLint holds the modules to the two forms that this knows.
    """
    joined: dict[str, str] = {}

    def add(path: Path) -> str:
        name = path.relative_to(PLAYER.resolve()).as_posix()
        if name not in joined:
            source = _IMPORT.sub(
                lambda found: f"const {found[1]} = {add((path.parent / found[2]).resolve())};",
                _read(name),
            )
            exported = ", ".join(name for _start, name in _EXPORT.findall(source))
            joined[name] = _EXPORT.sub(r"\1", source) + f"return {{ {exported} }};"
        return f'modules["{name}"]'

    add((PLAYER / entry).resolve())
    parts = (f'modules["{name}"] = (() => {{\n{source}\n}})();' for name, source in joined.items())
    return "\n".join(['"use strict";', "const modules = {};", *parts])
