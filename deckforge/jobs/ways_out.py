"""What to do about a heap that was refused: name its parts, take an offer, or mark it by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deckforge.dealing.left_over import Reason, find_fault
from deckforge.jobs.steps.heap_parts import Heap, Parts, ReadingOptions
from deckforge.jobs.steps.heap_trials import choose_offers, keep_fullest, offer_mark, try_offers
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import DeckforgeError, UnreadableFileError
from deckforge.model.place import format_column
from deckforge.model.text import quote
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.reading import take_option
from deckforge.workbook.refusal import (
    EmptyFileError,
    NoKeyError,
    NoLayoutError,
    Offer,
    TooLargeError,
)

_SHOWN_PARTS = 14
_FEW = 5
_MOST = 0.6
_SIGNS_OF_MISREADING = (Reason.UNCLEAR, Reason.NO_QUESTION, Reason.FEW_VARIANTS, Reason.NO_ANSWER)
_UNCLEAR = "it does not show which parts are the question, its variants and its key."
_NO_QUESTIONS = "none of its columns seems to hold questions."
_TO_MARK = "add --to-mark, for a workbook of its questions in which to mark or mend them."


@dataclass(frozen=True)
class WaysOut:
    heap: Heap
    cause: str
    offers: Sequence[Offer]
    parts: Parts | None  # if naming them may help
    way_out: str  # what to change in the file, where that is sure to help

    def __str__(self) -> str:
        lines = [*map(str, self.offers)]
        if parts := self.parts:
            listed = " | ".join(map(" ".join, list_parts(parts, parts.example)))
            shown = f"{name_row(parts, parts.example)} has: {listed}"
            lines = [shown, *lines, _explain_naming(parts, self.offers)]
            lines.append(f"If it has no key, mark the right variants, or {_TO_MARK}")
        elif self.way_out:
            lines.append(f"{'If not: ' * bool(lines)}{self.way_out} Or {_TO_MARK}")
        elif not lines:
            lines.append(f"Or {_TO_MARK}")
        return "\n".join([self.cause, *lines])


def find_ways_out(path: Path, options: ReadingOptions, refusal: DeckforgeError) -> WaysOut | None:
    """None where the refusal says it all: the file is damaged, say, or a quiz program's own."""
    if isinstance(refusal.__cause__, TooLargeError) or not (heap := Heap(path, options)).lines:
        return None
    parts, columns = heap.parts, options.columns
    read = heap.read_leniently(columns)
    offers = [*offer_mark([[v.text for v in q.variants] for q in read], columns)]
    if parts and parts.split and _lacks_split(columns):
        offers.append(Offer("you meant these letters", f"{columns},split={parts.split}"))
    if not isinstance(refusal, UnreadableFileError):
        return _find_ways_to_cards(heap, read, offers, str(refusal))
    unclear = (
        f"Cannot deal {path}: {_UNCLEAR if not parts or parts.has_questions else _NO_QUESTIONS}"
    )
    if not isinstance(refusal, NoKeyError):
        offers = choose_offers(heap, offers, is_understood=False)
        if isinstance(refusal.__cause__, EmptyFileError) and not (offers or _asks_often(heap)):
            return None
        is_unread = isinstance(refusal.__cause__, EmptyFileError | NoLayoutError)
        is_guess = parts and not columns and is_unread
        return WaysOut(heap, unclear if is_guess else str(refusal), offers, parts, "")
    own = [_join(columns, offer) for offer in refusal.offers]
    if own and not refusal.way_out:  # only its numbers' start is open
        fullest = [trial.offer for trial in keep_fullest([*try_offers(heap, own)])]
        return WaysOut(heap, refusal.cause, fullest or own, None, "")
    spare = _count_spare_parts(read, parts)
    is_understood = spare is not None
    offers += own if is_understood or not (parts and parts.split) else []
    offers = choose_offers(heap, offers, is_understood=is_understood)
    needs_parts = any(take_option(offer.columns, "question")[0] for offer in offers)
    if not parts or not (needs_parts or not is_understood or (spare and not parts.top)):
        return WaysOut(heap, refusal.cause, offers, None, refusal.way_out)
    return WaysOut(heap, refusal.reason if is_understood or columns else unclear, offers, parts, "")


