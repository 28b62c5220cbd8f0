"""Print: the choices, each component's pages, the files, and what changed since the last print."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from pydantic import Field, ValidationError
from starlette.responses import Response

from deckforge.catalog.templates import list_template_names
from deckforge.comparing.record import list_records
from deckforge.jobs.comparing import Version, choose_record, compare_versions, read_version
from deckforge.jobs.printers import load_options, load_printers, save_printer
from deckforge.jobs.printing import (
    lacks_credits,
    lay_out,
    list_components,
    print_calibration,
    print_files,
    render_files,
)
from deckforge.jobs.reprinting import record_print, reprint_edition
from deckforge.jobs.steps.editions import choose_edition_folder
from deckforge.jobs.steps.printed_files import PrintedFile
from deckforge.layout.cards.design import NAMED_SIZES
from deckforge.layout.document import Document
from deckforge.layout.drawing import Drawing
from deckforge.model.errors import BadChoiceError, UnwritableFileError
from deckforge.model.printing import BoardPages, Duplex, Flip, Offset, Paper, Printer, PrintOptions
from deckforge.model.text import quote
from deckforge.web.studio.dropped_files import tell_origin
from deckforge.web.studio.routes.endpoints import Form, Writing, download, route
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio

SPECIFICATIONS = "specifications"  # no component: it describes all the others
_MOST_SHOWN_CHANGES = 300
_NOT_THE_PRINTERS = {"board", "gap", "thickness"}  # choices that no saved printer holds
_NO_CREDITS = (
    "These files do not hold the deck's credits. "
    "Print the rules on your own printer to go with them."
)


class Design(Form):
    """What decides a card's look. It holds for Cards too; empty text is the deck's own choice."""

    card_size: str = ""
    style: str = ""
    profile: str = ""
    variants_on_front: bool = False
    explanations: bool | None = None  # without it, as it is


class Paperwork(Form):
    """How one's own printer is used. What is not given stays as the saved printer has it."""

    printer: Annotated[str, Field(max_length=100)] | None = None
    paper: Paper | None = None
    flip: Flip | None = None
    duplex: Duplex | None = None
    reverse_backs: bool | None = None
    board: BoardPages | None = None
    gap: Annotated[float, Field(ge=0, le=20)] | None = None
    thickness: Annotated[float, Field(ge=0.05, le=2)] | None = None
    offset_right: Offset | None = None
    offset_up: Offset | None = None

    def apply(self, *, for_shop: bool = False) -> PrintOptions:
        """A shop has its own press, so no saved printer counts there."""
        usual = PrintOptions() if for_shop else load_options(self.printer)
        names = {"paper", "flip", "duplex", "reverse_backs", *_NOT_THE_PRINTERS}
        right, up = usual.back_offset
        offset = (
            right if self.offset_right is None else self.offset_right,
            up if self.offset_up is None else self.offset_up,
        )
        given = self.model_dump(include=names, exclude_none=True)
        return replace(usual, **given, back_offset=offset)


class Job(Paperwork):
    only: str = ""
    cards: str | None = None

    def options(self, snapshot: Snapshot) -> PrintOptions:
        """A deck with errors prints its cards as a draft."""
        options = self.apply(for_shop=bool(snapshot.request.profile))
        only = (self.only,) if self.only else ()
        return replace(options, only=only, cards=self.cards, draft=bool(snapshot.loaded.errors))


class Page(Job):
    page: Annotated[int, Field(ge=0)]  # counted through all of the component's documents
    version: str = ""


class Printed(Job, Writing):
    pass


class Since(Form):
    record: str = ""  # one of those listed; without it, the latest of this design

    def find(self, snapshot: Snapshot) -> Path:
        records = _list_records(snapshot)
        if not (named := [path for path in records if self.record in ("", path.name)]):
            raise BadChoiceError("There is no such print of this deck. Choose one from the list.")
        return choose_record(named, snapshot.design)


class Reprinted(Printed, Since):
    pass


def _recall(studio: Studio) -> Paperwork:
    """What the page chose last, unless it no longer makes sense."""
    with suppress(ValidationError):
        chosen = Paperwork.model_validate(studio.memory.printing)
        if not chosen.printer or chosen.printer in load_printers().printers:
            return chosen
    return Paperwork()


def choose_options(studio: Studio) -> PrintOptions:
    return _recall(studio).apply()


