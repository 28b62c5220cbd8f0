"""Makes a shop's files: workers measure and rasterise each PDF while the next is painted."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from typing import SupportsBytes

from deckforge.jobs.printed_files import Label, PrintedFile, label_document, title_as_draft
from deckforge.layout.document import Document
from deckforge.model.deck import Setup
from deckforge.model.profile import Profile
from deckforge.model.progress import show_progress, with_progress
from deckforge.render.inks import Separation
from deckforge.render.measuring import LIBRARIES, measure_pdf
from deckforge.render.pdf import document_as_pdf
from deckforge.render.pdfx import document_as_pdfx
from deckforge.render.workers import Workers
from deckforge.storage.spool import Spool

_PAGES_A_CALL = 8


def make_shop_files(
    documents: Sequence[Document],
    setup: Setup,
    profile: Profile,
    cards_label: Label | None = None,
    *,
    will_check: bool = False,
) -> list[PrintedFile]:
    """`will_check` has the files measured meanwhile, for their preflight."""
    total, done = sum(document.page_count for document in documents), count(1)
    has_pictures = any(document.pictures for document in documents)
    separation = Separation(profile) if profile.color_space == "cmyk" else None
    files, measures = {}, {}
    with Workers(total if will_check or has_pictures else 0, *LIBRARIES) as workers:
        with show_progress("Printing") as advance:

            def on_page() -> None:
                advance(next(done), total)

            # The longest first, so that no worker is left with a long one at the end.
            for each in sorted(documents, key=lambda each: -each.page_count):
                file = _paint(each, setup, profile, separation, cards_label, on_page)
                files[each.name] = file
                if will_check:
                    measures[each.name] = workers.submit(measure_pdf, file.content)
        spool = Spool()
        for each in documents:
            if each.pictures:
                pngs = _rasterise(files[each.name], profile.dpi, workers)
                names = with_progress(each.pictures, "Making pictures")
                pictures = dict(zip(names, map(spool.keep, pngs), strict=True))
                files[each.name] = _replace_with_pictures(files[each.name], pictures)
        for name in with_progress(measures, "Checking for the shop"):
            files[name] = files[name]._replace(measures=measures[name].result())
    return [files[each.name] for each in documents]


def _paint(
    document: Document,
    setup: Setup,
    profile: Profile,
    separation: Separation | None,
    cards_label: Label | None,
    on_page: Callable[[], None],
) -> PrintedFile:
    titled, label = label_document(document, cards_label)
    if document.pictures:
        pdf = document_as_pdf(titled, setup, on_page, profile.dpi)
    elif separation and label != "draft":  # PDF/X says “final”
        pdf = document_as_pdfx(titled, setup, separation, on_page)
    else:
        pdf = document_as_pdf(titled, setup, on_page)
    return PrintedFile(f"{document.name}.pdf", pdf, document.page_count, document.advice, {}, label)


def _rasterise(file: PrintedFile, dpi: float, workers: Workers) -> Iterator[bytes]:
    from deckforge.render.pdfium import Rasteriser

    starts = range(0, file.pages, _PAGES_A_CALL)
    calls = ((start, min(start + _PAGES_A_CALL, file.pages)) for start in starts)
    pngs = chain.from_iterable(workers.starmap(Rasteriser(file.content, dpi), calls))
    return map(title_as_draft, pngs) if file.label == "draft" else pngs


def _replace_with_pictures(file: PrintedFile, pictures: dict[str, SupportsBytes]) -> PrintedFile:
    name = next(iter(pictures)) + " …" * (len(pictures) > 1)
    return file._replace(name=name, pictures=pictures)
