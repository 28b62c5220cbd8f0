"""Asks a heap's author how it is to be read: by its parts, and by a few right answers."""

import re
from collections.abc import Sequence

from deckforge.cli.terminal import notify, read_line
from deckforge.jobs.steps.heap_parts import Heap, Parts
from deckforge.jobs.steps.heap_trials import Trial, list_readings
from deckforge.jobs.ways_out import WaysOut, list_parts, name_row
from deckforge.model.errors import UnreadableFileError
from deckforge.model.place import format_column, parse_column
from deckforge.model.text import quote
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.refusal import quote_columns

_FEWEST_ANSWERS = 3  # one or two agree with a wrong reading too often


def ask_for_columns(ways: WaysOut) -> tuple[str | None, bool]:
    """The --columns, and whether it gives the keys: if not, she wants to mark them by hand."""
    notify(ways.cause)
    try:
        columns, is_keyed = _ask_for_reading(ways)
        if is_keyed:
            notify(f"Next time, add: --columns {quote_columns(columns or '')}")
        if is_keyed or _confirm("Write its questions in a workbook, to mark or mend them there?"):
            return columns, is_keyed
    except EOFError:
        pass
    raise UnreadableFileError(f"Nothing was dealt. {ways.way_out}".strip())


def _ask_for_reading(ways: WaysOut) -> tuple[str | None, bool]:
    if parts := ways.parts:
        notify(f"{name_row(parts, parts.example)} has these parts:")
        _show_parts(parts, parts.example)
    for offer in ways.offers:
        result = f"If {quote(offer.answer)} is right here: is" if offer.answer else "Is"
        if _confirm(f"{result} it true that {offer.condition}?"):
            return offer.columns, True
    if not parts:
        return None, False
    question, variants = parts.guess_roles()
    columns = {column for row in parts.rows.values() for column in row}
    (question,) = _ask_for_parts("Which part is the question?", [question], columns, 1)
    variants = [column for column in variants if column != question]
    prompt = "Which are its variants, or its one answer?"
    variants = _ask_for_parts(prompt, variants, columns - {question}, len(MARKERS))
    if trial := _find_agreeing(ways.heap, parts, question, variants):
        return trial.offer.columns, True
    notify("No part of the file gives those answers.")
    return parts.name_variants(question, variants), False


def _find_agreeing(heap: Heap, parts: Parts, question: int, variants: list[int]) -> Trial | None:
    """Asks for right answers until one reading is left, which several of them bear out."""
    trials = list_readings(heap, question, variants)
    if len(variants) == 1:
        return next(iter(trials), None)
    by_row = [{q.text.place.row: q for q in trial.questions} for trial in trials]
    agreeing, answered = dict(enumerate(trials)), 0
    for number, row in parts.rows.items():
        line = parts.place(number).row
        read = {n: by_row[n][line] for n in agreeing if line in by_row[n]}
        rights = {n: q.variants[q.correct or 0].place.column for n, q in read.items()}
        if not rights or (answered >= _FEWEST_ANSWERS and len({*rights.values()}) < 2):
            continue
        notify("")
        _show_parts(parts, number, [question, *variants])
        prompt = "Which is right? (Enter if you do not know)"
        if chosen := _ask_for_parts(prompt, [], {*variants} & row.keys(), 1, may_skip=True):
            agreeing = {n: agreeing[n] for n in agreeing if rights.get(n) == chosen[0]}
            answered += 1
    is_sure = len(agreeing) == 1 and answered >= min(_FEWEST_ANSWERS, len(parts.rows))
    return next(iter(agreeing.values())) if is_sure else None


def _show_parts(parts: Parts, number: int, only: Sequence[int] = ()) -> None:
    for letter, text in list_parts(parts, number, 70):
        if not only or parse_column(letter) in only:
            notify(f"  {letter}  {text}")


def _ask_for_parts(
    prompt: str, usual: list[int], columns: set[int], most: int, *, may_skip: bool = False
) -> list[int]:
    """Letters are typed as `B C D`, `bcd` or `B-D`."""
    default = f" [{' '.join(map(format_column, usual))}]" if usual else ""
    while True:
        answer = read_line(prompt + default)
        if not answer and (usual or may_skip):
            return usual
        spans = re.findall(r"([a-z])(?: ?[-–] ?([a-z]))?", answer.lower())
        chosen = [x for a, b in spans for x in range(parse_column(a), parse_column(b or a) + 1)]
        if 0 < len(chosen) == len({*chosen} & columns) <= most:
            return chosen
        letters = " ".join(map(format_column, sorted(columns)))
        notify(f"Type {'one' if most == 1 else f'up to {most}'} of these letters: {letters}")


def _confirm(question: str) -> bool:
    """Enter alone is no."""
    return read_line(f"{question} [y/N]").lower() in ("y", "yes")
