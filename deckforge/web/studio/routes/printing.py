"""Print: the choices, each component's pages, and the files."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import Field
from starlette.responses import Response

from deckforge.catalog.templates import template_names
from deckforge.jobs.printers import saved_options
from deckforge.jobs.printing import components_of, lay_out, print_files
from deckforge.layout.cards.design import NAMED_SIZES
from deckforge.layout.document import Document
from deckforge.layout.drawing import Drawing
from deckforge.model.errors import BadChoiceError
from deckforge.model.printing import BoardPages, Duplex, Flip, Paper, PrintOptions
from deckforge.model.text import quoted
from deckforge.web.studio.routes.endpoints import Form, download, route
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio


class Design(Form):
    """What decides a card's look. It holds for Cards too; empty text is the deck's own choice."""

    card_size: str = ""
    style: str = ""
    profile: str = ""
    variants_on_front: bool = False


class Job(Form):
    """What is not given stays as the saved printer has it."""

    only: str = ""
    paper: Paper | None = None
    flip: Flip | None = None
    duplex: Duplex | None = None
    board: BoardPages | None = None
    cards: str | None = None

    def options(self, snapshot: Snapshot) -> PrintOptions:
        """A deck with errors prints its cards as a draft."""
        given = self.model_dump(include=set(Job.model_fields) - {"only"}, exclude_none=True)
        only = (self.only,) if self.only else ()
        return replace(saved_options(), **given, only=only, draft=bool(snapshot.loaded.errors))


class Page(Job):
    page: Annotated[int, Field(ge=0)]  # counted through all of the component's documents
    version: str = ""


def choices(studio: Studio, _form: Form) -> object:
    loaded = studio.snapshot.loaded
    return {
        "printer": asdict(saved_options()),
        "design": {name: getattr(loaded.request, name) or "" for name in Design.model_fields},
        "card_sizes": NAMED_SIZES,
        "styles": template_names("styles"),
        "profiles": template_names("profiles"),
        "components": ["cards"] if loaded.errors else components_of(loaded),
    }


def redesign(studio: Studio, form: Design) -> None:
    for kind, name in (("style", form.style), ("profile", form.profile)):
        # A template may be named by its path on the command line, but never by a request.
        if name not in ("", getattr(studio.request, kind), *template_names(f"{kind}s")):
            raise BadChoiceError(f"There is no {kind} {quoted(name)}. Choose one from the list.")
    chosen: dict[str, Any] = {name: None if value == "" else value for name, value in form}
    studio.open(replace(studio.request, **chosen))


def documents(studio: Studio, form: Job) -> object:
    return [
        {"name": each.name, "pages": each.page_count, "advice": each.advice}
        for each in _laid_out(studio.snapshot, form.options(studio.snapshot))
    ]


def page(studio: Studio, form: Page) -> Drawing:
    index = form.page
    for document in _laid_out(studio.snapshot, form.options(studio.snapshot)):
        if index < document.page_count:
            return document.page(index)
        index -= document.page_count
    raise BadChoiceError(f"There is no page {form.page + 1}.")


def files(studio: Studio, form: Job) -> Response:
    """One file as it is, several as a ZIP."""
    snapshot = studio.snapshot
    request, printed = snapshot.loaded.request, print_files(snapshot.loaded, form.options(snapshot))
    labels = ["shop"] * bool(request.profile) + list({file.label for file in printed if file.label})
    outputs = [
        (_labelled(name, [file.label] if file.label else []), content)
        for file in printed
        for name, content in file.outputs.items()
    ]
    if len(outputs) == 1:
        ((name, content),) = printed[0].outputs.items()
        return download(
            _labelled(f"{request.path.stem}-{PurePosixPath(name).name}", labels), content
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in outputs:
            archive.writestr(name, content)
    name = f"{request.path.stem}-{form.only or 'game'}.zip"
    return download(_labelled(name, labels), packed.getvalue())


def _labelled(name: str, labels: Sequence[str]) -> str:
    """Downloads share one folder, so only the name tells a draft from the final file."""
    stem, _, ending = name.rpartition(".")
    return f"{'-'.join((stem, *labels))}.{ending}"


@lru_cache(maxsize=1)
def _laid_out(snapshot: Snapshot, options: PrintOptions) -> list[Document]:
    return lay_out(snapshot.loaded, options)


ROUTES = [
    route("GET", "/api/print/choices", Form, choices),
    route("POST", "/api/print/design", Design, redesign),
    route("GET", "/api/print/documents", Job, documents),
    route("GET", "/api/print/page.svg", Page, page),
    route("GET", "/api/print/files", Job, files),
]