def list_choices(studio: Studio, _form: Form) -> object:
    snapshot = studio.snapshot
    loaded, printers, chosen = snapshot.loaded, load_printers(), _recall(studio)
    has_specifications = bool(loaded.profile and loaded.profile.specifications)
    return {
        "printer": asdict(load_options()),
        "printers": list(printers.printers),
        "chosen": asdict(chosen.apply()) | {"printer": chosen.printer or printers.usual},
        "design": {name: getattr(loaded.request, name) or "" for name in Design.model_fields},
        "card_sizes": NAMED_SIZES,
        "styles": list_template_names("styles"),
        "profiles": list_template_names("profiles"),
        "components": ["cards"] if loaded.errors else list_components(loaded),
        "has_specifications": has_specifications and not loaded.errors,
        "notes": [*loaded.design.notes, *[_NO_CREDITS] * lacks_credits(loaded)],
        "records": [path.name for path in _list_records(snapshot)],
    }


def choose(studio: Studio, form: Paperwork) -> None:
    """Choosing a printer brings back what was saved for it."""
    form.apply()  # which refuses a printer that is not saved
    earlier = _recall(studio).model_dump(include=_NOT_THE_PRINTERS if form.printer else None)
    studio.memory.remember_printing(earlier | form.model_dump(exclude_unset=True))
    studio.announce()


def redesign(studio: Studio, form: Design) -> None:
    for kind, name in (("style", form.style), ("profile", form.profile)):
        # A template may be named by its path on the command line, but never by a request.
        if name not in ("", getattr(studio.request, kind), *list_template_names(f"{kind}s")):
            raise BadChoiceError(f"There is no {kind} {quote(name)}. Choose one from the list.")
    chosen: dict[str, Any] = {name: None if value == "" else value for name, value in form}
    if form.explanations is None:
        del chosen["explanations"]
    studio.open(replace(studio.request, **chosen))


def list_documents(studio: Studio, form: Job) -> object:
    return [
        {
            "name": each.name,
            "pages": each.page_count,
            "advice": each.advice,
            "sides": each.sides[:2],
        }
        for each in _lay_out(studio.snapshot, form.options(studio.snapshot))
    ]


def draw_page(studio: Studio, form: Page) -> Drawing:
    index = form.page
    for document in _lay_out(studio.snapshot, form.options(studio.snapshot)):
        if index < document.page_count:
            return document.page(index)
        index -= document.page_count
    raise BadChoiceError(f"There is no page {form.page + 1}.")


def send_files(studio: Studio, form: Job, notes: Sequence[str] = ()) -> Response:
    snapshot = studio.snapshot
    return _pack(snapshot, _print(snapshot, form.options(snapshot)), form.only or "game", notes)


def print_and_record(studio: Studio, form: Printed) -> Response:
    snapshot = studio.require_open(form.deck)
    options = form.options(snapshot)
    _print(snapshot, options)  # what cannot be printed is not recorded
    return send_files(studio, form, _record(studio, snapshot, options))


def check_files(studio: Studio, form: Job) -> object:
    """What a shop would check, measured in the files themselves."""
    snapshot = studio.snapshot
    if not (profile := snapshot.loaded.profile):
        raise BadChoiceError("Choose a shop to check the files for.")
    return [
        {"name": file.name, "verdicts": [verdict._asdict() for verdict in file.preflight(profile)]}
        for file in _print(snapshot, form.options(snapshot))
    ]


def list_changes(studio: Studio, form: Since) -> object:
    snapshot = studio.snapshot
    return _compare(snapshot, form.find(snapshot))


def reprint(studio: Studio, form: Reprinted) -> Response:
    snapshot = studio.require_open(form.deck)
    options = replace(form.options(snapshot), only=("cards",), cards=None)
    _, _, cards, slips = reprint_edition(snapshot.read, form.find(snapshot), options)
    if not (cards or slips):
        raise BadChoiceError("No card needs reprinting.")
    return _pack(snapshot, cards + slips, "cards", _record(studio, snapshot, options))


def send_calibration(_studio: Studio, form: Paperwork) -> Response:
    options = replace(form.apply(), back_offset=(0, 0), reverse_backs=False)
    sheets = {file.name: file.content for file in print_calibration(options, "en")}
    if len(sheets) == 1:
        return download(*sheets.popitem())
    return download("calibration.zip", sheets)


