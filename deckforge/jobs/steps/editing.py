"""Changes a deck in its own file, so that it can be undone. model/edits.py lists the changes.

revision = open_deck(request).apply(edits)
revision.changes, revision.notes, revision.arrangement
save_revision(revision)
"""

from dataclasses import replace
from functools import partial
from pathlib import Path

from deckforge.catalog.templates import list_sample_decks
from deckforge.jobs.steps.loading import DeckRequest, arrange_draft
from deckforge.model.errors import BadChoiceError, UnwritableFileError
from deckforge.model.progress import show_progress
from deckforge.storage.files import is_same_file, write_whole
from deckforge.storage.undo import replace_file, require_writable
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.editing.revision import Reader, Revision
from deckforge.workbook.editing.values import Values
from deckforge.workbook.reading import parse_draft, read_content

_NOT_TEXT = (".xlsm", ".ods", ".xls", ".json")


def open_deck(request: DeckRequest) -> Revision:
    read = partial(
        parse_draft,
        path=request.path,
        encoding=request.encoding,
        columns=request.columns,
        sheet=request.sheet,
    )
    own = replace(request, language=None) if request.wants_all else request
    reader = Reader(read, partial(arrange_draft, own), request.encoding, request.columns)
    return Revision(request.path, read_content(request.path), reader)


def _copy_as_xlsx(opened: Revision) -> Revision:
    from deckforge.workbook.editing.conversion import LOSSES, write_xlsx_copy

    notes = () if opened.kind == "csv" else (LOSSES,)
    content = write_xlsx_copy(opened.book, "Questions")
    copy = Revision(opened.path, content, opened.reader, notes=notes, is_copy=True)
    said = [[(q.card, Values.of(q)) for q in each.draft.questions] for each in (opened, copy)]
    if said[0] != said[1]:
        raise RefusedEditError(
            f"A copy of {opened.path} would lose a picture or read differently. "
            "Save it as .xlsx in its own program."
        )
    return copy


@show_progress("Reading")
def open_for(request: DeckRequest, out: Path | None) -> Revision:
    """The deck, or an xlsx copy: of an ods or xls file, or of a text file if `out` names one."""
    opened = open_deck(request)
    ending = out.suffix.lower() if out else None
    if opened.kind in ("ods", "xls") or (opened.kind == "csv" and ending == ".xlsx"):
        opened = _copy_as_xlsx(opened)
    own = request.path.suffix.lower()
    if opened.kind == "xlsx" and own != ".xlsm":
        own = ".xlsx"
    if out and ending != own and (opened.kind == "xlsx" or ending in _NOT_TEXT):
        raise BadChoiceError(f"The copy is a {own} file: call it {out.stem}{own}.")
    return opened


def require_saveable(revision: Revision, out: Path | None = None) -> None:
    target = out or revision.path
    if any(is_same_file(target, sample) for sample in list_sample_decks().values()):
        raise RefusedEditError("A sample deck stays as it is. Work on a copy of it.")
    if revision.is_copy and is_same_file(target, revision.path):
        raise RefusedEditError(f"{target} cannot be changed in place. Name an .xlsx copy.")
    require_writable(target)


@show_progress("Saving")
def save_revision(revision: Revision, out: Path | None = None, *, force: bool = False) -> None:
    """Over the deck, keeping the earlier file; or as a copy, which needs `force` to replace."""
    require_saveable(revision, out)
    out = None if out and is_same_file(out, revision.path) else out
    if out and out.is_file() and not force:  # storage would let a text file be replaced
        raise UnwritableFileError(
            f"{out} exists. Choose another name with --out, or add --force to replace it."
        )
    for name, content in revision.files.items():  # named after their content, so none is lost
        write_whole((out or revision.path).parent / name, content)
    if out:
        write_whole(out, revision.content, force=True)
    elif revision.original:
        replace_file(revision.path, revision.original.content, revision.content)
