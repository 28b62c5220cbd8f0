"""A trivia list of the Red Discord bot: YAML that maps each question to its accepted answers.

A YAML library would make False of `No` and 7 of `007`, and knows no lines.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from deckforge.model.draft import Unfit
from deckforge.workbook.formats.quizzes.items import Item, place_on_line
from deckforge.workbook.grid import Cell, make_plain_cell

_OWN = re.compile(r"(?:AUTHOR|CONFIG|DESCRIPTION):")
_ANSWER = re.compile(r"\s*- +(.+)")
_PICTURE = re.compile(r"https?://\S+")
_SAMPLE, _MOST_LINES = 20_000, 50

Block = list[tuple[int, str]]  # a question's lines, each with its number


def is_red_trivia(text: str) -> bool:
    """Lists of one length may be variants, so it takes an author, or many lone answers."""
    blocks = [[line for _number, line in block] for block in _split_blocks(text[:_SAMPLE])]
    is_signed = any(lines[0].startswith("AUTHOR:") for lines in blocks)
    ending = ":" if is_signed else ("?:", '":', "':", ".:")
    lists = [
        lines
        for lines in blocks
        if lines[0].endswith(ending) and lines[1:] and all(map(_ANSWER.fullmatch, lines[1:]))
    ]
    has_lone_answers = sum(len(lines) == 2 for lines in lists) * 3 >= len(lists)
    return len(lists) * 2 > len(blocks) and (is_signed or has_lone_answers)


def read_red_trivia(text: str) -> Iterator[Item]:
    for block in _split_blocks(text):
        if _OWN.match(block[0][1]):
            continue
        (number, question), *others = block
        answers = [(n, found[1]) for n, line in others if (found := _ANSWER.fullmatch(line))]
        is_whole = question.endswith(":") and len(answers) == len(others) < _MOST_LINES
        if not is_whole:
            question, answers = "\n".join(line for _number, line in block), []
        item = Item(place_on_line(_unquote(question.removesuffix(":")), number))
        item.accept([place_on_line(_unquote(answer), n) for n, answer in answers])
        if not is_whole:
            item.unfit = Unfit("unclear", "")
        elif addresses := _PICTURE.findall(item.text.cell.text):
            item.unfit = Unfit("needs_picture", addresses[0])
        yield item


def _split_blocks(text: str) -> Iterator[Block]:
    block: Block = []
    for number, line in enumerate(map(str.rstrip, text.splitlines()), 1):
        if line in ("", "---") or line.lstrip().startswith("#"):
            continue
        if block and line[0] not in "-: \t":
            yield block
            block = []
        block.append((number, line))
    if block:
        yield block


def _unquote(text: str) -> Cell:
    if len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1].replace("''", "'")
    elif len(text) > 1 and text[0] == text[-1] == '"':
        with suppress(ValueError):
            text = json.loads(text).encode(errors="replace").decode()
    return make_plain_cell(text)
