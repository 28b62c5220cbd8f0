"""Reads a printed PDF back as someone with scissors would: where each card is, and what it says."""

import math
import re
from itertools import groupby
from typing import NamedTuple

import pdfplumber
import pypdfium2
from PIL import Image, ImageChops

MM = 25.4 / 72


class Letter(NamedTuple):
    """Millimetres from the page's top left. `heading` is the way that the text runs."""

    text: str
    x: float
    y: float
    heading: tuple[int, int]
    size: float
    font: str


class Face(NamedTuple):
    """`anchor` is where its number starts, beside the spine's foot."""

    number: int
    anchor: tuple[float, float]
    heading: tuple[int, int]
    letters: list[Letter]

    @property
    def text(self):
        return "".join(letter.text for letter in self.letters)

    @property
    def bold(self):
        runs = groupby(self.letters, lambda letter: "Bold" in letter.font)
        return ["".join(letter.text for letter in run) for is_bold, run in runs if is_bold]


def letters_on(page):
    for char in page.chars:
        a, b, _, _, x, y = char["matrix"]
        scale = math.hypot(a, b)
        heading = round(a / scale), round(-b / scale)
        size = char["height"] if heading[0] else char["width"]
        yield Letter(char["text"], x * MM, (page.height - y) * MM, heading, size, char["fontname"])


def faces_in(path):
    """Each page's faces. A face paints its spine, then its bands' text, then its number."""
    pages = []
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            faces, body = [], []
            for is_spine, run in groupby(letters_on(page), lambda letter: "Medium" in letter.font):
                letters = list(run)
                if not is_spine:
                    body = letters
                elif number := re.match(r"\d{3,4}", "".join(each.text for each in letters)):
                    faces.append(Face(int(number[0]), letters[0][1:3], body[-1].heading, body))
            pages.append(faces)
    return pages


def pictures_of(path, dpi=72):
    pdf = pypdfium2.PdfDocument(path)
    pictures = [page.render(dpi / 72).to_pil() for page in pdf]
    pdf.close()
    return pictures


def least_margin(picture, dpi=72):
    """The narrowest strip of white along the page's edges, in millimetres."""
    white = Image.new(picture.mode, picture.size, "white")
    left, top, right, bottom = ImageChops.difference(picture, white).getbbox()
    return min(left, top, picture.width - right, picture.height - bottom) * 25.4 / dpi