def calibrate(studio: Studio, form: Paperwork) -> None:
    """Saves a printer, which may be a new one, and makes it the usual one."""
    options = asdict(form.model_copy(update={"printer": None}).apply())
    save_printer(form.printer or None, {name: options[name] for name in Printer.model_fields})
    studio.memory.remember_printing(_recall(studio).model_dump(include=_NOT_THE_PRINTERS))
    studio.announce()


def _list_records(snapshot: Snapshot) -> list[Path]:
    return list_records(choose_edition_folder(snapshot.request, snapshot.arrangement))


def _record(studio: Studio, snapshot: Snapshot, options: PrintOptions) -> list[str]:
    """In the folder that the terminal prints to. Returns why it could not be."""
    request = snapshot.request
    try:
        if tell_origin(request.path) != "sample":
            record_print(
                snapshot.loaded, options, choose_edition_folder(request, snapshot.arrangement)
            )
    except UnwritableFileError as error:
        return [f"This print is not recorded, so later changes cannot be listed. {error}"]
    studio.announce()
    return []


def _pack(
    snapshot: Snapshot, printed: list[PrintedFile], what: str, notes: Sequence[str]
) -> Response:
    """One file as it is, several as a ZIP."""
    stem = snapshot.request.path.stem
    labels = ["shop"] * bool(snapshot.request.profile) + list({f.label for f in printed if f.label})
    outputs = {
        _label(name, [file.label] if file.label else []): content
        for file in printed
        for name, content in file.outputs.items()
    }
    if len(outputs) > 1:
        return download(_label(f"{stem}-{what}.zip", labels), outputs, notes)
    ((name, content),) = printed[0].outputs.items()
    return download(_label(f"{stem}-{PurePosixPath(name).name}", labels), bytes(content), notes)


def _label(name: str, labels: Sequence[str]) -> str:
    """Downloads share one folder, so only the name tells a draft from the final file."""
    stem, _, ending = name.rpartition(".")
    return f"{'-'.join((stem, *labels))}.{ending}"


@lru_cache(maxsize=1)
def _lay_out(snapshot: Snapshot, options: PrintOptions) -> list[Document]:
    if options.only == (SPECIFICATIONS,):
        whole = lay_out(snapshot.loaded, replace(options, only=(), cards=None))
        return [document for document in whole if document.name == SPECIFICATIONS]
    return lay_out(snapshot.loaded, options)


@lru_cache(maxsize=1)
def _print(snapshot: Snapshot, options: PrintOptions) -> list[PrintedFile]:
    """Kept, so that the files that are checked are those that were downloaded."""
    loaded = snapshot.loaded
    if options.only == (SPECIFICATIONS,) and (sheets := _lay_out(snapshot, options)):
        return render_files(sheets, snapshot.setup, profile=loaded.profile)
    return print_files(loaded, options)


@lru_cache(maxsize=1)
def _compare(snapshot: Snapshot, record: Path) -> object:
    old = read_version(replace(snapshot.request, path=record))
    comparison = compare_versions(old, Version(snapshot.request, snapshot.arrangement))
    return {
        "date": old.record and old.record.date.isoformat(),
        "summary": comparison.summary,
        "verdict": comparison.verdict,
        "reprint": comparison.reprint.to_print,
        "removed": comparison.reprint.removed,
        "notes": comparison.notes[1:],  # the first names the record
        "count": len(comparison.changes),
        "changes": [
            {
                "card": change.new and change.new.card,
                "place": " · ".join(comparison.locate(change)),
                "kinds": [kind.label for kind in change.kinds],
                "lines": comparison.list_lines(change),
            }
            for change in comparison.changes[:_MOST_SHOWN_CHANGES]
        ],
    }


ROUTES = [
    route("GET", "/api/print/choices", Form, list_choices),
    route("POST", "/api/print/choices", Paperwork, choose),
    route("POST", "/api/print/design", Design, redesign),
    route("GET", "/api/print/documents", Job, list_documents),
    route("GET", "/api/print/page.svg", Page, draw_page),
    route("GET", "/api/print/files", Job, send_files),
    route("POST", "/api/print/files", Printed, print_and_record),
    route("GET", "/api/print/checks", Job, check_files),
    route("GET", "/api/print/changes", Since, list_changes),
    route("POST", "/api/print/reprint", Reprinted, reprint),
    route("GET", "/api/print/calibration", Paperwork, send_calibration),
    route("POST", "/api/print/calibration", Paperwork, calibrate),
]
