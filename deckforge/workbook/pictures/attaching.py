"""Gives each question its picture: the one in its row, or else the one that its cell names."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from pathlib import Path

from deckforge.model.draft import Draft, DraftQuestion, Unfit
from deckforge.model.errors import UnreadableFileError
from deckforge.model.picture import (
    MissingPictureError,
    PictureFault,
    PictureFile,
    QuestionPicture,
    identify_picture,
)
from deckforge.model.progress import with_progress
from deckforge.model.text import fold, pluralize, quote
from deckforge.workbook.grid import EMPTY, Area, Sheet
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.header import find_header
from deckforge.workbook.layouts.heaps.attachments import is_picture_id
from deckforge.workbook.pictures.mentions import names_picture
from deckforge.workbook.pictures.named import PictureFolder, looks_like_file

_NO_PICTURE = ("", "no", "none", "n a", "na", "0", "false", "null")
_MOST_REMEMBERED = 20_000
_FEWEST_ICONS, _LARGEST_ICON = 5, 48  # copies, and pixels

# The studio reads its deck again after every edit.
_inspected: dict[Hashable, QuestionPicture] = {}


def attach_pictures(draft: Draft, sheets: Sequence[Sheet], folder: Path, *, is_bank: bool) -> None:
    files: dict[DraftQuestion, PictureFile] = {}
    for sheet in sheets:
        questions = [q for q in draft.questions if q.text.place.sheet == sheet.name and q.text.text]
        if is_bank and sheet.is_document:
            _drop_icons(sheet, len(questions), draft.notes)
        if sheet.pictures and questions:
            files |= _assign(draft, _Rows(sheet, questions))
    named = [q for q in draft.questions if "picture" in q.details and q not in files]
    give_pictures(files | _find_named(named, sheets, PictureFolder(folder), is_bank=is_bank))
    if count := sum(question.picture is not None for question in draft.questions):
        draft.notes.append(f"Found the picture of {pluralize(count, 'question')}.")


def give_pictures(files: Mapping[DraftQuestion, PictureFile]) -> None:
    """Or the reason why one cannot be used."""
    for question, file in with_progress(files.items(), "Reading pictures"):
        question.picture_file = file
        try:
            question.picture = _inspect(file).model_copy(update={"file": file})
        except UnreadableFileError as error:
            name = question.detail("picture").text
            which = f"The picture {quote(name)}" if name and name == file.label else "This picture"
            is_missing = isinstance(error, MissingPictureError)
            question.picture = None
            question.picture_fault = PictureFault(
                f"{which} cannot be used: {error}", file.place, is_missing
            )


def _inspect(file: PictureFile) -> QuestionPicture:
    from deckforge.storage.pictures import inspect_picture

    key = file.read.version, file.framing, file.label
    if picture := _inspected.get(key):
        return picture
    content = file.read()
    width, height = inspect_picture(content, file.framing)
    picture = QuestionPicture(
        id=identify_picture(content, file.framing, file.label), width=width, height=height
    )
    if file.read.version and len(_inspected) < _MOST_REMEMBERED:
        _inspected[key] = picture
    return picture


def _drop_icons(sheet: Sheet, questions: int, notes: list[str]) -> None:
    """A page that was pasted from the web has the same few tiny pictures at every question."""
    copies: dict[Hashable, list[PictureFile]] = defaultdict(list)
    for picture in sheet.pictures:
        copies[picture.read.version].append(picture)
    usual = (same for same in copies.values() if len(same) >= max(_FEWEST_ICONS, questions / 2))
    if icons := {picture for same in usual if _is_tiny(same[0]) for picture in same}:
        sheet.pictures = [picture for picture in sheet.pictures if picture not in icons]
        notes.append(f"Skipped {pluralize(len(icons), 'icon')}, such as a box before a variant.")


def _is_tiny(file: PictureFile) -> bool:
    try:
        picture = _inspect(file)
    except UnreadableFileError:
        return False
    return max(picture.width, picture.height) <= _LARGEST_ICON


def _find_named(
    questions: Sequence[DraftQuestion],
    sheets: Sequence[Sheet],
    folder: PictureFolder,
    *,
    is_bank: bool,
) -> dict[DraftQuestion, PictureFile]:
    files, faults = {}, {}
    for question in questions:
        name, place, oddity, _span = question.details["picture"]
        try:
            if oddity and not looks_like_file(name):
                raise MissingPictureError(
                    "The cell holds a formula or an error, and no picture was saved with it. Put "
                    "the picture itself in the row, or write its file's name here."
                )
            if fold(name) not in _NO_PICTURE:
                files[question] = folder.find(name, place)
        except UnreadableFileError as error:
            is_missing = isinstance(error, MissingPictureError)
            faults[question] = PictureFault(str(error), place, is_missing)
    entries = [question.details["picture"] for question in faults]
    is_about_files = files or any(e.oddity or looks_like_file(e.text) for e in entries)
    says_none = any(fold(q.details["picture"].text) in _NO_PICTURE[1:] for q in questions)
    are_names = len({entry.text for entry in entries if entry.text[3:]}) * 2 > len(entries)
    are_ids = (says_none and are_names) or all(is_picture_id(entry.text) for entry in entries)
    is_about_files = is_about_files or (is_bank and are_ids)
    rows = {sheet.name: sheet.rows.get(h.row, {}) for sheet in sheets if (h := find_header(sheet))}
    for question, fault in faults.items():
        heading = rows.get(fault.place.sheet, {}).get(fault.place.column or 0, EMPTY).text
        if heading and not is_about_files:  # `Figure` may as well head Napoleon and Cleopatra
            question.own_columns[heading] = question.details.pop("picture")
        else:
            question.picture_fault = fault
    return files


def _assign(draft: Draft, rows: "_Rows") -> dict[DraftQuestion, PictureFile]:
    files: dict[DraftQuestion, PictureFile] = {}
    found = [(picture, rows.find_owners(picture)) for picture in rows.sheet.pictures]
    loose = [picture for picture, owners in found if not owners]
    neighbours = rows.find_neighbours(loose, {q for _picture, owners in found for q in owners})
    above = 0
    for picture, owners in found:
        owners = [neighbours[picture]] if picture in neighbours else owners
        if not owners and rows.is_above_all(picture):
            above += 1
        elif not owners:
            draft.stray_pictures.append((picture.place, None))
        for question in owners:
            first = files.setdefault(question, picture)
            if first.read.version != picture.read.version or first.framing != picture.framing:
                draft.stray_pictures.append((picture.place, question))
                question.unfit = question.unfit or Unfit("needs_picture", "> 1")
    if above:
        draft.notes.append(f"Skipped {pluralize(above, 'picture')} above the questions, as a logo.")
    return files


class _Rows:
    """The rows that each of a sheet's questions takes up."""

    def __init__(self, sheet: Sheet, questions: Sequence[DraftQuestion]) -> None:
        self.sheet, self._header = sheet, find_header(sheet)
        self._starting: dict[int, list[DraftQuestion]] = defaultdict(list)
        for question in questions:
            self._starting[question.text.place.row or 0].append(question)
        self._tops = sorted(self._starting)
        self._merged_to = {area[:2]: area.bottom for area in sheet.merged}
        self._empty_areas: dict[int, list[Area]] = defaultdict(list)  # by the rows of pictures
        rows = sorted({picture.place.row or 0 for picture in sheet.pictures})
        for area in sheet.merged:
            if area.left not in sheet.rows.get(area.top, ()):
                for row in _list_between(rows, area.top, area.bottom):
                    self._empty_areas[row].append(area)

    def find_owners(self, picture: PictureFile) -> list[DraftQuestion]:
        """A picture in a cell that is merged down several questions belongs to them all."""
        row, column = picture.place.row or 0, picture.place.column or 0
        above = bisect_right(self._tops, row)
        tops = self._tops[max(above - 1, 0) : above]
        tops = [top for top in tops if row <= self._find_bottom(top)]
        for top, left, bottom, right in self._empty_areas[row]:
            if left <= column <= right:
                tops = _list_between(self._tops, top, bottom) or tops
        return [self._choose_in_row(self._starting[top], column) for top in tops]

    def find_neighbours(
        self, pictures: Sequence[PictureFile], taken: Collection[DraftQuestion]
    ) -> dict[PictureFile, DraftQuestion]:
        """In a document, pictures between questions all follow their own, or all precede them.

        The questions that speak of a picture tell which. Where they do not, nothing is guessed.
        """
        if not (self.sheet.is_document and pictures):
            return {}
        questions = [self._starting[top][0] for top in self._tops]
        free = {n: question for n, question in enumerate(questions) if question not in taken}
        asking = {n for n, question in free.items() if names_picture(question.text.text)}
        following = {each: bisect_right(self._tops, each.place.row or 0) for each in pictures}

        def weigh(step: int) -> tuple[int, int]:
            """The questions that get what they ask for, and the pictures left without one."""
            owners = [n + step for n in following.values()]
            return len(asking.intersection(owners)), -owners.count(len(questions))

        step = max((-1, 0), key=weigh)
        if weigh(-1) == weigh(0) or not (weigh(step)[0] or len(pictures) > 1):
            return {}
        owners = {picture: n + step for picture, n in following.items()}
        unserved = asking - set(owners.values())
        for picture, n in following.items():  # an exception to the habit, or a logo on top
            if owners[picture] not in asking and n - 1 - step in unserved:
                owners[picture] = n - 1 - step
            elif owners[picture] not in asking and not n:
                del owners[picture]
        return {picture: free[n] for picture, n in owners.items() if n in free}

    def is_above_all(self, picture: PictureFile) -> bool:
        """But for one that has slipped on to the heading of the pictures' column."""
        row, header = picture.place.row or 0, self._header
        if header and row >= header.row > 0:
            return row == header.row and picture.place.column not in self._map_picture_columns()
        return row < self._tops[0]

    def _find_bottom(self, top: int) -> int:
        entries = (e for q in self._starting[top] for e in (q.text, *q.variants, q.category))
        places = [(e.place.row or 0, e.place.column or 0) for e in entries]
        return max(max(row for row, _column in places), self._merged_to.get(places[0], 0))

    def _map_picture_columns(self) -> dict[int | None, int]:
        """The question's column for each."""
        blocks = self._header.blocks if self._header else []
        return {block.others.get(Role.PICTURE): block.question for block in blocks}

    def _choose_in_row(self, questions: list[DraftQuestion], column: int) -> DraftQuestion:
        """With a row per card: by the heading above it, or else the question to its left."""
        column = self._map_picture_columns().get(column, column)
        return [questions[0], *(q for q in questions if (q.text.place.column or 0) <= column)][-1]


def _list_between(rows: list[int], top: int, bottom: int) -> list[int]:
    return rows[bisect_left(rows, top) : bisect_right(rows, bottom)]