def _asks_often(heap: Heap) -> bool:
    """Then it is not empty, whatever stands under its headings."""
    rows = heap.lines.rows.values() if heap.lines else ()
    return sum("?" in cell.text for row in rows for cell in row.values()) > _FEW


def _lacks_split(columns: str | None) -> bool:
    return bool(take_option(columns, "question")[0]) and not take_option(columns, "split")[0]


def _find_ways_to_cards(
    heap: Heap, read: list[DraftQuestion], offers: list[Offer], cause: str
) -> WaysOut | None:
    """The file was read, but gave no card. That may be the reading's fault."""
    faults = [left.reason for q in read if (left := find_fault(q, min(2, len(q.variants))))]
    misread = sum(reason in _SIGNS_OF_MISREADING for reason in faults)
    parts = heap.parts
    if parts and (misread * 2 > len(read) or len(parts.rows) > 2 * len(read)):
        return WaysOut(heap, cause, choose_offers(heap, offers, is_understood=False), parts, "")
    can_be_mended = misread or Reason.SEVERAL_ANSWERS in faults
    return WaysOut(heap, cause, (), None, "") if can_be_mended else None


def list_parts(parts: Parts, number: int, limit: int = 30) -> list[tuple[str, str]]:
    """Each one's letter, and its text in quotation marks. A short text has its heading too."""
    row, headings = parts.sheet.rows[number], parts.sheet.rows.get(parts.top, {})
    longest = max(row, key=lambda column: len(row[column].text))
    shown = []
    for column, cell in list(row.items())[:_SHOWN_PARTS]:
        text = quote(cell.text, limit * (2 if column == longest else 1))
        if column in headings and len(cell.text) < 3:
            text += f" (under {quote(headings[column].text, 20)})"
        shown.append((format_column(column), text))
    return shown


def name_row(parts: Parts, number: int) -> str:
    if parts.is_rearranged:
        asked = parts.sheet.place(number, parts.guess_roles()[0])
        return f"The question at {asked._replace(sheet=None)}"
    place = parts.place(number)
    name = str(place._replace(sheet=None)).capitalize()
    is_block = parts.split and number + 1 not in parts.sheet.rows
    return f"The question at {name.lower()}" if is_block else name


def _explain_naming(parts: Parts, offers: Sequence[Offer]) -> str:
    question, variants = parts.guess_roles()
    named = dict[str, int | str](zip(MARKERS, variants * (len(variants) > 1), strict=False))
    option = parts.write_option(question, named | {"correct": "KEY"})
    return (
        f"{'Or name' if offers else 'Name'} its parts by their letters, as in --columns {option}\n"
        + (
            "where KEY is the part that gives the right variant's letter, number or text."
            if named
            else "where KEY is the part with the answer. Name any variants as a=, b= and c=."
        )
    )


def _join(columns: str | None, offer: Offer) -> Offer:
    """A second --columns would replace the first."""
    if not columns or take_option(offer.columns, "question")[0]:
        split = take_option(columns, "split")[0]
        return offer._replace(columns=offer.columns + (f",split={split}" if split else ""))
    return offer._replace(columns=f"{columns},{offer.columns}")


def _count_spare_parts(read: list[DraftQuestion], parts: Parts | None) -> int | None:
    """Those that the reader did not use. None unless it found the questions that the parts show."""
    whole = [q for q in read if not q.unfit and q.text.text and q.variants]
    if not parts or len(whole) < _MOST * max(len(read), len(parts.rows)):
        return None
    row, column = parts.rows[parts.example], parts.guess_roles()[0]
    asked = [each[column].text for each in parts.rows.values() if column in each][:20]
    pairs = ((q, text) for text in asked for q in whole[:40] if q.text.text in text)
    found = [question for question, text in pairs if len(question.text.text) * 2 > len(text)]
    if len(found) < _MOST * len(asked) or not found:
        return None
    return max(len(row) - 1 - max(len(question.variants) for question in found), 0)
