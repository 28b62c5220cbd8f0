"""Makes a shop's files: workers measure and rasterise each PDF while the next is painted."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from deckforge.jobs.steps.printed_files import Label, PrintedFile, label_document, title_as_draft
from deckforge.layout.document import Document
from deckforge.model.deck import Setup
from deckforge.model.profile import Profile
from deckforge.model.progress import show_progress, with_progress
from deckforge.render.inks import Separation
from deckforge.render.measuring import LIBRARIES, measure_pdf
from deckforge.render.pdf import render_pdf
from deckforge.render.pdfx import render_pdfx
from deckforge.render.workers import Workers
from deckforge.storage.spool import Spool

_PAGES_A_CALL = 8


def make_shop_files(
    documents: Iterable[Document],
    setup: Setup,
    profile: Profile,
    cards_label: Label | None = None,
    *,
    will_check: bool = False,
) -> list[PrintedFile]:
    """The longest document should come first. `will_check` has each measured, for its preflight."""
    separation = Separation(profile) if profile.color_space == "cmyk" else None
    first = next(documents := iter(documents))
    pages = first.page_count if will_check or first.pictures else 0
    files, names, measures = [], [], []
    with Workers(pages, *LIBRARIES) as workers:
        for document in chain([first], documents):
            files.append(_paint(document, setup, profile, separation, cards_label))
            names.append(document.pictures)
            if will_check:
                measures.append(workers.submit(measure_pdf, files[-1].content))
        spool = Spool()
        files = [
            _rasterise(file, pictures, profile.dpi, workers, spool) if pictures else file
            for file, pictures in zip(files, names, strict=True)
        ]
        for index, measured in enumerate(with_progress(measures, "Checking for the shop")):
            files[index] = files[index]._replace(measures=measured.result())
    return files


def _paint(
    document: Document,
    setup: Setup,
    profile: Profile,
    separation: Separation | None,
    cards_label: Label | None,
) -> PrintedFile:
    (titled, label), done = label_document(document, cards_label), count(1)
    with show_progress(f"Printing {document.name}") as advance:

        def on_page() -> None:
            advance(next(done), document.page_count)

        if document.pictures:
            pdf = render_pdf(titled, setup, on_page, profile.dpi)
        elif separation and label != "draft":  # PDF/X says “final”
            pdf = render_pdfx(titled, setup, separation, on_page)
        else:
            pdf = render_pdf(titled, setup, on_page)
    return PrintedFile(f"{document.name}.pdf", pdf, document.page_count, document.advice, {}, label)


def _rasterise(
    file: PrintedFile, names: Sequence[str], dpi: float, workers: Workers, spool: Spool
) -> PrintedFile:
    """The file with a picture of each page, to be written in its place."""
    from deckforge.render.pdfium import Rasteriser

    starts = range(0, file.pages, _PAGES_A_CALL)
    calls = ((start, min(start + _PAGES_A_CALL, file.pages)) for start in starts)
    pngs = chain.from_iterable(workers.starmap(Rasteriser(file.content, dpi), calls))
    pictures = {}
    for name, png in zip(with_progress(names, "Making pictures"), pngs, strict=True):
        pictures[name] = spool.keep(title_as_draft(png) if file.label == "draft" else png)
    return file._replace(name=names[0] + " …" * (len(names) > 1), pictures=pictures)
